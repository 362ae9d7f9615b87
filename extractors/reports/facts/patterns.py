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


def either(alternatives: str) -> str:
    """A group that matches any of the blank-separated patterns."""
    return f"(?:{'|'.join(alternatives.split())})"


def any_of(alternatives: str) -> re.Pattern[str]:
    return re.compile(either(alternatives))


def ending_in(alternatives: str) -> re.Pattern[str]:
    return re.compile(either(alternatives) + "$")


def read_number(text: str) -> int | None:
    """The whole number that a match of NUMBER spells, if it spells one."""
    text = text.replace(",", "")
    if text.isdecimal():
        return int(text)
    from cn2an import cn2an  # Slow to import, and most reports write digits.

    try:
        value: float = cn2an("一" + text if text[0] in "百千万" else text, "smart")
    except (ValueError, KeyError):
        return None
    return round(value) if round(value, 6) % 1 == 0 else None
