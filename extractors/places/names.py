"""How the official name of a Chinese division is shortened."""

import re

_PEOPLES = (
    "蒙古|回|藏|维吾尔|苗|彝|壮|布依|朝鲜|满|侗|瑶|白|土家|哈尼|哈萨克|傣|黎|傈僳|佤|畲|拉祜|水|东乡|纳西|景颇|柯尔克孜|土|"
    "达斡尔|仫佬|羌|布朗|撒拉|毛南|仡佬|锡伯|普米|塔吉克|怒|鄂温克|保安|裕固|独龙|各"
)
# Two characters at least are left: 东乡族自治县 is 东乡, and 忠县 stays whole.
_OFFICIAL_NAME = re.compile(
    rf"(?P<stem>内蒙古|.{{2,}}?)(?:(?:(?:{_PEOPLES})?族|蒙古|维吾尔|哈萨克|柯尔克孜|锡伯|塔吉克)*自治(?P<autonomous>[区州县旗])"
    r"|特别行政区|地区|新区|林区(?<=神农架林区)|特区|矿区|(?:回|达斡尔)族区|[省市县区盟旗])"
)
_TOWN = re.compile(rf"(?P<stem>[一-鿿]{{2,}}?)(?:(?:{_PEOPLES}|民)族)*(?:[镇乡]|街道(?:办事处)?|苏木|地区)")


def stem(name: str) -> str:
    """The name without its rank and its peoples: 阿坝 for 阿坝藏族羌族自治州."""
    parts = _OFFICIAL_NAME.fullmatch(name)
    return parts["stem"] if parts else name


def town_stem(name: str) -> str | None:
    """项脚 for 项脚蒙古族乡. None for the farms, parks and prisons that are listed among the towns."""
    parts = _TOWN.fullmatch(name)
    return parts["stem"] if parts else None


def ranked_forms(name: str) -> set[str]:
    """The shorter names that keep a rank: 阿坝州 and 阿坝自治州."""
    parts = _OFFICIAL_NAME.fullmatch(name)
    if not parts or not parts["autonomous"]:
        return set()
    ranks = {"自治" + parts["autonomous"], parts["autonomous"]}
    return {parts["stem"] + rank for rank in ranks}
