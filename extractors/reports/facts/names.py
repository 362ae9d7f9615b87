"""What an occurrence is called, and the spots that it struck: what ties a follow-up to the first report."""

import re
from collections.abc import Iterator, Sequence

from extractors.places.gazetteer import CHINA, contains, lineage, place
from extractors.reports.facts.cues import hazard_words
from extractors.reports.facts.days import DAY_NAME
from extractors.reports.facts.lines import Line
from extractors.reports.facts.sightings import OFFICE
from extractors.reports.facts.whereabouts import Whereabouts

MAX_LOCALITIES = 12

_OPEN, _CLOSE = '["“「『‘]', '["”」』’]'
_QUOTED = rf"{_OPEN}(?P<name>[^\"“”「」『』‘’,。、\s]{{1,8}}){_CLOSE}"
_STORM = "台风|飓风|气旋|风暴"
# The western Pacific's names, in use and retired. Headlines often leave out their quotes.
_TYPHOONS = """达维 海葵 鸿雁 启德 天秤 布拉万 三巴 杰拉华 艾云尼 马力斯 格美 派比安 玛莉亚 山神 安比 悟空 云雀 珊珊 摩羯 丽琵 贝碧嘉 温比亚 苏力 西马仑
飞燕 山竹 百里嘉 潭美 康妮 玉兔 桃芝 万宜 天兔 帕布 蝴蝶 圣帕 木恩 丹娜丝 百合 韦帕 范斯高 利奇马 罗莎 白鹿 杨柳 玲玲 剑鱼 法茜 琵琶 塔巴 米娜 海贝思
浣熊 博罗依 麦德姆 夏浪 娜基莉 风神 海鸥 凤凰 北冕 巴蓬 黄蜂 鹦鹉 森拉克 黑格比 蔷薇 米克拉 海高斯 巴威 美莎克 海神 红霞 白海豚 鲸鱼 灿鸿 莲花 浪卡
沙德尔 莫拉菲 天鹅 艾莎尼 艾涛 环高 科罗旺 杜鹃 舒力基 彩云 小熊 蔷琵 烟花 查帕卡 尼伯特 卢碧 银河 妮妲 奥麦斯 康森 灿都 电母 蒲公英 狮子山 圆规
南川 玛瑙 妮亚图 雷伊 马勒卡 鲇鱼 暹芭 艾利 桑达 翠丝 木兰 米雷 马鞍 蝎虎 轩岚诺 梅花 苗柏 南玛都 塔拉斯 奥鹿 玫瑰 洛克 桑卡 纳沙 海棠 尼格 榕树
帕卡 珊瑚 玛娃 古超 泰利 杜苏芮 卡努 兰恩 苏拉 鸳鸯 小犬 银杏 普拉桑 山陀儿 竹节草 桦加沙 蓝湖 海燕 威马逊 莫拉克 桑美 碧利斯 云娜 麦莎 龙王 珍珠
天鸽 莫兰蒂 彩虹 苏迪罗 菲特 尤特 凡亚比 韦森特 宝霞 天鹰 凯萨娜 芭玛 海马 莎莉嘉 榴莲 象神""".split()
_TYPHOON = "|".join(sorted(_TYPHOONS, key=len, reverse=True))
# The characters in which foreign names are spelt.
_SOUNDS = (
    "[阿埃艾爱安昂奥澳巴拜班邦保堡鲍贝本比彼毕宾波伯勃博卜布蔡查察茨达大戴丹道得德登迪蒂第丁顿多俄厄恩尔法凡范菲费芬丰佛夫弗福富盖甘冈戈哥格各根贡古瓜圭哈海罕汉豪赫"
    "亨洪胡华霍基吉加贾杰捷金津喀卡凯坎康考科克肯库夸奎昆拉腊莱赖兰朗劳勒雷累黎里理利莉连列烈林琳龙隆卢鲁路伦罗洛马玛迈麦曼芒梅美门蒙孟米密缅敏明摩莫墨默姆木穆那纳"
    "娜奈南内嫩尼涅宁纽努诺欧帕派潘庞培佩朋彭蓬皮匹平珀普奇齐契恰乔切钦琼丘萨塞赛桑瑟森沙莎山尚舍什圣施士舒斯松苏索塔泰坦汤唐陶特腾提廷通图土托陀瓦万旺威韦维温文翁"
    "沃乌伍武西希锡夏谢辛欣新休雅亚延扬耶叶伊依因英尤约泽扎詹兹宗祖佐]"
)
_STORMS = (f"(?:{_STORM}){_QUOTED}", f"{_QUOTED}(?:超?强?)(?:{_STORM})")
_NAMES = {
    "cyclone": (
        *_STORMS,
        f"(?:{_STORM})(?P<name>{_TYPHOON})",
        f"(?P<name>{_TYPHOON})(?:台风|{_CLOSE})",
        f"飓风(?P<name>{_SOUNDS}{{2,5}})",
        rf"^(?:受)?{_QUOTED}(?:[^\s,]{{0,4}}(?:登陆|逼近|来袭|横扫|袭击|减弱|过境|影响))",
    ),
    "flood": _STORMS,
    "storm": _STORMS,
    "extreme_temperature": _STORMS,
    "landslide": _STORMS,
    "air_accident": (
        r"(?<![A-Za-z\d])(?P<name>(?:[A-Z][A-Z\d]|\d[A-Z])\d{2,4})(?=次?(?:航班|客机|班机|空难|失[事联]|坠))",
    ),
    "water_accident": (
        f"{_QUOTED}(?:号|[客货油游邮渡]?轮|[客货渔沉]船|翻沉)",
        rf"{_OPEN}(?P<name>[^\"“”「」,。、\s]{{2,8}})号{_CLOSE}",
    ),
    "volcano": (f"(?P<name>(?:{_SOUNDS}{{2,8}}|[一-鿿][岛岳苏])火山)",),
    "wildfire": (f"[山林野大]火{_QUOTED}", f"{_QUOTED}[山林野大]火"),
}
# A proper name starts after a mark, a larger place, or one of these words.
_START = r"(?:(?<![一-鿿])|(?<=[省市县区州镇乡在于的至到了日号])|(?<=集团|公司|境内|发生))"
_PLAIN = r"(?:(?![省市县区州镇乡村在于的至到了和与及等该某个各每全名座家处起是有为从向对将已被这那其第往赴沿过着称经])[一-鿿])"
_MINE = re.compile(
    rf"{_START}(?P<name>(?!一|非法|当地|事故|发生|[国私]营|小型?煤){_PLAIN}{{2,5}}?(?:煤矿|煤业|[金铁铜锰锡]矿))"
)
_SPOT = re.compile(
    r"(?:(?<=[ 镇乡村])|(?<=位于)|(?<=在)|(?P<opens>(?<![^,:])))"
    r"(?!一|十字|联合|当地|附近|部分|周边|[多数两几]|受灾|事发|高速|城市|首都|沿海|居民|[中大]小|上游|下游|[东西南北中]部)"
    rf"{_PLAIN}{{2,4}}?(?:(?<![城农山小])[镇乡村](?![镇村民庄长干委])|街道"
    r"|(?(opens)(?!)|(?:大桥|隧道|水库|广场|大厦|小区|机场|(?<![一-鿿]{3})高速|(?<![公道铁线马走])路(?![边旁上])|大街|大道)))"
)
_REGION_ABROAD = re.compile(rf"({_SOUNDS}{{2,9}})(?:[省州邦市县郡镇岛]|地区|半岛|群岛)")


def read_names(lines: Sequence[Line], hazard: str, where: Whereabouts) -> tuple[str, ...]:
    names = []
    for line in lines:
        text = _without_places(line, where)
        names += [
            match["name"]
            for pattern in _NAMES.get(hazard, ())
            for match in re.finditer(pattern, line.text if hazard != "volcano" else text)
        ]
        if hazard == "mine_accident":
            names += _MINE.findall(text)
        for match in re.finditer(DAY_NAME, text):
            month, day = map(int, re.split(r"\D", match[0]))
            if 1 <= month <= 12 and 1 <= day <= 31 and hazard_words(hazard).search(text, match.end(), match.end() + 20):
                names.append(f"{month}·{day}")
    return tuple(dict.fromkeys(names))


def read_localities(lines: Sequence[Line], hazard: str, where: Whereabouts) -> tuple[str, ...]:
    struck = [line for line in lines if line.rank <= 1 or hazard_words(hazard).search(line.text)]
    found = (name for line in struck for name in _localities(line, where))
    return tuple(dict.fromkeys(found))[:MAX_LOCALITIES]


def _localities(line: Line, where: Whereabouts) -> Iterator[str]:
    for sighting in where.sightings:
        mention = sighting.mention
        unplaced = mention.form == "abroad" or len(mention.ids) > 1
        here = any(contains(id, named) for id in where.ids for named in mention.ids)
        if sighting.line is line and unplaced and here and sighting.part > OFFICE:
            yield line.text[mention.last : mention.end]
    text = _without_places(line, where)
    if any(lineage(id)[0].id == CHINA for id in where.ids):
        yield from (match[0] for match in _SPOT.finditer(text))
    else:
        yield from _REGION_ABROAD.findall(text)


def _without_places(line: Line, where: Whereabouts) -> str:
    """The line with the gazetteer's places blanked, so that a name that follows one starts cleanly."""
    characters = list(line.text)
    for sighting in where.sightings:
        mention = sighting.mention
        if sighting.line is line:
            end = mention.last if mention.form == "abroad" else mention.end
            characters[mention.start : end] = " " * (end - mention.start)
    return "".join(characters)
