"""Names that are no places of the gazetteer but point to one: towns, landmarks and local news outlets."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from extractors.phrases import PhraseFinder
from extractors.places.gazetteer import read_table

_TOWN_RANK = re.compile("[镇乡]|街道|苏木")
DISTINCT_LENGTH = 3
"""A town is known without its rank from this length on."""
ADDRESS_LENGTH = 16

_GOES_ON_AS_ADDRESS = re.compile("[^,。、]{0,3}?(?:[段路街桥站]|附近|地区|出口)|[一某]")
_STARTS_A_NAME = re.compile("(?<![一-鿿])|(?<=[省市县区州旗在于至到的许时分日晚午晨])")
# 新华路 and 火车站 name subdistricts, and a thousand roads and stations besides.
_COMMON_NOUN = re.compile("(?:[路街道区园站场厂院所部]|中心|大学|公司)$")


@cache
def _names_by_place(table: str) -> Mapping[str, Sequence[str]]:
    return {id: names.split("|") for id, names in read_table(table)}


@cache
def _places_by_name(table: str) -> Mapping[str, Sequence[str]]:
    index = defaultdict(list)
    for id, names in _names_by_place(table).items():
        for name in names:
            index[name].append(id)
    return index


def landmarks() -> Mapping[str, Sequence[str]]:
    return _places_by_name("landmarks.tsv")


def outlets() -> Mapping[str, Sequence[str]]:
    return _places_by_name("outlets.tsv")


def names_town_of(id: str, address: str, text: str) -> bool:
    """Whether a town of the county comes right after its name, in `address`, or with its rank anywhere in `text`."""
    return any(
        town in address[:ADDRESS_LENGTH] or any(town + rank in text for rank in ("镇", "乡", "街道"))
        for town in _names_by_place("towns.tsv").get(id, ())
    )


def find_spots(text: str) -> Iterator[tuple[int, int, Sequence[str]]]:
    """The start and end of each landmark and town in folded text, with the places that have one of that name."""
    towns = _places_by_name("towns.tsv")
    for start, end, name in _index().find_all(text):
        if name in landmarks():
            yield start, end, landmarks()[name]
        elif _reads_as_town(text, start, end):
            yield start, end, towns[name]


@cache
def _index() -> PhraseFinder[str]:
    return PhraseFinder((name, name) for name in (*_places_by_name("towns.tsv"), *landmarks()))


def _reads_as_town(text: str, start: int, end: int) -> bool:
    if end - start >= DISTINCT_LENGTH and not _COMMON_NOUN.search(text, start, end):
        return bool(_TOWN_RANK.match(text, end) or _GOES_ON_AS_ADDRESS.match(text, end))
    return bool(_TOWN_RANK.match(text, end) and _STARTS_A_NAME.match(text, start))
