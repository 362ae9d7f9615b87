"""What tells two occurrences of one hazard apart at a glance: the disease, the vehicle, heat or cold."""

import re
from typing import NamedTuple


class Sort(NamedTuple):
    english: str
    chinese: str


COVID = Sort("COVID-19", "新冠肺炎")
_DISEASES = {
    COVID: "新冠|新型冠状病毒|奥密克戎|德尔塔|联防联控机制|无症状感染|动态清零",
    Sort("H7N9", "H7N9禽流感"): "H7N9",
    Sort("H1N1", "甲型H1N1流感"): "H1N1|甲流|猪流感",
    Sort("bird flu", "禽流感"): r"(?<!H7N9)(?<!H7N9型)禽流感|H5N\d",
    Sort("Ebola", "埃博拉"): "埃博拉",
    Sort("MERS", "中东呼吸综合征"): "中东呼吸|MERS",
    Sort("SARS", "非典"): "非典|SARS",
    Sort("mpox", "猴痘"): "猴痘",
    Sort("Zika", "寨卡"): "寨卡",
    Sort("dengue", "登革热"): "登革热",
    Sort("chikungunya", "基孔肯雅热"): "基孔肯雅",
    Sort("cholera", "霍乱"): "霍乱",
    Sort("measles", "麻疹"): "麻疹",
    Sort("plague", "鼠疫"): "鼠疫",
    Sort("malaria", "疟疾"): "疟疾",
    Sort("yellow fever", "黄热病"): "黄热病",
    Sort("Marburg", "马尔堡病毒"): "马尔堡",
    Sort("West Nile", "西尼罗病毒"): "西尼罗",
    Sort("polio", "脊髓灰质炎"): "脊髓灰质炎",
    Sort("norovirus", "诺如病毒"): "诺如",
    Sort("diphtheria", "白喉"): "白喉",
    Sort("hepatitis", "肝炎"): "肝炎|[甲戊]肝",
    Sort("meningitis", "脑膜炎"): "脑膜炎|流脑",
    Sort("typhoid", "伤寒"): "伤寒",
    Sort("tuberculosis", "结核病"): "结核",
    Sort("brucellosis", "布鲁氏菌病"): "布鲁氏?菌|布病",
    Sort("Nipah", "尼帕病毒"): "尼帕",
    Sort("Lassa fever", "拉沙热"): "拉沙热",
    Sort("hantavirus", "汉坦病毒"): "汉坦",
    Sort("anthrax", "炭疽"): "炭疽",
    Sort("HFMD", "手足口病"): "手足口",
    Sort("foot-and-mouth", "口蹄疫"): "口蹄疫",
    Sort("swine fever", "猪瘟"): "猪瘟",
    Sort("influenza", "流感"): "(?<![禽猪型1])流感",
}
_SORTS = {
    "epidemic": _DISEASES,
    "extreme_temperature": {
        Sort("heat wave", "高温"): "高温|热浪|酷[暑热]",
        Sort("cold wave", "低温雨雪"): "雪|寒|冻|冷空气|[低降]温",
    },
    "cyclone": {Sort("typhoon", "台风"): "台风", Sort("hurricane", "飓风"): "飓风"},
    "water_accident": {Sort("shipwreck", "沉船事故"): "沉|倾覆|翻"},
    "landslide": {Sort("avalanche", "雪崩"): "雪崩"},
    "storm": {Sort("tornado", "龙卷风"): "龙卷", Sort("sandstorm", "沙尘暴"): "沙尘"},
    "attack": {
        Sort("shooting", "枪击"): "枪",
        Sort("bombing", "爆炸袭击"): "炸",
        Sort("stabbing", "持刀袭击"): "刀|砍",
    },
    "traffic_accident": {
        Sort("rail accident", "列车事故"): "[火列动]车|地铁|脱轨",
        Sort("road accident", "交通事故"): "[客货轿汽卡校]车|大巴|巴士|公交|公路",
    },
    "air_accident": {
        Sort("helicopter crash", "直升机事故"): "直升",
        Sort("airliner crash", "空难"): "客机|航班",
        Sort("military plane crash", "军机事故"): "[战军]机|战斗机|轰炸机|教练机|军用",
        Sort("light plane crash", "小型飞机事故"): "[小轻]型飞机|小飞机",
    },
}


def sorts_in(text: str, hazard: str) -> frozenset[Sort]:
    """`text` is folded."""
    return frozenset(sort for sort, pattern in _SORTS.get(hazard, {}).items() if re.search(pattern, text))
