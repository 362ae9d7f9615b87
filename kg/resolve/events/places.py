"""How the places of several reports relate, and which of them the reports agree on."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from extractors.places.gazetteer import LEVELS, Place, contains, lineage
from kg.resolve.events.traits import TRAITS

PROVINCE, CITY, COUNTY = 1, 2, 3
"""Values of `depth`. A country has 0."""

_SHARE_OF_A_SPREAD = 0.25
"""A lasting disaster lies in each country or province named at least this often, against the one most named."""
_SHARE_OF_A_NEIGHBOUR = 0.4
"""The same for the countries of a quake."""

# By the first digit of a province's code, or by both where its neighbours in the code lie elsewhere.
_ZONES = {"1": "northern", "2": "northeastern", "37": "northern", "41": "northern", "6": "northern"}


def zone_of(id: str) -> str | None:
    """The part of China whose rainy season a division shares."""
    code = id.partition("-")[2]
    return _ZONES.get(code[:2], _ZONES.get(code[0], "southern")) if code else None


def nested(one: str, other: str) -> bool:
    return contains(one, other) or contains(other, one)


def overlap(some: Iterable[str], others: Collection[str]) -> bool:
    return any(nested(one, other) for one in some for other in others)


def depth(id: str) -> int:
    return LEVELS.index(lineage(id)[-1].level)


def wide_areas(ids: Iterable[str]) -> set[Place]:
    """The countries and provinces that they are or lie in."""
    return {above for id in ids for above in lineage(id)[:CITY]}


def region_of(id: str) -> str:
    """The province, or else the country."""
    return lineage(id)[:CITY][-1].id


def region_votes(places: Mapping[str, int]) -> Counter[str]:
    votes = Counter[str]()
    for id, count in places.items():
        votes[region_of(id)] += count
    return votes


def agreed_places(reported: Sequence[Collection[str]], hazard: str) -> tuple[str, ...]:
    """From each report's places. Goes down from the countries while the reports agree."""
    lasting = TRAITS[hazard].lasting
    votes = Counter(above for ids in reported for above in {each for id in ids for each in lineage(id)})

    def descend(id: str | None, level: int) -> list[str]:
        inside = {place.id: count for place, count in votes.items() if place.parent == id}
        top = max(inside.values(), default=0)
        across_borders = not id and hazard in ("earthquake", "tsunami")
        share = _SHARE_OF_A_SPREAD if lasting else _SHARE_OF_A_NEIGHBOUR if across_borders else 1
        leaders = [child for child, count in inside.items() if count >= top * share]
        if id and level >= CITY:
            needed = votes[lineage(id)[-1]] if lasting else sum(inside.values())
            leaders = [child for child in leaders if inside[child] * 2 > needed]
        found = [exact for child in leaders for exact in descend(child, level + 1)]
        return found or ([id] if id else [])

    return tuple(sorted(descend(None, 0)))
