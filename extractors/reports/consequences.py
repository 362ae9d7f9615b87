"""The hazards that follow from a report's main one, and the types of flood, each with its sentence."""

from collections.abc import Sequence

from extractors.chinese import fold
from extractors.reports.hazard_words import FLOOD_TYPE_WORDS, HAZARD_WORDS, compiled
from extractors.reports.mentions import is_stated, literal

# Narrower than HAZARD_WORDS: heavy rain is no flood yet, nor a fallen wall in an earthquake an accident.
_CONSEQUENCE_WORDS = {
    "flood": "洪[水涝灾]|山洪|内涝|水[灾浸]|[决溃][堤口坝]|海水倒灌|河水泛滥",
    "landslide": "滑坡|泥石流|土石流|[山雪]崩|山体(?:崩|垮|塌|滑)",
    "storm": "龙卷风|冰雹|风雹|雷击",
    "tsunami": "海啸",
    "earthquake": "地震(?![学局台带波]|[频多]发区)",
    "wildfire": "[山林野]火|(?:森林|山林|草原)(?:大火|火灾)",
    "drought": "干旱|旱[情灾]",
    "fire": "火灾|[大起失着]火",
    "explosion": "爆炸|爆燃|燃爆",
    "collapse": "[坍倒垮]塌",
    # A leak of fuel gas is the cause of a blast, and pollutes nothing.
    "pollution": "(?:油|核|(?<![燃煤然化油])气|氨|氯|酸|苯|[化学危险]品|物质|辐射|燃料)(?:发生)?(?:泄[漏露]|外泄)"
    "|[漏溢]油|[受到遭成]污染",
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


def read_consequences(
    sentences: Sequence[str], hazard: str, *, occurred: bool
) -> tuple[tuple[str, ...], tuple[str, ...], dict[str, int]]:
    """Secondary hazards, flood types, and the first sentence that shows each of them and `hazard`.

    Only what happened counts: not a risk, a warning or a denial.
    """
    folded = [literal(fold(sentence)) for sentence in sentences]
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
            if any(is_stated(text, *match.span()) for match in pattern.finditer(text)):
                found[name] = index
                break
    return found
