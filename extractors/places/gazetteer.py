"""Every country, and China's provinces, cities and counties.

An id is an ISO 3166 code (`US`, `CN`), or `CN-` and a division's six-digit code (`CN-510100`).
"""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Literal, get_args

from msgspec import Struct

TABLES = Path(__file__).with_name("tables")
SUPPLEMENT = Path(__file__).with_name("supplement")
CHINA = "CN"
EARTH_RADIUS_KM = 6371

Level = Literal["country", "province", "city", "county"]
LEVELS: tuple[Level, ...] = get_args(Level)


class Place(Struct, frozen=True):
    id: str
    name: str
    """The full official name in Chinese."""
    name_en: str
    level: Level
    lat: float
    lon: float
    parent: str | None
    """The id of the place that holds it. A municipality's districts lie directly under it."""
    aliases: tuple[str, ...] = ()
    """Former and everyday Chinese names that do not follow from `name`."""
    aliases_en: tuple[str, ...] = ()


def read_table(name: str) -> list[list[str]]:
    return [line.split("\t") for line in (TABLES / name).read_text("utf-8").splitlines()]


def read_supplement(name: str) -> list[list[str]]:
    lines = (SUPPLEMENT / name).read_text("utf-8").splitlines()
    return [line.split() for line in lines if not line.startswith("#")]


@cache
def all_places() -> Mapping[str, Place]:
    """Every place, by id."""
    places = {}
    for id, parent, lat, lon, chinese, english in read_table("places.tsv"):
        name, *aliases = chinese.split("|")
        name_en, *aliases_en = english.split("|")
        places[id] = Place(
            id, name, name_en, _level(id), float(lat), float(lon), parent or None, tuple(aliases), tuple(aliases_en)
        )
    return places


def _level(id: str) -> Level:
    if "-" not in id:
        return "country"
    return "province" if id.endswith("0000") else "city" if id.endswith("00") else "county"


def place(id: str) -> Place:
    """Raises KeyError for an unknown id."""
    return all_places()[id]


@cache
def lineage(id: str) -> tuple[Place, ...]:
    """The country first, and the place itself last."""
    found = place(id)
    return (*lineage(found.parent), found) if found.parent else (found,)


def country_of(id: str) -> str:
    return lineage(id)[0].id


def with_holders(ids: Iterable[str]) -> set[str]:
    """The ids, and those of every place above them."""
    return {above.id for id in ids for above in lineage(id)}


def most_exact(ids: Collection[str]) -> list[str]:
    """In the same order, without those that hold another."""
    holders = {above.id for id in ids for above in lineage(id)[:-1]}
    return [id for id in ids if id not in holders]


def contains(outer: str, inner: str) -> bool:
    """Whether `inner` is `outer` or lies in it."""
    return place(outer) in lineage(inner)


def common_place(ids: Iterable[str]) -> Place | None:
    """The smallest place that holds them all; None for several countries or no ids."""
    shared = [levels[0] for levels in zip(*map(lineage, ids), strict=False) if len(set(levels)) == 1]
    return shared[-1] if shared else None


def distance_km(first: str, second: str) -> float:
    """The great-circle distance between two places' points: a division's seat, a country's centre."""
    a, b = place(first), place(second)
    lat_a, lat_b, lon_gap = map(math.radians, (a.lat, b.lat, a.lon - b.lon))
    haversine = math.sin((lat_a - lat_b) / 2) ** 2 + math.cos(lat_a) * math.cos(lat_b) * math.sin(lon_gap / 2) ** 2
    return 2 * EARTH_RADIUS_KM * math.asin(math.sqrt(min(haversine, 1)))


def divisions_named(english: str) -> tuple[Place, ...]:
    """China's divisions with this English name, larger ones first. Case, blanks, apostrophes and a rank are ignored."""
    return tuple(_divisions_by_english().get(_english_key(english), ()))


def _english_key(name: str) -> str:
    unranked = re.sub(r" (province|city|municipality|prefecture|county|district|autonomous .*|sar)$", "", name.lower())
    return re.sub(r"[\s'’-]", "", unranked)


@cache
def _divisions_by_english() -> dict[str, list[Place]]:
    index = defaultdict(list)
    divisions = (division for division in all_places().values() if division.parent)
    for division in sorted(divisions, key=lambda division: LEVELS.index(division.level)):
        for key in {_english_key(name) for name in (division.name_en, *division.aliases_en)}:
            index[key].append(division)
    return index
