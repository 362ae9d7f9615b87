"""The pieces from which the rules' patterns are built."""

import re

NUMERAL = "零〇一二两三四五六七八九十"
NUMBER = (
    rf"(?<![\d.{NUMERAL}百千万])(?:\d{{1,3}}(?:,\d{{3}}){{1,3}}(?!\d)|\d{{1,9}}(?:\.\d{{1,4}})?|[{NUMERAL}百千万])"
    rf"(?:[百千万亿][\d{NUMERAL}]{{0,4}}+|(?<!\d)[{NUMERAL}]){{0,8}}"
)
"""17, 1,200, 1.2万, 两 and 一万四千."""
SMALL_NUMBER = r"(?:\d{1,2}|[一二三]?十[一二三四五六七八九]?|[一二三四五六七八九])"
"""The number of a month or a day."""
SOUND = (
    "[阿埃艾爱安昂奥澳巴拜班邦保堡鲍贝本比彼毕宾波伯勃博卜布蔡查察茨达大戴丹道得德登迪蒂第丁顿多俄厄恩尔法凡范菲"
    "费芬丰佛夫弗福富盖甘冈戈哥格各根贡古瓜圭哈海罕汉豪赫亨洪胡华霍基吉加贾杰捷金津喀卡凯坎康考科克肯库夸奎昆拉腊"
    "莱赖兰朗劳勒雷累黎里理利莉连列烈林琳龙隆卢鲁路伦罗洛马玛迈麦曼芒梅美门蒙孟米密缅敏明摩莫墨默姆木穆那纳娜奈南"
    "内嫩尼涅宁纽努诺欧帕派潘庞培佩朋彭蓬皮匹平珀普奇齐契恰乔切钦琼丘萨塞赛桑瑟森沙莎山尚舍什圣施士舒斯松苏索塔泰"
    "坦汤唐陶特腾提廷通图土托陀瓦万旺威韦维温文翁沃乌伍武西希锡夏谢辛欣新休雅亚延扬耶叶伊依因英尤约泽扎詹兹宗祖佐"
    "]"
)
"""A character in which foreign names are spelt."""
NAME_CHARACTER = (
    "(?:(?![省市县区州镇乡村在于的至到了和与及等该某个各每全名座家处起"
    "是有为从向对将已被这那其第往赴沿过着称经要离])[一-鿿])"
)
"""A character that is likelier to be in a Chinese proper name than to stand next to one."""

_FIGURES = str.maketrans("○零〇一二两三四五六七八九", "0001223456789")
_GUESS = re.compile("(?<![一二两三四五六七八九零〇○])[一二两三四五六七八九]{2}(?:[十百千万]|$)")
_UNITS = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "亿": 10**8}


def either(alternatives: str) -> str:
    """A group that matches any of the blank-separated patterns."""
    return f"(?:{'|'.join(alternatives.split())})"


DIED = either(
    """死[亡于去] 遇[难害] 丧[生命] [身溺]亡 罹难 殉职 牺牲 去世 毙命 不治 被杀 殒命 葬身 失去了?生命
    [炸打杀烧淹冻砸撞致呛电刺砍压病熏闷毒轧]死"""
)
HURT = either(
    """[受负]了?(?:不同程度的?)?[轻重]?伤 轻微伤 [轻重因烧烫砸炸撞砍刺擦摔打咬灼坠踩击冻划溅轧压]伤 伤势(?:严|较)重"""
)


def any_of(alternatives: str) -> re.Pattern[str]:
    return re.compile(either(alternatives))


def ending_in(alternatives: str) -> re.Pattern[str]:
    return re.compile(either(alternatives) + "$")


def read_number(text: str) -> int | None:
    """The whole number that a match of NUMBER spells. None for a fraction, and for 三四, which is three or four."""
    if _GUESS.search(text):
        return None
    figures = text.replace(",", "").translate(_FIGURES)
    if figures.isdecimal():
        return int(figures)
    terms: list[float] = []
    last_unit = 1
    for digits, mark in re.findall(r"(\d+(?:\.\d+)?)?([十百千万亿]?)", figures)[:-1]:
        # What ends 一万四 counts thousands, and what ends 一万零四 ones.
        bare = last_unit // 10 if len(digits) == 1 and last_unit > 1 else 1
        last_unit = _UNITS.get(mark, bare)
        # A larger unit multiplies all the smaller terms before it: 二十三万.
        smaller = [term for term in terms if term < last_unit]
        terms[len(terms) - len(smaller) :] = [(sum(smaller) + float(digits or not smaller)) * last_unit]
    value = round(sum(terms), 6)
    return int(value) if value.is_integer() else None
