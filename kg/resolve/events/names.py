"""What storms, famous disasters and regions abroad are called in English and in Chinese."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Set
from datetime import date
from functools import cache
from pathlib import Path
from typing import NamedTuple

from kg.resolve.events.days import Period

_TABLES = Path(__file__).with_name("tables")
_NONE = "-"


class Cyclone(NamedTuple):
    title: str
    """Typhoon, Hurricane, Cyclone or Storm."""
    english: tuple[str, ...]
    chinese: tuple[str, ...]
    year: int | None
    """The year that is meant when a text gives none."""


class Disaster(NamedTuple):
    hazard: str
    first: int
    last: int
    """Days are ordinals."""
    places: tuple[str, ...]
    magnitude: float | None
    dead: int | None
    """Roughly. It tells the disaster's toll from the other figures that are quoted years later."""
    english: tuple[str, ...]
    chinese: tuple[str, ...]

    @property
    def period(self) -> Period:
        return Period(self.first, self.last)


class Region(NamedTuple):
    country: str
    english: tuple[str, ...]
    chinese: tuple[str, ...]


def spelling(name: str) -> str:
    """The name without case, accents, blanks or punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name.casefold()))


def share_a_name(some: Set[str], others: Set[str]) -> bool:
    """A name may have been read with a word before it."""
    return not some.isdisjoint(others) or any(a in b or b in a for a in some for b in others)


def cyclones_called(name: str) -> list[Cyclone]:
    """In either language. Two basins may use one name."""
    return _cyclones().get(spelling(name), [])


def cyclone_key(name: str) -> str:
    """The same for every spelling of a storm's name, in both languages."""
    known = cyclones_called(name)
    return spelling(known[0].english[0] if known else name)


@cache
def disasters() -> tuple[Disaster, ...]:
    return tuple(
        Disaster(
            hazard,
            date.fromisoformat(first).toordinal(),
            date.fromisoformat(last).toordinal(),
            places,
            None if magnitude == _NONE else float(magnitude),
            None if dead == _NONE else int(dead),
            english,
            chinese,
        )
        for (hazard,), (first,), (last,), places, (magnitude,), (dead,), english, chinese in _rows("disasters.tsv")
    )


def region_called(name: str) -> Region | None:
    """By its English name, or by a Chinese one with any rank after it."""
    regions = _regions()
    return regions.get(spelling(name)) or regions.get(re.sub("(?:[省州邦市县府岛]|地区|半岛)$", "", name))


@cache
def _cyclones() -> dict[str, list[Cyclone]]:
    index = defaultdict(list)
    for (title,), english, chinese, (year,) in _rows("cyclones.tsv"):
        for name in english + chinese:
            index[spelling(name)].append(Cyclone(title, english, chinese, None if year == _NONE else int(year)))
    return dict(index)


@cache
def _regions() -> dict[str, Region]:
    regions = [Region(country, english, chinese) for (country,), english, chinese in _rows("regions.tsv")]
    return {spelling(name): region for region in regions for name in region.english + region.chinese}


def _rows(table: str) -> Iterator[list[tuple[str, ...]]]:
    for line in (_TABLES / table).read_text("utf-8").splitlines():
        yield [tuple(cell.split("|")) for cell in line.split("\t")]
