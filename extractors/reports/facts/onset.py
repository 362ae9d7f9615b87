"""Chooses the day on which the occurrence happened or began, among the days of briefings, rescues and forecasts."""

import re
from bisect import bisect
from collections.abc import Sequence
from datetime import date

from extractors.reports.facts.cues import FORECAST, hazard_words, own_words
from extractors.reports.facts.days import Day
from extractors.reports.facts.features import (
    HEADLINE_REACH,
    family,
    held,
    pairs,
    position,
    report_traits,
    words_around,
)
from extractors.reports.facts.lines import Line, clause_after, clause_before, title_text
from extractors.reports.facts.patterns import DIED, HURT, any_of, ending_in
from extractors.reports.facts.ranker import MAX_CLUES, SAME, Clue, Option, Question, Ranker

EARLIER, LATER, UNFIXED, UNWANTED = range(SAME + 1, SAME + 5)
"""How a mention stands to an option. The last is for the option that the report gives no such day."""
ADJACENT, CLOSE, SCOPE = 6, 12, 120
"""Distances in characters: a day dates a noun within the first, any verb within the second, nothing past the third."""

_STRUCK = frozenset({"happened_on", "alarm", "dated_verb", "dated_noun"})
_NOT_STRUCK = frozenset({"cut_off", "forecast", "bygone"})
_AGES = (0, 1, 2, 4, 10, 60, 365)
_CUT_OFF = re.compile(r"(?:截[至止]到?|[至到]|将[于在]?|定于)(?:当地时间|北京时间)?\s?$")
_HAPPENED_ON = ending_in("(?:发生[在于]|始于)(?:当地时间|北京时间)? 事发于?")
_OTHER_BUSINESS = any_of(
    rf"""报道 (?<![名号俗简])[说称] 表示 宣布 发布 公布 通报 证实 确认 消息 数据 统计 获悉 了解 介绍 [透披]露 声明
    否认 报告(?!发生) 召开 发表 记者 采访 画面 慰问 谴责 悼念 哀悼 纪念 周年 (?<![久快后])就(?![餐读在是诊医])
    要求 指出 警告 呼吁 决定 批[准示] 指示 下达 签署 通过决议 会见 出席 视察 看望 (?<!机)组成 评估 停止 推迟
    升级(?!为.级飓风) 启动 提升 拨 调[拨派运] 派出(?!所) 赶[到赴] 前往(?=[^,]*现场) 运抵 捐 发放 搜[救寻]
    救[援出灾治] 获救 找到 打捞 扑灭 抢[通修险] 处理 (?<!发生)针对 灾区 恢复 复课 出院 完成 调查 逮捕 击毙
    [开出]庭 宣判 继续(?!喷) 仍 进入第 过去了 [升增]至 减弱 缓解 解除 余震 预警(?!机) 可能 将[有再于在出迎继]
    {FORECAST.pattern}"""
)
_HARM = any_of(f"{DIED} {HURT}")
_IN_FULL = re.compile(r"\d{4}")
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
_LANDFALL = re.compile(".*?登陆|[^,]{0,4}(?:袭击|横扫)")


def read_onset(question: Question[date], days: Sequence[Day], ranker: Ranker) -> Day | None:
    """The best mention of the occurrence's first day. `question` is the one that was asked of `days`."""
    shown = (days[n] for n in ranker.choose(question).clues(SAME))
    return min(shown, key=lambda day: day.line.rank == 0, default=None)


def ask_onset(days: Sequence[Day], lines: Sequence[Line], hazard: str, published: date | None) -> Question[date]:
    days = days[:MAX_CLUES]
    dates = sorted({day.date for day in days if day.date and day.date <= (published or date.max)})
    title = title_text(lines)
    under_way_from = min((line.rank for line in lines if line.rank and _ONGOING.search(line.text)), default=len(lines))
    story = held(sequel=_SEQUEL.search(title), ongoing=_ONGOING.search(title), has_publication=published)
    shared = {"headline": pairs(title[:HEADLINE_REACH]), "story": (*story, hazard), hazard: story}
    clues = []
    for n, day in enumerate(days):
        scope = _scope(day, days[n + 1 : n + 3])
        cues = {position(day.line), _age(day.date, published), *_signs(day, scope, hazard)} | held(
            under_way=day.line.rank > under_way_from,
            earliest=dates and day.date == dates[0],
            first_named=n == 0,
        )
        cues |= held(struck=not cues.isdisjoint(_STRUCK) and cues.isdisjoint(_NOT_STRUCK))
        words = words_around(day.line.text, day.start, day.end) | shared
        clues.append(Clue(cues, words | {"scope": pairs(scope[: SCOPE // 3]), family(hazard): cues}))
    options = [Option[date](None, [UNWANTED] * len(days), {"is_none": 1})]
    for n, option in enumerate(dates):
        traits = {"earlier_days": n, "later_days": len(dates) - n - 1, "age": ((published or dates[-1]) - option).days}
        options.append(Option(option, [_relation(day.date, option) for day in days], traits))
    return Question(clues, options, report_traits(lines, hazard) | dict.fromkeys(story, 1))


def _relation(named: date | None, option: date) -> int:
    return UNFIXED if not named else SAME if named == option else EARLIER if named < option else LATER


def _age(day: date | None, published: date | None) -> str:
    if not (day and published):
        return "age_unknown"
    return f"age_{bisect(_AGES, (published - day).days)}"


def _scope(day: Day, following: Sequence[Day]) -> str:
    """What is said of a day: the words up to the next day, unless that one closes a range."""
    start, end = day.end, day.end + SCOPE
    for other in following:
        if other.line is day.line and not other.is_name:
            if not _RANGE.fullmatch(day.line.text, start, other.start):
                return day.line.text[day.end : min(other.start, end)]
            start = other.end
    return day.line.text[day.end : end]


def _signs(day: Day, scope: str, hazard: str) -> set[str]:
    """The cues in what its sentence says of a day."""
    text = day.line.text
    before = clause_before(text, day.start)
    other = _OTHER_BUSINESS.search(scope)
    own = scope[: other.start()] if other else scope
    named = next((w for w in own_words(hazard).finditer(own) if not scope.startswith(_AFTERMATH, w.end())), None)
    words_after = list(hazard_words(hazard).finditer(own))
    inside_clause = bool(before.strip()) or "," not in scope[:CLOSE]
    return held(
        cut_off=_CUT_OFF.search(before),
        forecast=FORECAST.search(text, max(day.start - SCOPE, 0), day.start),
        is_name=day.is_name,
        anniversary=text.endswith("周年", 0, day.end),
        happened_on=_HAPPENED_ON.search(before),
        other_business=other,
        begins=_BEGINNING.match(own),
        alarm=_ALARM.search(own),
        bygone=_BYGONE.search(own),
        another=_ANOTHER.search(text),
        dated_verb=any(_is_dated_verb(word, scope, inside_clause=inside_clause) for word in words_after),
        dated_noun=named and _is_dated_noun(own[: named.start()], inside_clause=inside_clause),
        hazard_follows=words_after,
        own_word_follows=named,
        hazard_in_clause=hazard_words(hazard).search(clause_after(scope, 0)),
        hazard_precedes=own_words(hazard).search(text, 0, day.start),
        on_topic=own_words(hazard).search(text),
        clock=_CLOCK.match(scope),
        landfall=_LANDFALL.match(scope),
        goes_on=_ONGOING.search(scope),
        toll_follows=_HARM.search(scope),
        in_full=_IN_FULL.match(text, day.start),
        opens=not before.strip(),
    )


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
