"""Chooses the day on which the occurrence happened or began."""

import re
from collections.abc import Sequence
from datetime import date

from extractors.reports.facts.cues import WIDESPREAD, hazard_words, striking_words
from extractors.reports.facts.days import Day, find_days
from extractors.reports.facts.lines import Line, clause_before

_CUT_OFF = re.compile(r"(?:截[至止]到?|直[至到]|持续到|[至到]|预计|预报|将于?|定于)(?:当地时间|北京时间)?\s?$")
_BRIEFING = re.compile(
    r"报道|[说称]|表示|宣布|发布|公布|通报|证实|确认|消息|数据|统计|获悉|了解|介绍|透露|声明|召开|举行|发表|致电|慰问|启动|下拨|派出"
    r"|记者|采访|谴责|悼念|哀悼|逮捕|抵达|赶[到赴]|决定|要求|指出|警告|呼吁|视察|看望|恢复|继续|持续|仍|进入|[升增]至|预[计报警]"
    r"|搜[救寻]|救[援出]|找到|打捞|调查|扑灭|结束|开庭|宣判|发出|签署|会见|运抵|捐|通过|批准|下达|报告(?!发生)"
)
_BEGINNING = re.compile(r"[^,]{0,8}?(?:开始|以来|起(?![火飞诉]))")
_ATTRIBUTE = re.compile(r"(?:发生[在于]|始于)(?:当地时间)?$")


def read_onset(lines: Sequence[Line], hazard: str, published: date | None) -> Day | None:
    days = find_days(lines, published)
    scored = []
    for day, following in zip(days, [*days[1:], None], strict=False):
        if day.date and published and day.date > published:
            continue
        score = _score(day, following, hazard)
        if score > 0:
            scored.append((score - 0.15 * min(day.line.rank, 8), day))
    if not scored:
        return None
    best = max(scored, key=lambda item: item[0])[1]
    return best if best.date else None


def _score(day: Day, following: Day | None, hazard: str) -> float:
    text = day.line.text
    before = clause_before(text, day.start)
    if _CUT_OFF.search(before):
        return 0
    if day.is_name:
        return 1.5
    if _ATTRIBUTE.search(before):
        return 3
    after = text[day.end : day.end + 80]
    briefing, struck = _BRIEFING.search(after), striking_words(hazard).search(after)
    if struck and not (briefing and briefing.start() < struck.start()):
        return 3 if hazard_words(hazard).search(text) else 2
    return 0
