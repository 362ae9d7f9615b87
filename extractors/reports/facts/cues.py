"""The words by which a report speaks of each hazard."""

import re
from functools import cache

_WORDS = {
    "flood": "洪水|洪灾|洪涝|山洪|洪峰|内涝|水灾|暴雨|降雨|大雨|雨势|强降水|溃[坝堤口]|决[堤口]|被淹|积水|汛情",
    "cyclone": "台风|飓风|气旋|热带风暴|登陆|风暴|暴雨|降雨",
    "storm": "龙卷|冰雹|风雹|大风|强风|狂风|雷[暴雨击电]|沙尘|风暴|强对流|暴风|恶劣天气|暴雨",
    "earthquake": "地震|强震|震中|震区|震源",
    "tsunami": "海啸|地震",
    "volcano": "火山|喷发",
    "drought": "旱",
    "landslide": "滑坡|泥石流|山崩|雪崩|崩塌|垮塌|塌方|滑塌|落石|山体",
    "extreme_temperature": "[暴大降雨冰风]雪|雪灾|冰冻|冻雨|寒潮|寒流|严寒|低温|降温|冷空气|高温|热浪|酷[暑热]|风暴",
    "wildfire": "[山林野大]火|火灾|火情|起火|火场",
    "fire": "火灾|大火|[起着失]火|火[情警]|燃烧|自燃|爆燃",
    "explosion": "爆炸|爆燃|燃爆|闪爆|炸",
    "collapse": "[坍倒垮崩]塌|塌[陷方]|倾倒|断裂|倒楼|坠落",
    "mine_accident": "矿难|透水|瓦斯|爆炸|冒顶|[坍垮]塌|被困|矿",
    "traffic_accident": "车祸|撞|追尾|[侧倾]翻|翻[车入下]|[脱出]轨|坠[入落河崖江]|冲[入出下]",
    "air_accident": "坠[毁机落海]|空难|失事|失联|迫降|相撞|冲出跑道",
    "water_accident": "沉[船没]|[翻倾][沉覆船]|侧翻|相撞|碰撞|触礁|搁浅|船难|海难|失事|遇险",
    "poisoning": "中毒|呕吐|腹[泻痛]|不适",
    "pollution": "[泄渗][漏露]|污染|[漏溢]油|雾霾|超标",
    "epidemic": "疫情|确诊|病例|感染|流感",
    "attack": "袭击|[遭遇恐]袭|爆炸|枪[击手]|开[枪火]|引爆|炸弹|劫持|砍|持刀|暴恐|扫射|冲撞",
    "stampede": "踩踏|拥挤",
}
_ANY_HAZARD = "发生|[突引暴爆]发|事发|出事|遭[遇受到]?|事故|受灾|灾情|灾区|侵袭|来袭|袭击|席卷|肆虐"

WIDESPREAD = frozenset({"flood", "cyclone", "storm", "drought", "extreme_temperature", "wildfire", "epidemic"})
"""Hazards that may strike many places over many days. The others have one spot and one moment."""


@cache
def hazard_words(hazard: str) -> re.Pattern[str]:
    return re.compile(_WORDS[hazard])


@cache
def striking_words(hazard: str) -> re.Pattern[str]:
    """The hazard's own words, and those that say of any hazard that it struck."""
    return re.compile(f"{_WORDS[hazard]}|{_ANY_HAZARD}")
