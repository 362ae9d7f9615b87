"""How each hazard behaves in the news: for how long it is reported, how often it happens, what it is mistaken for."""

from typing import NamedTuple


class Traits(NamedTuple):
    silence: int
    """The days without a report after which the next one is probably about another occurrence."""
    rarity: float
    """Evidence, in log odds, that two reports close in time and place are about one occurrence."""
    lasting: bool = False
    """Whether it goes on for days and spreads, so that its reports differ in date and place."""


TRAITS = {
    "flood": Traits(10, 0.25, lasting=True),
    "cyclone": Traits(8, 0.5, lasting=True),
    "storm": Traits(4, -0.5, lasting=True),
    "extreme_temperature": Traits(7, -0.5, lasting=True),
    "drought": Traits(45, 1.0, lasting=True),
    "wildfire": Traits(30, 0.0, lasting=True),
    "epidemic": Traits(60, -1.0, lasting=True),
    "volcano": Traits(30, 0.0, lasting=True),
    "earthquake": Traits(60, 0.0),
    "tsunami": Traits(30, 1.5),
    "landslide": Traits(14, 0.0),
    "fire": Traits(14, -1.5),
    "explosion": Traits(20, -1.0),
    "collapse": Traits(20, -0.5),
    "mine_accident": Traits(20, 0.5),
    "traffic_accident": Traits(10, -1.5),
    "air_accident": Traits(30, -0.5),
    "water_accident": Traits(20, 0.0),
    "poisoning": Traits(14, -0.5),
    "pollution": Traits(45, 0.0),
    "attack": Traits(14, -1.25),
    "stampede": Traits(30, 1.5),
}

FLARE_UP_SILENCE = 14
MAGNITUDE_SPREAD = 0.55
"""How far two agencies may differ on one quake."""

_NEIGHBOURS = """flood:cyclone flood:landslide flood:storm cyclone:landslide cyclone:storm storm:extreme_temperature
earthquake:tsunami tsunami:volcano fire:explosion fire:wildfire fire:traffic_accident explosion:attack
explosion:collapse explosion:pollution explosion:mine_accident collapse:mine_accident collapse:landslide
collapse:traffic_accident landslide:mine_accident pollution:poisoning pollution:traffic_accident
pollution:water_accident"""
_PAIRS = [set(pair.split(":")) for pair in _NEIGHBOURS.split()]
KIN = {hazard: frozenset({hazard}.union(*(pair for pair in _PAIRS if hazard in pair))) for hazard in TRAITS}
"""The hazards, itself included, under which another report of the same occurrence may be classed."""

VAST_COUNTRIES = frozenset({"CN", "US", "IN", "RU", "BR", "ID", "CA", "AU"})
"""Those that often have two disasters of one kind at once."""

OFTEN_ATTACKED = frozenset({"AF", "IQ", "SY", "PK", "SO", "YE", "NG", "IL", "PS", "LB", "UA", "US"})
"""Those where attacks in one week, even in one city, are often separate ones."""

STORM_BORNE = KIN["cyclone"] | {"extreme_temperature"}
"""The hazards whose reports may name a storm."""
