"""Chooses the day on which the occurrence happened or began, among the days of briefings, rescues and forecasts."""

import re
from collections.abc import Sequence
from datetime import date
from enum import IntEnum

from extractors.reports.facts.cues import WIDESPREAD, hazard_nouns, hazard_words
from extractors.reports.facts.days import Day
from extractors.reports.facts.lines import Line, clause_after, clause_before

LEAD = 2
"""How many sentences of the body make the lead."""
CLOSE = 12
"""A word within this many characters of a day is tied to it."""
SCOPE = 120
"""A day says nothing about words further from it than this many characters."""

_CUT_OFF = re.compile(r"(?:截[至止]到?|[至到]|预计|将[于在]?|定于)(?:当地时间|北京时间)?\s?$")
_FORECAST = re.compile("预计|预报|未来|可能|将[有再于在出迎继]")
_ATTRIBUTE = re.compile(r"(?:发生[在于]|始于|事发于?)(?:当地时间|北京时间)?$")
_OTHER_BUSINESS = re.compile(
    r"报道|(?<![名号俗简])[说称]|表示|宣布|发布|公布|通报|证实|确认|消息|数据|统计|获悉|了解|介绍|[透披]露|声明|召开|发表|慰问|启动|[下预]拨"
    r"|派出(?!所)|记者|采访|谴责|悼念|哀悼|纪念|逮捕|赶[到赴]|决定|要求|指出|警告|呼吁|视察|看望|恢复|继续(?!喷)|仍|[升增]至|预[计报]|预警(?!机)"
    r"|搜[救寻]|救[援出灾治]|获救|找到|打捞|调查|扑灭|开庭|宣判|出庭|签署|会见|运抵|捐|批准|批示|指示|下达|报告(?!发生)|(?<![久快后])就(?![餐读在是诊医])|组成"
    r"|减弱|缓解|解除|抢[通修险]|发放|复课|否认|击毙|画面|调[拨派]|(?<!发生)针对|处理|进入第|过去了|周年|出院|出席|完成|提升|灾区"
)
_ALARM = re.compile("接到?[^,]{0,4}报[警案]|接警")
_BYGONE = re.compile("近日|日前|此前|近期")
_PAST_OR_ATTRIBUTE = re.compile(r"[后时已]|(?!针对|严重|罕见|较大|多年|一[起场])[^了]{2,6}的")
_USED_AS_NOUN = re.compile(r"事[件故]|案|者|[^,]{0,2}(?:持续|已|的)|后?$(?<=后)")
_RANGE = re.compile(r"[早晚上中下午凌晨夜间傍深点时分许半\d:]{0,9}(?:开始)?[-—~至到、和]")
_SEQUEL = re.compile("救援|搜救|获救|调查|持续|最新|进展|续|[升增]至|善后|重建|证实")
_BEGINNING = re.compile(r"[^,]{0,7}?(?:开始|以来|起(?![火飞诉]))")
_ONGOING = re.compile("持续|继续|仍|连日|近[日期来]|这[两几]天|依然|还在")
_CLOCK = re.compile(r"[^,]{0,4}?(?:\d[时点:]|[凌清早]晨|[上中下]午|傍晚|晚|夜)")


class _Sign(IntEnum):
    """How surely a sentence makes a day that of the occurrence."""

    NONE = 0
    STORY = 1
    """It opens an account that comes to the hazard later."""
    NAMED = 2
    """The hazard is named after it."""
    STRUCK = 3
    """The hazard is said to have struck, or begun, on it."""
    CALLED = 4
    """The headline calls the occurrence after it: 8·12."""


def choose_onset(days: Sequence[Day], lines: Sequence[Line], hazard: str, published: date | None) -> Day | None:
    """The mention of the occurrence's first day. Its date is None if the report does not fix it."""
    signs = [
        (day, sign)
        for n, day in enumerate(days)
        if not (day.date and published and day.date > published)
        and (sign := _sign(day, _scope(day, days[n + 1 : n + 3]), hazard))
    ]
    if hazard in WIDESPREAD:
        return _first_of_spell(signs, lines, hazard)
    sequel = any(_SEQUEL.search(line.text) for line in lines if line.rank == 0)
    signs = [(day, sign) for day, sign in signs if sign > _Sign.STORY or (day.line.rank <= LEAD and not sequel)]
    # A headline's day lacks its month and year more often than the body's.
    return max(signs, key=lambda item: (item[1], item[0].line.rank > 0), default=(None,))[0]


def _first_of_spell(signs: Sequence[tuple[Day, _Sign]], lines: Sequence[Line], hazard: str) -> Day | None:
    """A flood or a drought goes on for days, and most days in its report are not its first."""
    under_way_from = min((line.rank for line in lines if line.rank and _ONGOING.search(line.text)), default=len(lines))
    for day, sign in signs:
        rank = day.line.rank
        if sign < _Sign.NAMED or not (rank or day.is_name):
            continue
        if day.is_name or (hazard == "cyclone" and "登陆" in day.line.text[day.end :]):
            return day
        fresh = rank <= under_way_from
        if _BEGINNING.match(day.line.text, day.end) and (rank <= LEAD or fresh or hazard == "cyclone"):
            return day
        if fresh and (rank <= LEAD + 1 if sign is _Sign.STRUCK else rank < min(LEAD, under_way_from)):
            return day
    return None


def _scope(day: Day, following: Sequence[Day]) -> str:
    """What is said of a day: the words up to the next day, unless that one closes a range."""
    start = day.end
    for other in following:
        if other.line is day.line and not other.is_name:
            if not _RANGE.fullmatch(day.line.text, start, other.start):
                return day.line.text[day.end : min(other.start, day.end + SCOPE)]
            start = other.end
    return day.line.text[day.end : day.end + SCOPE]


def _sign(day: Day, scope: str, hazard: str) -> _Sign:
    text = day.line.text
    before = clause_before(text, day.start)
    words = hazard_words(hazard)
    if _CUT_OFF.search(before) or _FORECAST.search(text, max(day.start - SCOPE, 0), day.start):
        return _Sign.NONE
    if day.is_name:
        if not (hazard_nouns(hazard).search(scope[:20]) or (day.line.rank <= 1 and words.search(scope[:20]))):
            return _Sign.NONE
        return _Sign.CALLED if day.line.rank == 0 else _Sign.NAMED
    if _ATTRIBUTE.search(before):
        return _Sign.STRUCK
    other = _OTHER_BUSINESS.search(scope) or _FORECAST.search(scope)
    own = scope[: other.start()] if other else scope
    if _ALARM.search(own):
        return _Sign.STRUCK
    if _BEGINNING.match(own) and (words.search(own) or (not other and hazard_nouns(hazard).search(text))):
        return _Sign.STRUCK
    if _BYGONE.search(own):
        return _Sign.NONE
    sign = _Sign.NONE
    # A day inside a clause belongs to the words right after it: 15日发生火灾的圣母院, 22日晚海啸造成的….
    embedded = bool(before.strip()) or "," not in scope[:12]
    for word in words.finditer(own):
        first_clause = "," not in own[: word.start()]
        if word["verb"] and (not _is_topic(word, scope) or (embedded and first_clause and word.start() <= CLOSE)):
            return _Sign.STRUCK
        clause = clause_before(own, word.start()) + clause_after(scope, word.start())
        if (first_clause and word.start() <= CLOSE // 2) or not (other or _ONGOING.search(clause)):
            sign = _Sign.NAMED
    if sign or other:
        return sign
    return _Sign.STORY if _CLOCK.match(scope) else _Sign.NONE


def _is_topic(verb: re.Match[str], scope: str) -> bool:
    """In 地震发生后 and 爆炸事故的调查, the hazard is only what the sentence is about."""
    if (
        clause_before(scope, verb.start()).startswith("受")
        or scope.endswith(("持续", "继续"), 0, verb.start())
        and verb[0] == "喷发"
    ):
        return True
    rest = clause_after(scope, verb.end())
    if verb[0].startswith(("发生", "突发", "遭", "引发", "出现")):
        return bool(_PAST_OR_ATTRIBUTE.match(rest))
    return bool(_USED_AS_NOUN.match(rest))
