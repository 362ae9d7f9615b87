"""Finds the names of places in folded Chinese text, and tells namesakes apart by the names around them."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple, get_args

from extractors.chinese import fold
from extractors.phrases import PhraseFinder, leftmost_longest
from extractors.places.gazetteer import CHINA, LEVELS, all_places, contains, lineage, place, read_supplement, read_table
from extractors.places.names import ranked_forms, stem
from extractors.places.spots import landmarks

Form = Literal["spot", "abroad", "former", "short", "official"]
"""How a place is named; a spot is a town or a landmark in it. Where one spelling has several forms, the later wins."""

# 南京路 is a road, 北京时间 a clock, and 重庆晚报 a newspaper.
_IN_ANOTHER_NAME = re.compile(
    r"[东西南北中]?(?:路(?![段面况])|大道|大桥|胡同|大街|街(?![头道上区]))|时间|[日晚晨早时商快]报|都市报|青年报|新闻网|在线"
    r"|卫视|大学|航空|[牌籍语裔洋]|湾(?!区)|风格|饭店|酒家|号|舰(?![船艇队载])|女[篮排足]|男[篮排足]|生产建设"
)
_IN_DISTRICT_NAME = re.compile("区(?![域内])")
_IN_RIVER_NAME = re.compile("河(?![南北西东堤道段水流])")
_IN_VILLAGE_NAME = re.compile("[^市县区的等各多一农山城]?[镇乡村](?![镇村民庄])")
_IN_SITE_NAME = re.compile("街道|[社小]区|[花公]园|大厦|广场|水库|地震站|油田|[江河湖](?![南北西苏水堤道])")
_CLOSES_A_NAME = re.compile(r'[号舰轮\d]*[”"]')
_ABBREVIATIONS = dict(
    re.findall(
        r"(\D)(\d\d)",
        "京11津12冀13晋14蒙15辽21吉22黑23沪31苏32江32浙33皖34闽35赣36鲁37豫41鄂42湘43粤44桂45琼46渝50川51黔52贵52滇53云53陕61甘62青63宁64",
    )
)
_ABBREVIATED = re.compile(
    r"(?:{0}{{3,}}+|{0}{{2}}(?=等|多地|两[地省]|交界))(?!高速|铁路|线|[族人语])".format(f"[{''.join(_ABBREVIATIONS)}]")
)
_FORMER_RANKS = {
    ("county", "区"): ("县", "市"),
    ("county", "市"): ("县",),
    ("city", "市"): ("地区",),
    ("city", "州"): ("地区",),
}
_JOINT = re.compile(r"(?:[省市县州区的\s·]|地区|境内|下辖|所辖|首府|州府|省会|[东西南北中]{1,2}部){0,4}")


class Mention(NamedTuple):
    """A name, or a run of names from the larger place down: 四川阿坝州汶川县."""

    start: int
    last: int
    """Where the last name starts."""
    end: int
    ids: tuple[str, ...]
    """The places that it may stand for. For a place abroad, its country."""
    form: Form
    name: str
    """The last name; for a place abroad, in its usual spelling."""


def find_mentions(text: str) -> list[Mention]:
    """The places named in `text`, in order."""
    mentions: list[Mention] = []
    names = list(_names(text))
    for name in sorted([*names, *_abbreviations(text, names)]):
        if mentions and (joined := _join(mentions[-1], name, text)):
            mentions[-1] = joined
        elif name.name not in _listed("words") and not (mentions and _is_unknown_part(mentions[-1], name, text)):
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
        # 美国奥克兰 is not New Zealand's.
        adopts = outer.end == inner.start and CHINA not in outer.ids and not place(outer.ids[0]).parent
        within = outer.form != "abroad" and (adopts or outer.ids == inner.ids)
        return inner._replace(start=outer.start, ids=outer.ids) if within else None
    inside = tuple(id for id in inner.ids if any(id != above and contains(above, id) for above in outer.ids))
    if not inside or (outer.ids == (CHINA,) and inner.name in _listed("words")):
        return None
    return inner._replace(start=outer.start, ids=_likeliest(inner._replace(ids=inside)))


def _is_unknown_part(outer: Mention, inner: Mention, text: str) -> bool:
    """东莞市东城区 is no district of Beijing, nor 首尔市龙山区 one of Liaoyuan."""
    follows_rank = inner.start - outer.end <= (outer.form == "abroad") and text.endswith(
        ("省", "市", "州"), 0, inner.start
    )
    return follows_rank and inner.form != "short" and place(inner.ids[0]).level == "county"


def _likeliest(name: Mention) -> tuple[str, ...]:
    """A short name stands for the largest place that bears it: 吉林 for the province, 长沙 for the city."""
    if name.form != "short":
        return name.ids
    top = min((place(id).level for id in name.ids), key=LEVELS.index)
    # 朝阳 is a city, but as often Beijing's district.
    return tuple(id for id in name.ids if place(id).level == top or (top == "city" and _is_urban_district(id)))


def _is_urban_district(id: str) -> bool:
    return place(id).name.endswith("区") and [above.level for above in lineage(id)] == ["country", "province", "county"]


def _names(text: str) -> Iterator[Mention]:
    """The leftmost and longest matches, without those that are part of another name."""
    for start, end, meaning in leftmost_longest(_index().find_all(text)):
        name = Mention(start, start, end, *meaning)
        if name.ids and not _is_in_another_name(name, text):
            yield name


def _abbreviations(text: str, names: Sequence[Mention]) -> Iterator[Mention]:
    """The provinces of 京津冀 and 川渝两地."""
    for run in _ABBREVIATED.finditer(text):
        if not any(name.start < run.end() and run.start() < name.end for name in names):
            for at, character in enumerate(run[0], run.start()):
                yield Mention(at, at, at + 1, (f"{CHINA}-{_ABBREVIATIONS[character]}0000",), "short", character)


def _is_in_another_name(name: Mention, text: str) -> bool:
    if name.form not in ("short", "abroad"):
        return False
    level = place(name.ids[0]).level
    return bool(
        _IN_ANOTHER_NAME.match(text, name.end)
        or (level in ("province", "city") and _IN_DISTRICT_NAME.match(text, name.end))
        or (level in ("city", "county") and _IN_VILLAGE_NAME.match(text, name.end))
        or (level == "city" and _IN_RIVER_NAME.match(text, name.end))
        or (level == "county" and _IN_SITE_NAME.match(text, name.end))
        # Typhoons and ships bear the names of places: “木兰”.
        or (text.endswith(("“", '"'), 0, name.start) and _CLOSES_A_NAME.match(text, name.end))
    )


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(word for words in read_supplement(f"{name}.txt") for word in words)


def _spellings() -> Iterator[tuple[Form, str, str]]:
    for id, known in all_places().items():
        if not known.parent:
            yield from (("short", name, id) for name in (known.name, *known.aliases))
            continue
        short = stem(known.name)
        yield from (("official", name, id) for name in {known.name, *ranked_forms(known.name)})
        yield "short", short, id
        # Counties become districts and cities, and prefectures become cities, under the same stem.
        ranks = _FORMER_RANKS.get((known.level, known.name[-1]), ())
        yield from (("former", name, id) for name in {*known.aliases, *(short + rank for rank in ranks)})


@cache
def _index() -> PhraseFinder[tuple[tuple[str, ...], Form, str]]:
    index: dict[str, tuple[tuple[str, ...], Form, str]] = {}
    for country, places in read_table("abroad.tsv"):
        for names in places.split("|"):
            for name in names.split("/"):
                index[name] = (country,), "abroad", names.partition("/")[0]
    bearers: dict[Form, dict[str, list[str]]] = {form: defaultdict(list) for form in get_args(Form)}
    spellings = list(_spellings())
    # Folding changes a few simplified names too: 乾安 becomes 干安.
    folded = fold("\n".join(name for _, name, _ in spellings)).split("\n")
    for (form, name, id), as_folded in zip(spellings, folded, strict=True):
        for spelling in {name, as_folded}:
            bearers[form][spelling].append(id)
    for form, ids_by_name in bearers.items():
        for name, ids in ids_by_name.items():
            index[name] = tuple(dict.fromkeys(ids)), form, name
    # 长白山 is not 长白县, nor 东湖开发区 Nanchang's 东湖区.
    for name in (*_listed("lookalikes"), *landmarks()):
        index[name] = (), "short", name
    return PhraseFinder(index.items())
