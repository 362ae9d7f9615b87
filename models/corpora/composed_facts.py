"""Short reports put together from the sentences of `models/labels/composed_facts.toml`.

Collected news has few alerts this short, and too few of the traps: a dateline, a route, last year's toll.
"""

import random
import tomllib
from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from functools import cache
from pathlib import Path
from typing import Any

from extractors.places.gazetteer import CHINA, Place, all_places, lineage
from extractors.places.names import stem
from extractors.places.spots import landmarks
from models.corpora.facts import FactReport, Facts

REPORTS = 1400

_PARTS = Path(__file__).parents[1] / "labels" / "composed_facts.toml"
_FIRST_DAY = date(2005, 1, 1)
_TOLLS = ("dead", "injured", "missing")


def composed_reports(seed: int) -> Iterator[FactReport]:
    """Each has an opening, and may have a toll, an aside that changes no fact, and a title."""
    parts = tomllib.loads(_PARTS.read_text("utf-8"))
    chance = random.Random(seed)
    counties = [each for each in all_places().values() if len(lineage(each.id)) == 4 and _is_distinct(each)]
    for n in range(REPORTS):
        opening = parts["openings"][n % len(parts["openings"])]
        hazard = chance.choice(_hazards(opening, parts))
        toll, aside = (
            chance.choice([part for part in parts[kind] if hazard in _hazards(part, parts)])
            if chance.random() < share
            else {"text": ""}
            for kind, share in (("tolls", 0.75), ("asides", 0.5))
        )
        if "dead" in opening:
            toll = {"text": "", "dead": opening["dead"]}
        if "needs" in aside and aside["needs"] not in toll | opening:
            aside = {"text": ""}
        published = _FIRST_DAY + timedelta(days=chance.randrange(7000))
        day = published - timedelta(days=chance.randint(1, 4))
        places = _places(chance, counties, parts["countries"].split())
        numbers = _numbers(chance)
        slots = {"H": chance.choice(parts["names"][hazard].split()), **numbers, **_days(chance, day, published)}
        slots["twin"] = chance.choice(parts["twins"].split())
        slots |= {key: name for key, (name, _) in places.items()}
        scene = places[opening["place"]][1] if "place" in opening else None
        levels = lineage(scene.id) if scene else ()
        labels = Facts(
            hazard=hazard,
            occurred=True,
            date=day if opening.get("dated") else None,
            country=levels[0].id if levels else None,
            place=tuple(level.name for level in levels[1:]) or None,
            **{name: _add(toll[name], numbers) for name in _TOLLS if name in toll},
        )
        title = opening.get("title") or (scene and scene.id != CHINA and chance.random() < 0.3 and "{scene}发生{H}")
        yield FactReport(
            id=f"composed-{n}",
            title=(title + toll.get("title", "")).format(scene=scene and stem(scene.name), **slots) if title else None,
            text="".join(part["text"] for part in (opening, toll, aside)).format(**slots),
            date=published.isoformat(),
            labels=labels,
        )


def _hazards(part: Mapping[str, Any], parts: Mapping[str, Any]) -> list[str]:
    if "hazards" not in part:
        return [hazard for hazard in parts["names"] if hazard != "epidemic"]
    listed: str = parts["groups"].get(part["hazards"], part["hazards"])
    return listed.split()


def _is_distinct(county: Place) -> bool:
    """Districts have the most namesakes."""
    return county.name.endswith(("县", "市")) and len(county.name) == 3


def _places(chance: random.Random, counties: list[Place], countries: list[str]) -> dict[str, tuple[str, Place]]:
    county = chance.choice(counties)
    china, province, city, _ = lineage(county.id)
    neighbour = chance.choice([each for each in _parts_of(city.id) if each != county] or [city])
    in_province = [each for each in _parts_of(province.id) if each != city]
    elsewhere = [lineage(each.id) for each in chance.sample(counties, 30) if lineage(each.id)[1] != province]
    first, second = elsewhere[0], next(levels for levels in elsewhere if levels[1] != elsewhere[0][1])
    forms = (county.name, stem(province.name) + county.name, province.name + city.name + county.name)
    addresses = (*forms, stem(province.name) + stem(county.name), stem(city.name) + county.name)
    named = {"C": city, "P": province, "C2": first[2], "P2": first[1], "C3": second[2], "P3": second[1], "CN": china}
    named |= dict(zip(("N", "N2"), (all_places()[id] for id in chance.sample(countries, 2)), strict=True))
    named |= {"CP": chance.choice(in_province), "CP2": chance.choice(in_province)}
    landmark = chance.choice(sorted(landmarks()))
    return {
        "L": (landmark, all_places()[landmarks()[landmark][0]]),
        "A": (chance.choice(addresses), county),
        "X": (county.name, county),
        "X2": (neighbour.name, neighbour),
        **{key: (stem(each.name) if each.parent else each.name, each) for key, each in named.items()},
    }


@cache
def _parts_of(id: str) -> list[Place]:
    return [each for each in all_places().values() if each.parent == id]


def _numbers(chance: random.Random) -> dict[str, int]:
    """z < y < x < big, and w is any."""
    z, y, x = sorted(chance.sample(range(1, chance.choice((6, 12, 40, 300, 5000, 90_000))), 3))
    return {"z": z, "y": y, "x": x, "w": chance.randint(1, 2 * x), "big": x * chance.choice((2, 5, 30, 400)) + 3}


def _days(chance: random.Random, day: date, published: date) -> Mapping[str, Any]:
    def spelt(each: date) -> str:
        short, full = f"{each.day}日", f"{each.month}月{each.day}日"
        relative = {0: ["今天"], 1: ["昨天", "昨晚"], 2: ["前天"]}.get((published - each).days, [])
        return chance.choice([short, short, f"{each.day}号", full, full, f"{each.year}年{full}", *relative])

    return {
        "D": spelt(day),
        "named": f"{day.month}·{day.day}",
        "today": spelt(published),
        "dateline": f"{published.month}月{published.day}日",
        "soon": f"{(published + timedelta(days=1)).day}日",
        "before": spelt(day - timedelta(days=chance.randint(12, 20))),
        "year": published.year - chance.randint(2, 40),
    }


def _add(terms: str, numbers: Mapping[str, int]) -> int:
    """x+y, or a plain number."""
    return sum(numbers.get(term) or int(term) for term in terms.split("+"))
