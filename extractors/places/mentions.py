"""Finds the names of places in folded Chinese text, and tells namesakes apart by the names around them."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple

from ahocorasick import Automaton

from extractors.places.gazetteer import CHINA, all_places, contains, lineage, place, read_table
from extractors.places.names import ranked_forms, stem

Form = Literal["official", "former", "short", "abroad"]

# Short names that are everyday words, or that often straddle two words. They count only right after a larger place.
_WORDS = frozenset(
    """合作 南部 资源 中方 和平 公安 新华 通道 友好 南海 解放 城区 共和 市中 复兴 和政 友谊 比如 会同 太平 振兴 江南 中西
    港口 东方 前进 和安 新兴 大城 平安 延长 新建 方正 民和 东海 大关 平和 郊区 光明 太湖 大方 富裕 同心 上高 惠民 滨海 新和
    安居 互助 青山 大安 大通 江汉 江口 长安 大新 新城 运河 古城 老城 路桥 前锋 清新 安定 平原 中原 富民 安宁 新干 红旗 市南
    宏伟 海港 东风 新安 城中 都安 上街 莲花 兴业 沿河 大名 江北 清水 西和 河口 北区 台前 上城 新民 滨江 政和 江山 西市 大化
    万年 同仁 道里 天涯 南和 站前 来宾 全州 商城 江岸 向阳 南区 河西 河东 路北 路南 万全 天等 工农 天台 市北 平房 西山 湖里
    威信 长寿 城关 来安 矿区 民权 东区 西区 南岸 南城 合水 天桥 洞口 小店 城北 城西 城东 满城 灯塔 宝塔 古塔 桥东 桥西 大堂
    爱民 长子 新市 温泉 二道 道外 中站 高台 湖滨 平定 清流 盐湖 离岛 东坡 大田 沙河 南山 东山 北关 山城 江源 源城 高平
    市中区 中西区 白云 大厂 东城 西城 老城区 新城区 古城区 城中区 新市区 运河区 港口区 城关区 山城区 南郊区""".split()
)
# 南京路 is a road, 北京时间 a clock, and 重庆晚报 a newspaper.
_PART_OF_ANOTHER_NAME = re.compile(
    r"[东西南北中]?(?:路(?![段面口况上])|大道|大街|街(?![头道上区]))|时间|[日晚晨早时商快]报|都市报|青年报|新闻网|在线|卫视|大学"
    r"|航空|牌|籍|语|裔|湾(?!区)|洋|风格|饭店|酒家"
)
_SMALLER_PLACE = re.compile(
    r"[^市县区的等各多一]?[镇乡村](?![镇村民庄])|街道|社区|小区|花园|公园|大厦|广场|水库|[江河湖](?![南北西苏水堤道])"
)
_NOT_PLACES = (
    "印度洋 印度支那 内蒙古高原 蒙古族 蒙古包 朝鲜族 俄罗斯族 朝鲜半岛 台湾海峡 墨西哥湾 孟加拉湾 几内亚湾 日本海 马里亚纳 "
    "中国红十字 中国新闻 中国地震 中国气象 中国天气 中国之声 伊斯兰国 黄河北 黄河南 淮河南 淮河北 长江西 三角洲 商贸城 种植园 加勒比 长兴岛 "
    "伊丽莎白 达沃斯 上海合作 新华社 新华网 中非合作 大连续"
).split()
_JOINT = re.compile(r"(?:[省市县州区的\s·]|地区|境内|下辖|所辖|首府|省会|[东西南北中]{1,2}部)*")


class Mention(NamedTuple):
    """A name, or a run of names from the larger place down: 四川阿坝州汶川县."""

    start: int
    last: int
    """Where the last name starts."""
    end: int
    ids: tuple[str, ...]
    """The places that it may stand for. For a place abroad, its country."""
    form: Form
    """How the last name is written."""


def find_mentions(text: str) -> list[Mention]:
    """The places named in `text`, in order."""
    mentions: list[Mention] = []
    for name in _names(text):
        joined = _join(mentions[-1], name, text) if mentions else None
        if joined:
            mentions[-1] = joined
        elif text[name.start : name.end] not in _WORDS and not (
            mentions and _is_unknown_part(mentions[-1], name, text)
        ):
            mentions.append(name._replace(ids=_likeliest(name)))
    return mentions


def narrow(ids: Sequence[str], around: Container[str]) -> tuple[str, ...]:
    """Of several namesakes, those with the most levels among the ids `around`."""
    shared = {id: sum(above.id in around for above in lineage(id)) for id in ids}
    return tuple(id for id in ids if shared[id] == max(shared.values()))


def _join(outer: Mention, inner: Mention, text: str) -> Mention | None:
    if not _JOINT.fullmatch(text, outer.end, inner.start):
        return None
    if inner.form == "abroad":
        return inner._replace(start=outer.start) if outer.ids == inner.ids else None
    inside = tuple(id for id in inner.ids if any(id != above and contains(above, id) for above in outer.ids))
    if not inside or (outer.ids == (CHINA,) and text[inner.start : inner.end] in _WORDS):
        return None
    inner = inner._replace(ids=inside)
    return inner._replace(start=outer.start, ids=_likeliest(inner))


def _is_unknown_part(outer: Mention, inner: Mention, text: str) -> bool:
    """东莞市东城区 is no district of Beijing."""
    return (
        outer.end == inner.start
        and text[outer.end - 1] in "省市州"
        and place(inner.ids[0]).level == "county"
        and inner.form != "short"
    )


def _likeliest(name: Mention) -> tuple[str, ...]:
    """A short name stands for the largest place that bears it: 吉林 for the province, 长沙 for the city."""
    if name.form != "short":
        return name.ids
    levels = ["country", "province", "city", "county"]
    top = min((place(id).level for id in name.ids), key=levels.index)
    largest = [id for id in name.ids if place(id).level == top]
    # 朝阳 is a city, but as often Beijing's district.
    rivals = [id for id in name.ids if top == "city" and place(id).level == "county" and len(lineage(id)) == 3]
    return (*largest, *rivals)


def _names(text: str) -> Iterator[Mention]:
    found = sorted((last + 1 - length, -length, ids, form) for last, (length, ids, form) in _index().iter(text))
    covered = 0
    for start, minus_length, ids, form in found:
        end = start - minus_length
        if start < covered:
            continue
        covered = end
        bare = form in ("short", "abroad")
        if ids and not (bare and _PART_OF_ANOTHER_NAME.match(text, end)):
            if not (form == "short" and _SMALLER_PLACE.match(text, end) and place(ids[0]).level == "county"):
                yield Mention(start, start, end, ids, form)


@cache
def _index() -> Automaton:
    forms: dict[Form, dict[str, list[str]]] = {
        form: defaultdict(list) for form in ("abroad", "former", "short", "official")
    }
    for country, names in read_table("abroad.tsv"):
        for name in names.split("|"):
            forms["abroad"][name].append(country)
    for id, known in all_places().items():
        if not known.parent:
            for name in (known.name, *known.aliases):
                forms["short"][name].append(id)
            continue
        short = stem(known.name)
        for name in {known.name, *ranked_forms(known.name)}:
            forms["official"][name].append(id)
        if short != known.name:
            forms["short"][short].append(id)
        # Counties become districts and cities, and prefectures become cities, under the same stem.
        ranks = {"county": ("县", "市", "区"), "city": ("地区",)}.get(known.level, ())
        for name in {*known.aliases, *(short + rank for rank in ranks)}:
            forms["former"][name].append(id)

    index = Automaton()
    for form, names in forms.items():
        for name, ids in names.items():
            index.add_word(name, (len(name), tuple(ids), form))
    for name in _NOT_PLACES:
        index.add_word(name, (len(name), (), "short"))
    index.make_automaton()
    return index
