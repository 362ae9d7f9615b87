"""Where folded text names a hazard, and whether it says that the hazard came about."""

from typing import NamedTuple

from extractors.phrases import leftmost_longest
from extractors.reports.hazard_words import HAZARD_WORDS, compiled

# Longer titles are those of plans and articles, which mean what they say.
_WORK_TITLE = "《[^《》]{0,12}》"
_METAPHOR = (
    "(?:金融|[股楼车债币]市|A股|股价|市场|经济|业绩|销量|利润|人事|高层|官场|[政足体歌]坛|娱乐圈|行业|信息|知识|流量|舆论"
    "|宇宙|反腐|廉政|环保|监管|头脑|道德|成绩|质量)(?:界|发生|[再出]现|引发|遭遇|迎来)?了?大?"
    "(?:地震|海啸|风暴|滑坡|爆炸|雪崩|踩踏|寒[流潮])|(?:爆炸|地震|雪崩|海啸)[式性般](?!袭击|物|喷发)"
    "|暴雪(?:娱乐|公司|嘉年华)|动视暴雪|洪水猛兽"
)
_UNREAL_BEFORE = (
    "可能|或[将引致有]|(?<!已)将(?!近)|恐(?![怖袭慌])|预[计报测防]|防[范御止治备]|[严谨以]防|警惕|注意|避免|以免|担心"
    "|排[查除]|易[发引诱出造]|一旦|如果|是否|模拟|没有|不[会大]|未[发引出造见有现观监]|[尚暂][未无]|[去往]年|曾经?[发引造]"
)
_UNREAL_AFTER = "风险|预警|警[报戒]|隐患|危险|威胁|可能|防[治御范]|[易高]发|演[练习]|监测|谣[言传]"
_CLAUSE_END = "[,;。!?]"
_BEFORE_LENGTH = 40
_AFTER_LENGTH = 12


class Mention(NamedTuple):
    start: int
    end: int
    hazard: str


def literal(text: str) -> str:
    """The text without the titles of works and the stock metaphors, whose hazards are none."""
    return compiled(_METAPHOR).sub("~", compiled(_WORK_TITLE).sub("《》", text))


def find_mentions(text: str) -> list[Mention]:
    """In order. Of two that overlap, the earlier counts, then the longer: 山体垮塌 is a landslide and no collapse."""
    found = (
        (match.start(), match.end(), hazard)
        for hazard, words in HAZARD_WORDS.items()
        for match in compiled(words).finditer(text)
    )
    return [Mention(*match) for match in leftmost_longest(found)]


def is_stated(text: str, start: int, end: int) -> bool:
    """Whether nothing in a mention's own clause makes it a risk, a drill or a denial."""
    before = compiled(_CLAUSE_END).split(text[max(start - _BEFORE_LENGTH, 0) : end])[-1]
    after = compiled(_CLAUSE_END).split(text[end : end + _AFTER_LENGTH])[0]
    return not (compiled(_UNREAL_BEFORE).search(before) or compiled(_UNREAL_AFTER).search(after))
