"""Chooses the day on which the occurrence happened or began, among the days of briefings, rescues and forecasts."""

import re
from collections.abc import Sequence
from datetime import date
from enum import IntEnum

from extractors.reports.facts.cues import FORECAST, WIDESPREAD, hazard_words, own_words
from extractors.reports.facts.days import Day
from extractors.reports.facts.lines import Line, clause_after, clause_before
from extractors.reports.facts.patterns import any_of, ending_in

LEAD = 2
"""How many sentences of the body make the lead."""
ADJACENT, CLOSE, SCOPE = 6, 12, 120
"""Distances in characters: a day dates a noun within the first, any verb within the second, nothing past the third."""

_CUT_OFF = re.compile(r"(?:截[至止]到?|[至到]|将[于在]?|定于)(?:当地时间|北京时间)?\s?$")
_HAPPENED_ON = ending_in("发生[在于](?:当地时间|北京时间)? 始于 事发于?")
_OTHER_BUSINESS = any_of(
    rf"""报道 (?<![名号俗简])[说称] 表示 宣布 发布 公布 通报 证实 确认 消息 数据 统计 获悉 了解 介绍 [透披]露 声明
    否认 报告(?!发生) 召开 发表 记者 采访 画面 慰问 谴责 悼念 哀悼 纪念 周年 (?<![久快后])就(?![餐读在是诊医])
    要求 指出 警告 呼吁 决定 批[准示] 指示 下达 签署 通过决议 会见 出席 视察 看望 (?<!机)组成 评估 停止 推迟
    升级(?!为.级飓风) 启动 提升 拨 调[拨派运] 派出(?!所) 赶[到赴] 前往(?=[^,]*现场) 运抵 捐 发放 搜[救寻]
    救[援出灾治] 获救 找到 打捞 扑灭 抢[通修险] 处理 (?<!发生)针对 灾区 恢复 复课 出院 完成 调查 逮捕 击毙
    [开出]庭 宣判 继续(?!喷) 仍 进入第 过去了 [升增]至 减弱 缓解 解除 余震 预警(?!机) 可能 将[有再于在出迎继]
    {FORECAST.pattern}"""
)
_ALARM = any_of("接到?[^,]{0,4}报[警案] 接警")
_BYGONE = any_of("近[日期] 日前 此前")
_ANOTHER = any_of("再[次度] 又 此外 另[据外]")
_NEEDS_OBJECT = any_of("发生 [突引]发 遭 出现")
_NO_OBJECT = any_of("[后时已] (?!针对|严重|罕见|较大|多年|一[起场]|不同|大[面规范])[^了]{2,6}的")
_USED_AS_NOUN = any_of(
    "事[件故] 案 者 [客飞]机 船只 [渡客货油]轮 [海水]域 航班 疑似 完成 现场 [^,]{0,2}(?:持续|已|的) 后$"
)
_RANGE = re.compile(r"[早晚上中下午凌晨夜间傍深点时分许半\d:]{0,9}(?:开始)?[-—~至到、和]")
_SEQUEL = any_of("[救支]援 搜救 获救 救灾 安置 [灾震]区 调查 最新 进展 续 [升增]至 善后 重建 证实 第.天 周年")
_BEGINNING = re.compile(r"[^,]{0,7}?(?:开始|以?来(?=[,连持])|以来|起(?![火飞诉]))")
_ONGOING = any_of("持续 继续 仍 连日 近[日期来] 这[两几]天 依然 还在")
_CLOCK = re.compile(r"[^,]{0,4}?(?:\d[时点:]|[凌清早]晨|[上中下]午|晚|夜)")
_AFTERMATH = ("现场", "灾区", "灾后", "区", "后", "过")
_ARRIVALS = {"cyclone": re.compile(".*?登陆|[^,]{0,4}(?:袭击|横扫)"), "wildfire": _CLOCK}
"""What follows a day that marks the start wherever it stands in the report: a landfall, a fire's hour."""


class _Sign(IntEnum):
    """How surely a sentence makes a day that of the occurrence."""

    NONE = 0
    OPENS = 1
    """It opens an account in which the hazard comes up later, if at all."""
    NAMES = 2
    """It stands before the hazard's name: 22日晚的海啸."""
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
    return _start_of_spell(signs, lines, hazard) if hazard in WIDESPREAD else _moment(signs, lines)


def _moment(signs: Sequence[tuple[Day, _Sign]], lines: Sequence[Line]) -> Day | None:
    """The surest day, and of those the body's first. A follow-up opens with its own day, not the occurrence's."""
    sequel = any(_SEQUEL.search(line.text) for line in lines if line.rank == 0)
    kept = [
        (day, sign)
        for day, sign in signs
        if (sign > _Sign.OPENS or (day.line.rank <= LEAD and not sequel))
        and not (sequel and day.line.rank > 1 and _ANOTHER.search(day.line.text))
    ]
    return max(kept, key=lambda item: (item[1], item[0].line.rank > 0))[0] if kept else None


def _start_of_spell(signs: Sequence[tuple[Day, _Sign]], lines: Sequence[Line], hazard: str) -> Day | None:
    """A flood or a drought goes on for days, and most days in its report are not its first."""
    under_way_from = min((line.rank for line in lines if line.rank and _ONGOING.search(line.text)), default=len(lines))
    for day, sign in signs:
        rank, text = day.line.rank, day.line.text
        if day.is_name:
            return day
        if not rank or (rank > 1 and not own_words(hazard).search(text)):
            continue
        fresh = rank <= under_way_from
        if sign is _Sign.STRUCK:
            begins = _BEGINNING.match(text, day.end) and (rank <= LEAD + 1 or fresh or hazard == "cyclone")
            arrives = hazard in _ARRIVALS and _ARRIVALS[hazard].match(text, day.end)
            if begins or arrives or (fresh and rank <= LEAD + 1):
                return day
        elif rank == 1 < under_way_from and hazard != "epidemic" and not _SEQUEL.search(lines[0].text):
            return day
    return None


def _scope(day: Day, following: Sequence[Day]) -> str:
    """What is said of a day: the words up to the next day, unless that one closes a range."""
    start, end = day.end, day.end + SCOPE
    for other in following:
        if other.line is day.line and not other.is_name:
            if not _RANGE.fullmatch(day.line.text, start, other.start):
                return day.line.text[day.end : min(other.start, end)]
            start = other.end
    return day.line.text[day.end : end]


def _sign(day: Day, scope: str, hazard: str) -> _Sign:
    before = clause_before(day.line.text, day.start)
    if _CUT_OFF.search(before) or FORECAST.search(day.line.text, max(day.start - SCOPE, 0), day.start):
        return _Sign.NONE
    if day.is_name:
        words = hazard_words(hazard) if day.line.rank <= 1 else own_words(hazard)
        if not words.search(clause_after(scope, 0)):
            return _Sign.NONE
        return _Sign.NAMES if day.line.rank else _Sign.CALLED
    if _HAPPENED_ON.search(before):
        return _Sign.STRUCK

    other = _OTHER_BUSINESS.search(scope)
    own = scope[: other.start()] if other else scope
    named = next((w for w in own_words(hazard).finditer(own) if not scope.startswith(_AFTERMATH, w.end())), None)
    begins = _BEGINNING.match(own) and (named or (not other and own_words(hazard).search(day.line.text, 0, day.start)))
    if begins or _ALARM.search(own):
        return _Sign.STRUCK
    if _BYGONE.search(own) or own.startswith("是"):
        return _Sign.NONE
    words_after = list(hazard_words(hazard).finditer(own))
    inside_clause = bool(before.strip()) or "," not in scope[:CLOSE]
    if any(_is_dated_verb(word, scope, inside_clause=inside_clause) for word in words_after):
        return _Sign.STRUCK
    if named and _is_dated_noun(own[: named.start()], inside_clause=inside_clause):
        return _Sign.NAMES
    opens = not other and (_CLOCK.match(scope) or words_after) and not _ONGOING.search(scope)
    return _Sign.OPENS if opens else _Sign.NONE


def _is_dated_verb(word: re.Match[str], scope: str, *, inside_clause: bool) -> bool:
    """Whether `word` says that the hazard struck. In 地震发生后 and 爆炸事故的调查 it is only the topic."""
    if not word["verb"]:
        return False
    # A day within a clause belongs to the words right after it: 15日发生火灾的圣母院.
    if inside_clause and word.start() <= CLOSE and "," not in scope[: word.start()]:
        return True
    if clause_before(scope, word.start()).startswith("受") or scope.endswith("持续喷发", 0, word.end()):
        return False
    as_topic = _NO_OBJECT if _NEEDS_OBJECT.match(word[0]) else _USED_AS_NOUN
    return not as_topic.match(clause_after(scope, word.end()))


def _is_dated_noun(between: str, *, inside_clause: bool) -> bool:
    """22日晚的海啸, 对4日兰考县一收养所的火灾."""
    near = len(between) <= (CLOSE if inside_clause else ADJACENT)
    return "," not in between and (near or (inside_clause and between.endswith("的")))
