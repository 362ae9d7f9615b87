"""The hazards that follow from a report's main one, and the types of flood, each with its sentence."""

from collections.abc import Sequence

from extractors.chinese import fold
from extractors.reports.hazard_words import FLOOD_TYPE_WORDS, HAZARD_WORDS, compiled

# Narrower than HAZARD_WORDS: heavy rain is no flood yet, nor a fallen wall in an earthquake an accident.
_CONSEQUENCE_WORDS = {
    "flood": "洪[水涝灾]|山洪|内涝|水[灾浸]|[决溃][堤口坝]|海水倒灌|河水泛滥",
    "landslide": "(?<!经济)滑坡|泥石流|土石流|[山雪]崩|山体(?:崩|垮|塌|滑)",
    "storm": "龙卷风|冰雹|风雹|雷击",
    "tsunami": "海啸",
    "earthquake": "地震",
    "wildfire": "[山林野]火|(?:森林|山林|草原)(?:大火|火灾)",
    "drought": "干旱|旱[情灾]",
    "fire": "火灾|[大起失着]火",
    "explosion": "爆炸|爆燃|燃爆",
    "collapse": "[坍倒垮]塌",
    "pollution": "(?:油|核|气|氨|氯|酸|苯|[化学危险]品|物质|辐射|燃料)(?:发生)?(?:泄[漏露]|外泄)|[漏溢]油|[受到造成]污染",
    "poisoning": "中毒",
    "epidemic": "[暴爆]发.{0,4}疫情|疫情[暴爆]发|霍乱",
    "traffic_accident": "交通事故|车祸|脱轨|追尾|连环相撞",
    "water_accident": "[沉翻]船|船只?(?:沉没|倾覆|翻沉)",
    "stampede": "踩踏",
}

_CAN_CAUSE = {
    "flood": ("landslide", "storm", "pollution", "epidemic"),
    "cyclone": ("flood", "landslide", "storm", "water_accident"),
    "storm": ("flood", "landslide", "wildfire", "fire", "traffic_accident", "water_accident"),
    "earthquake": ("tsunami", "landslide", "fire", "pollution", "epidemic"),
    "tsunami": ("pollution", "epidemic"),
    "volcano": ("tsunami", "landslide", "earthquake", "wildfire"),
    "drought": ("wildfire",),
    "landslide": ("flood", "tsunami", "traffic_accident"),
    "extreme_temperature": ("wildfire", "drought", "flood", "landslide", "traffic_accident"),
    "fire": ("explosion", "collapse", "pollution", "stampede"),
    "explosion": ("fire", "collapse", "pollution"),
    "collapse": ("fire", "explosion"),
    "mine_accident": ("explosion", "fire", "poisoning", "pollution"),
    "traffic_accident": ("fire", "explosion", "pollution"),
    "air_accident": ("fire", "explosion", "wildfire"),
    "water_accident": ("fire", "explosion", "pollution"),
    "pollution": ("poisoning", "fire", "explosion"),
    "attack": ("explosion", "fire", "stampede"),
}

_UNREAL_BEFORE = (
    "可能|或[将引致有]|(?<!已)将(?!近)|恐(?![怖袭慌])|预[计报测防]|防[范御止治备]|[严谨以]防|警惕|注意|避免|以免|担心|排[查除]"
    "|[容极]?易[发引诱出造]|一旦|如果|是否|没有|[不无][会大]|未[发引出造见有现观监]|尚[未无]|暂[未无]|[去往]年|曾经?[发引造]|\\d{4}年的"
)
_UNREAL_AFTER = "风险|预警|警[报告戒]|隐患|危险|威胁|可能|防[治御范]|易发|高发|演练|监测|的?报告"
_AFTER_LENGTH = 16
_BEFORE_LENGTH = 40


def read_consequences(
    sentences: Sequence[str], hazard: str, *, occurred: bool
) -> tuple[tuple[str, ...], tuple[str, ...], dict[str, int]]:
    """Secondary hazards, flood types, and the first sentence that shows each of them and `hazard`.

    Only what happened counts: not a risk, a warning or a denial.
    """
    folded = [fold(sentence) for sentence in sentences]
    named = compiled(HAZARD_WORDS[hazard])
    main = {hazard: next((index for index, text in enumerate(folded) if named.search(text)), 0)}
    if not occurred:
        return (), (), main
    secondary = _stated(folded, {name: _CONSEQUENCE_WORDS[name] for name in _CAN_CAUSE.get(hazard, ())})
    can_flood = "flood" in (hazard, *_CAN_CAUSE.get(hazard, ()))
    types = _stated(folded, FLOOD_TYPE_WORDS) if can_flood else {}
    if types and hazard != "flood":
        secondary.setdefault("flood", min(types.values()))
    return tuple(secondary), tuple(types), main | secondary | types


def _stated(sentences: Sequence[str], patterns: dict[str, str]) -> dict[str, int]:
    found: dict[str, int] = {}
    for name, words in patterns.items():
        pattern = compiled(words)
        for index, text in enumerate(sentences):
            if any(_is_real(text, *match.span()) for match in pattern.finditer(text)):
                found[name] = index
                break
    return found


def _is_real(text: str, start: int, end: int) -> bool:
    """Whether nothing in the mention's own clause makes it a risk or denies it."""
    clause_end = compiled("[,;。!?]")
    before = clause_end.split(text[max(start - _BEFORE_LENGTH, 0) : end])[-1]
    after = clause_end.split(text[end : end + _AFTER_LENGTH])[0]
    return not (compiled(_UNREAL_BEFORE).search(before) or compiled(_UNREAL_AFTER).search(after))
