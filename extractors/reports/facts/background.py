"""Sets aside the sentences that recall other occurrences: last year's quake, the worst crash so far."""

import re
from collections.abc import Sequence
from datetime import date, timedelta

from extractors.reports.facts.cues import WIDESPREAD, hazard_words
from extractors.reports.facts.days import Day
from extractors.reports.facts.lines import Line, opening_text
from extractors.reports.facts.patterns import NUMBER, any_of

LONGEST_SPELL = timedelta(days=10)
"""A day further than this before a flood's or a storm's first belongs to another one."""

_YEAR = re.compile(r"((?:19|20)\d\d)年(?!以来|来|第|最)")
_FULL_DAY = re.compile(r"((?:19|20)\d\d)年(\d\d?月\d\d?日)")
_LOOKING_BACK = any_of(
    r"""(?:^|[,:])(?:而|就在|在|早在)?(?:此前|之前|上个?月|上周末?|月初|今年[初早]|今年\d+月(?!\d)|\d+月,)
    (?<![未不])曾(?!经?[表说称]) [去前]年(?!同期) 近\d*[几两三]?年[来已] 历史上(?!最) 上一[次起场] 当年
    \d+月(?:底|[上中下]旬(?!以来)|和\d+月|的)"""
)
_YEARS_AGO = any_of(rf"{NUMBER}多?年前")
_RUNNING_TOTAL = any_of("(?:今年|本月|月份?|[年月]初|入[汛夏冬])以来 期间全")
_STATISTICS = any_of(
    r"今年(?:以来|已|到目前|迄今|[上下]半年|前\d+个月) 各类.{0,4}[事案]件 暴力档案 年开始至 \d+起(?:大规模)?枪击"
)
_ELSEWHERE = any_of("也(?:分别|接连)?发生 ^(?:此外|另据报道|另外),[^,]*发生")
_LINKS = any_of(r"\W?(?:相关|延伸|推荐)(?:新闻|报道|阅读|链接)[:】\]]")
_GOING_ON = any_of("其中 当时 那[次起场] 该 这[两几]起 (?:事[故件]|[地强]震|爆炸|袭击|火灾)共?(?:造成|导致)")
_THIS_ONE = any_of(r"[此本这][次起场轮] 至今 截[至止](?!\d+年) 目前")


def without_background(
    lines: Sequence[Line], days: Sequence[Day], onset: Day | None, hazard: str, published: date | None
) -> list[Line]:
    earliest: dict[Line, date] = {}
    for day in days:
        if day.date and not day.is_name:
            earliest[day.line] = min(day.date, earliest.get(day.line, date.max))
    began = onset.date if onset else None
    widespread = hazard in WIDESPREAD
    # With no day to go by, any year that the opening does not name is another occurrence's.
    opening = opening_text(lines)
    in_full = (found for line in lines for found in _FULL_DAY.findall(line.text))
    opening_years = [*map(int, _YEAR.findall(opening)), *(int(year) for year, day in in_full if day in opening)]
    year = known.year if (known := began or published) else min(opening_years, default=date.max.year)

    kept = []
    recalling = False
    for line in lines:
        text, first_day = line.text, earliest.get(line)
        if not line.opens and _LINKS.match(text):
            break
        head_start = (began - first_day) if began and first_day else None
        if not line.opens and _YEARS_AGO.match(text):
            recalling = True
        elif line.opens or (onset and line is onset.line):
            recalling = False
        elif not widespread and (_STATISTICS.search(text) or _ELSEWHERE.search(text)):
            recalling = True
        elif head_start is not None and head_start >= timedelta(0):
            tells_of_one = hazard_words(hazard).search(text) or "死" in text
            recalling = head_start > (LONGEST_SPELL if widespread else timedelta(0)) and bool(tells_of_one)
        else:
            recalling = not _THIS_ONE.search(text) and bool(
                any(int(named) < year for named in _YEAR.findall(text))
                or _LOOKING_BACK.search(text)
                or (onset and _RUNNING_TOTAL.search(text))
                or (recalling and _GOING_ON.match(text))
            )
        if not recalling:
            kept.append(line)
    return kept
