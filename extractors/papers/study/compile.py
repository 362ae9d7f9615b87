"""Compiles names.tsv from the data of other packages and from supplement/: `python -m extractors.papers.study.compile`.

Each line of the table is a kind of name, the ids of the places that it may mean, and the names. README.md credits the
sources.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from extractors.papers.study.paper import plain
from extractors.papers.study.place_names import NOWHERE, TABLE, Kind
from extractors.places.compile import NAMESAKE_RATIO, RANKS, country_of_city, country_records, geonames
from extractors.places.gazetteer import CHINA, Place, all_places

SUPPLEMENT = Path(__file__).with_name("supplement")
CITY_POPULATION = 300_000
TOWN_POPULATION = 40_000
SHORTEST_NAME = 4
# Languages and continents more often than countries.
NOT_DEMONYMS = {"American", "English", "Antarctic", "Antarctican", "Central African", "Georgian", "Dominican"}
# Also ordinary words, or parts of other names.
DOUBTFUL_COUNTRIES = {"Jersey", "Reunion", "Chad", "Jordan", "Washington", "Montserrat"}

Entry = tuple[str, Kind, tuple[str, ...]]


def supplement(name: str) -> list[str]:
    return [line for line in (SUPPLEMENT / name).read_text("utf-8").splitlines() if not line.startswith("#")]


def listed(file: str, kind: Kind) -> Iterator[Entry]:
    for ids, names in (line.split(" ", 1) for line in supplement(file)):
        yield from ((name, kind, tuple(ids.split(","))) for name in names.split("|"))


def country_facts() -> dict[str, Any]:
    return {code: row for row in country_records() if (code := row.get("ISO", {}).get("alpha2")) in all_places()}


def countries_and_states() -> Iterator[Entry]:
    countries = [(n, p.id) for p in all_places().values() if not p.parent for n in (p.name_en, *p.aliases_en)]
    states = [(state["name"], "US") for state in geonames("us_states").values()]
    for name, id in countries + states:
        yield name, "city" if plain(name) in DOUBTFUL_COUNTRIES else "region", (id,)


def chinese_divisions() -> Iterator[Entry]:
    kinds: dict[str, Kind] = {"province": "region", "city": "city", "county": "town"}
    for level, kind in kinds.items():
        namesakes = defaultdict(list)
        for place in all_places().values():
            for name in spellings(place) if place.level == level else ():
                namesakes[name].append(place.id)
        for name, ids in namesakes.items():
            # Of several namesakes none is the default: the name then says only that the place is in China.
            yield name, "city" if name.endswith(tuple(RANKS.values())) else kind, (CHINA, *ids) if ids[1:] else (*ids,)


def spellings(place: Place) -> set[str]:
    """With its rank, a county is told from a city of the same name."""
    names = {form for name in (place.name_en, *place.aliases_en) for form in (name, name.replace("'", ""))}
    rank = RANKS.get(place.name[-1], "") if place.level == "county" else ""
    return names | {name.removesuffix(rank) + rank for name in names}


def demonyms() -> Iterator[Entry]:
    largest_first = sorted(country_facts().items(), key=lambda item: -(item[1].get("population") or 0))
    for code, row in largest_first:
        if (name := row.get("demonym")) and name not in NOT_DEMONYMS:
            yield name, "hint", (code,)


def settlements() -> Iterator[Entry]:
    """Cities, and provinces and counties, which count as towns."""
    sizes: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for city in geonames("cities15000").values():
        code = country_of_city(city)
        by_country = sizes[plain(city["name"])]
        by_country[code] = max(by_country[code], city["population"])
    areas = [(name, code) for code, row in country_facts().items() for name in row.get("provinces") or ()]
    areas += [(county["name"], "US") for county in geonames("us_counties") if county["name"].endswith("County")]
    for name, code in areas:
        by_country = sizes[plain(name)]
        by_country[code] = max(by_country[code], TOWN_POPULATION)

    for name, by_country in sizes.items():
        ranked = sorted(((size, code) for code, size in by_country.items() if code in all_places()), reverse=True)
        if ranked and ranked[0][0] >= TOWN_POPULATION and re.fullmatch(r"[A-Z][a-z]+( [A-Za-z]+){0,2}", name):
            (largest, _), *others = ranked
            owned = all(largest >= NAMESAKE_RATIO * size for size, _ in others)
            codes = tuple(code for _, code in ranked)
            yield (
                name,
                "city" if owned and largest >= CITY_POPULATION else "town",
                codes if owned else (NOWHERE, *codes),
            )


def main() -> None:
    ordinary = {word for line in supplement("ordinary.txt") for word in line.split()}
    chosen = [*listed("regions.txt", "region"), *countries_and_states(), *listed("hints.txt", "hint")]
    plurals = ((re.sub("^(Hurricane|Typhoon|Cyclone) ", r"\1s ", name), kind, ids) for name, kind, ids in chosen)
    chosen += list(plurals)
    gathered = [*chinese_divisions(), *demonyms(), *settlements()]
    usable = [entry for entry in gathered if len(entry[0]) >= SHORTEST_NAME and entry[0] not in ordinary]
    regions = {name: ids for name, kind, ids in chosen if kind == "region"}
    # `Western Australia`, as a town, would hide `Australia`.
    usable = [(name, kind, ids) for name, kind, ids in usable if ids not in map(regions.get, name.split())]
    meanings: dict[str, tuple[Kind, tuple[str, ...]]] = {}
    for name, kind, ids in [*chosen, *usable]:
        meanings.setdefault(plain(name).strip(), (kind, ids))

    lines = defaultdict(list)
    for name, (kind, ids) in meanings.items():
        lines[kind, ids].append(name)
    for name, kind, ids in listed("rivers.txt", "river"):
        lines[kind, ids].append(plain(name))
    rows = (f"{kind}\t{','.join(ids)}\t{'|'.join(sorted(names))}\n" for (kind, ids), names in lines.items())
    TABLE.write_text("".join(sorted(rows)), "utf-8")


if __name__ == "__main__":
    main()
