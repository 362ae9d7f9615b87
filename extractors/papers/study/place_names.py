"""The English place names in a paper, less those of people, agencies and methods."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple, cast

from extractors.papers.study.paper import Hit, Paper, word_finder
from extractors.phrases import PhraseFinder

TABLE = Path(__file__).with_name("names.tsv")
NOWHERE = "-"

Kind = Literal["region", "river", "city", "town", "hint"]
"""A region needs no context; a river needs a word such as Basin; a city or a town must read like a place. A town or
a hint (a demonym, a storm's name) points to a country only when the paper names no other."""


class PlaceName(NamedTuple):
    kind: Kind
    ids: tuple[str, ...]
    """What it may mean. The first holds unless the paper supports another."""


_LONGEST_CUE = 20
_NAMED_FOR_RIVERS = {"SN", "PY", "UY", "GM"}
_WATERS = "river|basin|valley|catchment|watershed|delta|estuary|creek|bayou|reservoir|lake|floodplain"
_RANKS = "city|town|village|county|district|province|prefecture|state|governorate|municipality|region|metropoli\\w+"
_LANDFORMS = "area|island|bay|coast|plain|mountain|peninsula|harbou?r|volcano|earthquake|tsunami|flood|landslide"
_WATER_AFTER = re.compile(rf" (?:{_WATERS})s?\b", re.IGNORECASE)
_WATER_BEFORE = re.compile(r"\b(?:[Rr]ivers?|Lake|Rio) $")
_FEATURE_AFTER = re.compile(rf" (?:{_WATERS}|{_RANKS}|{_LANDFORMS}|autonomous|urban)s?\b", re.IGNORECASE)
_PLACE_BEFORE = re.compile(
    rf"\b(?:in|near|at|over|across|around|throughout|hit|struck|downtown|greater|central|(?:north|south|east|west)\w*"
    rf"|(?:{_RANKS}|{_LANDFORMS}|case|study|part|north|south|east|west)s?(?: of|,))[ -]$",
    re.IGNORECASE,
)
_LAND_AFTER = re.compile(r" (?:Alps|Andes|Pyrenees|Amazon|Himalayas?|Carpathians|Prairies|Arctic|[Cc]oast|[Cc]ity)\b")
_HOLDER_AFTER = re.compile(r"(?:,| \() ?[A-Z]")
_NAME_GOES_ON = re.compile(r"[ -][A-Z]")
_FIRST_SYLLABLE = re.compile(r"\b[A-Z][a-z]?-$")
"""I-Lan County is not Lan County."""
_AUTHOR = re.compile(
    r"(?:(?: and| &|,) [A-Z][\w-]+)?(?:,? et al\b|(?:'s)? [(\[](?:1[89]|20)\d\d[a-z]?[)\],;]|, (?:19|20)\d\d[a-z]?[;)])"
)
_BODIES = (
    "Survey|Service|Agency|Administration|Department|Cent(?:er|re)|Institut\\w+|University|College|Corps|Bureau|Ministry"
    "|Office|Society|Foundation|Laboratory|Commission|Council|Observatory|Association|Academy|Authority|Organi[sz]ation"
    "|Union|Press|Journal|Ltd|Inc|Army|Navy|EPA|NOAA|NASA|USDA|NRCS|SCS"
)
_BODY_AFTER = re.compile(rf"\.?(?:['’]s)?(?: [A-Z][\w-]+){{0,4}} (?:{_BODIES})\b")
_BODY_BEFORE = re.compile(rf"\b(?:{_BODIES})(?: (?:of|for|at)(?: the)?(?: [A-Z]\w+){{0,3}}(?: of)?|,)? \(?$")
_METHOD_AFTER = re.compile(
    r"(?:-\w+)? (?:model|method|equation|formula|index|test|algorithm|distribution|scheme|code|language)\b|\.? ?\$|\d",
    re.IGNORECASE,
)


@cache
def _tables() -> tuple[PhraseFinder[PlaceName], dict[str, PlaceName]]:
    """Every name, and those that mean something else as a river's."""
    names: dict[str, PlaceName] = {}
    rivers: dict[str, PlaceName] = {}
    for line in TABLE.read_text("utf-8").splitlines():
        kind, ids, spellings = line.split("\t")
        meaning = PlaceName(cast(Kind, kind), tuple(ids.split(",")))
        (rivers if kind == "river" else names).update(dict.fromkeys(spellings.split("|"), meaning))
    return word_finder((rivers | names).items()), rivers


def place_names(paper: Paper) -> Iterator[Hit[PlaceName]]:
    finder, rivers = _tables()
    for hit in paper.find(finder):
        before, after = paper.before(hit), paper.after(hit)
        name = paper.texts[hit.sentence][hit.start : hit.end]
        if _WATER_AFTER.match(after) or (before.endswith(" ") and _WATER_BEFORE.search(before[-_LONGEST_CUE:])):
            meaning = rivers.get(name) or _as_water(hit.meaning)
        elif hit.meaning.kind == "river" or not _reads_as_place(hit.meaning.kind, before, name, after):
            continue
        elif hit.meaning.kind == "hint" and _LAND_AFTER.match(after):
            meaning = hit.meaning._replace(kind="city")
        else:
            meaning = hit.meaning
        if meaning.ids != (NOWHERE,) and not (_BODY_AFTER.match(after) or _BODY_BEFORE.search(before)):
            yield Hit(hit.sentence, hit.start, hit.end, meaning)


def _as_water(name: PlaceName) -> PlaceName:
    """A river that shares a town's or a country's name only hints at the country."""
    if name.kind not in ("city", "town") and name.ids[0] not in _NAMED_FOR_RIVERS:
        return name
    return PlaceName("town", tuple(dict.fromkeys(id[:2] for id in name.ids)))


def _reads_as_place(kind: Kind, before: str, name: str, after: str) -> bool:
    located = _PLACE_BEFORE.search(before[-_LONGEST_CUE:])
    if kind != "region" and _FIRST_SYLLABLE.search(before[-_LONGEST_CUE:]):
        return False
    if not located and (_METHOD_AFTER.match(after) or (kind != "hint" and _AUTHOR.match(after))):
        return False
    if kind in ("region", "hint") or _FEATURE_AFTER.match(after) or _FEATURE_AFTER.search(name):
        return True
    if located:
        return not _AUTHOR.match(after) and (kind == "city" or not _NAME_GOES_ON.match(after))
    return kind == "city" and bool(_HOLDER_AFTER.match(after) or before.endswith((" of ", " for ", " and ", ", ")))
