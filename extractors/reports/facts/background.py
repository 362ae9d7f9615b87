"""Sets aside the sentences that recall other occurrences: last year's quake, the worst crash so far."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta

from extractors.reports.facts.cues import WIDESPREAD
from extractors.reports.facts.days import Day
from extractors.reports.facts.lines import Line

LONGEST_SPELL = timedelta(days=10)
"""A day further than this before a flood's or a storm's first belongs to another one."""

_YEAR = re.compile(r"((?:19|20)\d\d)年(?!以来|来|第|最)")
_LOOKING_BACK = re.compile(
    r"(?:^|[,:])(?:而|就在|在|早在)?(?:此前|之前|上个?月|上周末?|月初|今年[初早]|今年\d+月(?!\d))|(?<![未不])曾(?!经?[表说称])"
    r"|[去前]年(?!同期)|近\d*[几两三]?年[来已]|历史上(?!最)|上一[次起场]|当年|\d+月(?:底|和\d+月|的)"
)
_RUNNING_TOTAL = re.compile("(?:今年|本月|月份?|[年月]初|入[汛夏冬])以来|期间全")
_GOING_ON = re.compile(r"(?:其中|当时|那[次起场]|该|这[两几]起)|(?:事[故件]|[地强]震|爆炸|袭击|火灾)共?(?:造成|导致)")
_THIS_ONE = re.compile("[此本这][次起场轮]|至今|截[至止](?!\\d+年)|目前")


def without_background(
    lines: Sequence[Line], days: Sequence[Day], onset: Day | None, hazard: str, published: date | None
) -> list[Line]:
    days_by_sentence = defaultdict(list)
    for day in days:
        if day.date and not day.is_name:
            days_by_sentence[day.line.sentence].append(day.date)
    began = onset.date if onset else None
    margin = LONGEST_SPELL if hazard in WIDESPREAD else timedelta(0)
    year = (began or published or date.min).year

    kept = []
    recalling = False
    for line in lines:
        text, dates = line.text, days_by_sentence[line.sentence]
        if line.rank <= 1 or (onset and line is onset.line) or (dates and min(dates) == began):
            recalling = False
        elif began and dates and began - min(dates) > margin:
            recalling = True
        elif _THIS_ONE.search(text):
            recalling = False
        else:
            recalling = bool(
                any(int(named) < year for named in _YEAR.findall(text))
                or _LOOKING_BACK.search(text)
                or (_RUNNING_TOTAL.search(text) and onset)
                or (recalling and _GOING_ON.match(text))
            )
        if not recalling:
            kept.append(line)
    return kept
