"""The words by which a report speaks of each hazard."""

import re
from functools import cache
from typing import NamedTuple


class _Words(NamedTuple):
    verbs: str
    """What it does: 坠毁."""
    nouns: str
    """What it is called: 空难."""


_RAIN = "[突普]降|降下|下起|迎来|出现|来袭|来到"
_WORDS = {
    "flood": _Words(
        f"{_RAIN}|溃[坝堤口]|[坍垮]塌|决[堤口]|被淹|漫堤",
        "洪[水灾涝峰]|山洪|内涝|水灾|暴雨|降雨|大雨|雨势|强降水|积水|汛情",
    ),
    "cyclone": _Words("登陆|带来|吹袭", "台风|飓风|气旋|风暴|暴雨|降雨"),
    "storm": _Words(f"{_RAIN}|刮起|击中", "龙卷|冰雹|风雹|[大强狂暴]风|雷[暴雨击电]|沙尘|风暴|强对流|恶劣天气|暴雨"),
    "earthquake": _Words("级(?:强烈)?[地强]震(?![灾后造已中的死遇])", "[地强]震(?!感)|震[中区源]|抗震救灾"),
    "tsunami": _Words("引起", "海啸|地震"),
    "volcano": _Words("喷发|喷出", "火山"),
    "drought": _Words("出现", "旱"),
    "landslide": _Words("[崩垮滑坍]塌|被埋|突降", "滑坡|泥石流|山崩|雪崩|塌方|落石|山体|地质灾害"),
    "extreme_temperature": _Words(
        _RAIN, "[暴大降雨冰风]雪|雪灾|冰冻|冻雨|寒[潮流]|严寒|[低降高]温|冷空气|热浪|酷[暑热]|风暴"
    ),
    "wildfire": _Words("[起着失]火|燃起|触发", "[山林野大]火|火[灾情场]"),
    "fire": _Words("[起着失]火|燃起|自燃|爆燃|冒[出起]|纵火", "火[灾情警]|大火|燃烧"),
    "explosion": _Words("爆炸|爆燃|[燃闪]爆|起火", "炸"),
    "collapse": _Words("[坍倒垮崩]塌|塌[陷落了]|倾倒|断裂|坠落", "塌方|倒楼"),
    "mine_accident": _Words("透水|爆炸|冒顶|[坍垮]塌|起火|突出", "矿|瓦斯"),
    "traffic_accident": _Words("撞|追尾|[侧倾]翻|翻[车入下]|[脱出]轨|坠[入落河崖江]|冲[入出下进]|起火|失控", "车祸"),
    "air_accident": _Words("坠[毁机落海入]|失[事联]|失去联系|迫降|相撞|[冲滑]出跑道|起火|爆炸", "空难"),
    "water_accident": _Words(
        "沉没|进水|[翻倾][沉覆]|侧翻|[相碰]撞|触礁|搁浅|失[事联]|遇险|[起失]火", "[沉翻撞]船|[船海]难"
    ),
    "poisoning": _Words("中毒|呕吐|腹[泻痛]|不适|食用|[就聚用]餐|吃[了过完]", "症状"),
    "pollution": _Words("[泄渗][漏露]|[漏溢]油|脱轨|破裂|爆炸", "污染|雾霾|超标"),
    "epidemic": _Words("首[例个]", "疫情|确诊|病例|感染|流感"),
    "attack": _Words(
        "袭击|[遭遇]袭|爆炸|开[枪火]|引爆|劫持|砍[杀伤]|持[刀枪]|扫射|冲[撞入进]|闯入", "恐袭|枪[击手]|炸弹|暴恐"
    ),
    "stampede": _Words("踩踏", "拥挤"),
}
_ANY_VERB = "发生|[突引暴爆]发|事发(?![地])|出事|遭[遇受到]?|侵袭|袭击|席卷|横扫"
_ANY_NOUN = "事故|受灾|灾[情区害]|肆虐"

FORECAST = re.compile("预[计报]|未来|明[天后日]")
WIDESPREAD = frozenset({"flood", "cyclone", "storm", "drought", "extreme_temperature", "wildfire", "epidemic"})
"""Hazards that may strike many places over many days. The others have one spot and one moment."""
QUAKES = frozenset({"earthquake", "tsunami"})


@cache
def hazard_words(hazard: str) -> re.Pattern[str]:
    """Matches a `verb` that says that the hazard struck, or a noun that names it."""
    words = _WORDS[hazard]
    return re.compile(f"(?P<verb>{_ANY_VERB}|{words.verbs})|{words.nouns}|{_ANY_NOUN}")


@cache
def own_words(hazard: str) -> re.Pattern[str]:
    """Leaves out the words that fit any hazard."""
    words = _WORDS[hazard]
    return re.compile(f"{words.verbs}|{words.nouns}")
