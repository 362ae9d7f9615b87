"""One-sentence reports made from templates.

Collected news has few alerts this short, and hardly a drill, a denial or a statistic for the rarer hazards.
"""

from collections.abc import Iterator
from itertools import cycle

from models.corpora.reports import Labels

_NAMES = {
    "flood": "洪水 洪涝灾害 山洪 内涝",
    "cyclone": "台风 飓风",
    "storm": "龙卷风 冰雹 沙尘暴",
    "earthquake": "地震 5.1级地震",
    "tsunami": "海啸 大海啸",
    "volcano": "火山喷发 火山爆发",
    "drought": "旱灾 严重干旱",
    "landslide": "山体滑坡 泥石流 雪崩",
    "extreme_temperature": "雪灾 暴风雪 热浪",
    "wildfire": "森林火灾 山火 草原火灾",
    "fire": "火灾 大火",
    "explosion": "爆炸 燃气爆燃",
    "collapse": "房屋倒塌 桥梁垮塌",
    "mine_accident": "矿难 煤矿透水事故 瓦斯爆炸",
    "traffic_accident": "交通事故 车祸 列车脱轨",
    "air_accident": "空难 坠机事故",
    "water_accident": "沉船事故 渔船倾覆",
    "poisoning": "食物中毒 煤气中毒",
    "pollution": "水污染 化学品泄漏",
    "epidemic": "霍乱疫情 禽流感疫情",
    "attack": "恐怖袭击 枪击事件",
    "stampede": "踩踏 踩踏事故",
}
_ORDINARY_NAMES = (
    "纠纷 盗窃案 抢劫案 诈骗案 争执 冲突 罢工 政变 抗议 骚乱 故障 拥堵 人事变动 重大变化 价格波动 争议 命案"
)

_OCCURRED = ("{place}发生{name}。", "{place}突发{name}", "12日上午，{place}发生{name}，造成2人死亡、5人受伤。")
_NOT_OCCURRED = (
    "{place}举行{name}应急演练。",
    "演习模拟{place}发生{name}，造成多人受伤、被困。",
    "专家称{place}可能发生{name}。",
    "{place}今年没有发生{name}。",
    "{place}未发生{name}",
    "网传{place}发生{name}，官方辟谣",
    "发生{name}怎么办？",
    "{place}部署{name}防范工作",
    "{place}前三季度发生{name}37起，死亡12人，同比减少两成。",
    "统计显示，{place}全年{name}起数和死亡人数双下降",
)
_PLACES = (
    "成都市武侯区 河北省 江西一县城 印度北部 桂林市 广东东莞 智利 沈阳市铁西区 甘肃省文县 台湾 日本 贵州一村庄 本市"
)


def composed_reports() -> Iterator[tuple[list[str], Labels]]:
    """Each report's sentences and labels."""
    places = cycle(_PLACES.split())
    for hazard, names in (*_NAMES.items(), (None, _ORDINARY_NAMES)):
        for name in names.split():
            for template in _OCCURRED + _NOT_OCCURRED:
                occurred = hazard is not None and template in _OCCURRED
                yield [template.format(place=next(places), name=name)], Labels(hazard, occurred)
