"""What an occurrence is called, which ties a follow-up to the first report: 摩羯, 8·12, MH17, 东方之星."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from extractors.reports.facts.cues import hazard_words
from extractors.reports.facts.days import DAY_NAME, month_and_day
from extractors.reports.facts.lines import Line, clause_after
from extractors.reports.facts.patterns import NAME_CHARACTER, SOUND, either
from extractors.reports.facts.whereabouts import Whereabouts

# The western Pacific's names, in use and retired. Headlines often leave out their quotes.
_TYPHOON = either(
    """达维 海葵 鸿雁 启德 天秤 布拉万 三巴 杰拉华 艾云尼 马力斯 格美 派比安 玛莉亚 山神 安比 悟空 云雀
    珊珊 摩羯 丽琵 贝碧嘉 温比亚 苏力 西马仑 飞燕 山竹 百里嘉 潭美 康妮 玉兔 桃芝 万宜 天兔 帕布
    蝴蝶 圣帕 木恩 丹娜丝 百合 韦帕 范斯高 利奇马 罗莎 白鹿 杨柳 玲玲 剑鱼 法茜 琵琶 塔巴 米娜
    海贝思 浣熊 博罗依 麦德姆 夏浪 娜基莉 风神 海鸥 凤凰 北冕 巴蓬 黄蜂 鹦鹉 森拉克 黑格比 蔷薇 米克拉
    海高斯 巴威 美莎克 海神 红霞 白海豚 鲸鱼 灿鸿 莲花 浪卡 沙德尔 莫拉菲 天鹅 艾莎尼 艾涛 环高 科罗旺
    杜鹃 舒力基 彩云 小熊 蔷琵 烟花 查帕卡 尼伯特 卢碧 银河 妮妲 奥麦斯 康森 灿都 电母 蒲公英 狮子山
    圆规 南川 玛瑙 妮亚图 雷伊 马勒卡 鲇鱼 暹芭 艾利 桑达 翠丝 木兰 米雷 马鞍 蝎虎 轩岚诺 梅花
    苗柏 南玛都 塔拉斯 奥鹿 玫瑰 洛克 桑卡 纳沙 海棠 尼格 榕树 帕卡 珊瑚 玛娃 古超 泰利 杜苏芮
    卡努 兰恩 苏拉 鸳鸯 小犬 银杏 普拉桑 山陀儿 竹节草 桦加沙 蓝湖 海燕 威马逊 莫拉克 桑美 碧利斯 云娜
    麦莎 龙王 珍珠 天鸽 莫兰蒂 彩虹 苏迪罗 菲特 尤特 凡亚比 韦森特 宝霞 天鹰 凯萨娜 芭玛 海马 莎莉嘉
    榴莲 象神 卡玫基 巨爵 谭美"""
)
_OPEN, _CLOSE, _INSIDE = '["“「『‘]', '["”」』’]', r'[^"“”「」『』‘’,。、\s]'
_QUOTED = f"{_OPEN}({_INSIDE}{{1,8}})(?<![级停课班])(?<!接力){_CLOSE}"
_STORM = either("台风 飓风 气旋 风暴")
_STORMS = (_STORM + _QUOTED, f"{_QUOTED}超?强?{_STORM}", f"台风({_TYPHOON})", f"({_TYPHOON})台风")
_PATTERNS = {
    "cyclone": (
        *_STORMS,
        f"{_OPEN}({_TYPHOON}){_CLOSE}",
        f"飓风({SOUND}{{2,5}})",
        rf"^受?{_QUOTED}[^\s,]{{0,4}}{either('登陆 逼近 来袭 横扫 袭击 减弱 过境 影响')}",
    ),
    "flood": (*_STORMS, f"受{_OPEN}({_TYPHOON}){_CLOSE}"),
    **dict.fromkeys(("storm", "extreme_temperature", "landslide"), _STORMS),
    # A320 and B737 are types of aircraft.
    "air_accident": (
        r"(?<![A-Za-z\d])((?:[A-Z]{2}|\d[A-Z]|[C-Z]\d)\d{2,4})次?(?:航班|[客班]机|空难|失[事联]|坠)(?!.{0,6}(?:回国|返回|抵达))",
    ),
    "water_accident": (f"{_QUOTED}(?:号|[客货油游邮渡]?轮|[客货渔沉]船|翻沉)", f"{_OPEN}({_INSIDE}{{2,8}})号{_CLOSE}"),
    "volcano": (f"((?:{SOUND}{{2,8}}|[一-鿿][岛岳苏])火山)",),
    "wildfire": (f"[山林野大]火{_QUOTED}", f"{_QUOTED}[山林野大]火"),
    "mine_accident": (
        "(?:(?<=[ 镇乡])|(?<=集团|公司|境内)|^)(?!一|通报|加强|非法|当地|事故|发生|露天|[国私]营|小型?煤)"
        f"({NAME_CHARACTER}{{2,4}}?(?:煤[矿业]|[金铁铜锰锡]矿))",
    ),
}


def read_names(lines: Sequence[Line], hazard: str, where: Whereabouts) -> tuple[str, ...]:
    """Names that the opening bears out, else the commonest: others are there for comparison."""
    names = Counter(name for line in lines for name in _proper_names(line, hazard, where))
    opening = " ".join(line.text for line in lines if line.opens)
    kept = [name for name in names if name in opening] or [name for name, _ in names.most_common(1)]
    return (*kept, *dict.fromkeys(name for line in lines for name in _day_names(line, hazard)))


def _proper_names(line: Line, hazard: str, where: Whereabouts) -> Iterator[str]:
    follows_place = hazard in ("volcano", "mine_accident")
    text = where.without_places(line, keep_abroad=True) if follows_place else line.text
    for pattern in _PATTERNS.get(hazard, ()):
        yield from re.findall(pattern, text)


def _day_names(line: Line, hazard: str) -> Iterator[str]:
    for match in re.finditer(DAY_NAME, line.text):
        month, day = month_and_day(match[0])
        if 1 <= month <= 12 and 1 <= day <= 31 and hazard_words(hazard).search(clause_after(line.text, match.end())):
            yield f"{month}·{day}"
