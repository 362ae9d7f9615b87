"""The evidence of place that two sketches are of one occurrence, in rough log odds."""

import math
from collections import Counter

from extractors.places.gazetteer import CHINA, common_place, distance_km, most_exact
from kg.resolve.events.names import region_called, share_a_name
from kg.resolve.events.places import CITY, COUNTY, depth, nested, region_votes, zone_of
from kg.resolve.events.sketch import NEVER, Sketch
from kg.resolve.events.traits import OFTEN_ATTACKED, VAST_COUNTRIES

GREAT_QUAKE = 7.0

_NESTED = (-1.5, 0.5, 2.0, 3.5)
"""For Chinese places of which one holds the other, by the depth of the larger."""
_NEIGHBOURING_COUNTRIES_KM = 1500
_STORM_KM = 5000
_ONE_QUAKE_KM, _GREAT_QUAKE_KM = 60, 300
_SAME_ZONE = 0.55
"""How alike two round-ups are that share only a part of China."""


def place_evidence(new: Sketch, known: Sketch, *, named: bool) -> float:
    """`named` says that the two share a proper name."""
    if not (new.places and known.places):
        return (0 if named or new.wording.felt else -2) + _localities(new, known)
    shared = new.countries & known.countries
    if named and new.reported and known.reported and new.storms and shared:
        return 0
    if not shared:
        apart = min(distance_km(one, other) for one in new.countries for other in known.countries)
        if named and new.reported and known.reported:
            return 0 if apart < _STORM_KM or not new.storms else NEVER
        return -3 if apart < _NEIGHBOURING_COUNTRIES_KM or named else NEVER
    if CHINA not in shared:
        crowded = shared <= VAST_COUNTRIES, known.hazard == "attack" and shared <= OFTEN_ATTACKED
        return 1 - sum(crowded) - 2 * (1 - _alike(_regions(new), _regions(known))) + _localities(new, known)
    if new.hazard == known.hazard == "wildfire" and CHINA not in (*new.places, *known.places):
        spots = _spots(new, known)  # Reports of one fire also name the villages of the next county's.
        return spots + _localities(new, known) if spots > 0 else spots
    if new.lasting and known.lasting:
        return _spreads(new, known) + _localities(new, known)
    if new.lasting != known.lasting and not named:
        spread = _regions(new if new.lasting else known)
        if len(spread) > 1 or _spots(new, known) < _NESTED[CITY]:
            return NEVER  # One landslide is not the floods of its whole province.
    return max(_spots(new, known), -2 if named else NEVER) + _localities(new, known)


def _spreads(new: Sketch, known: Sketch) -> float:
    widespread = new.hazard == "epidemic" and new.reported and known.reported and not new.reports[0].flare_up
    zones = _zones(new), _zones(known)
    if CHINA in (*most_exact(new.places), *most_exact(known.places)):
        return 2 * _alike(*zones) - 1.2 if all(zones) and not widespread else 0
    share = _alike(_regions(new), _regions(known))
    if _is_round_up(new) and _is_round_up(known):
        # Round-ups of one rainy season list different provinces each day.
        share = max(share, _SAME_ZONE * _alike(*zones))
    if widespread:
        return share
    if not share:
        return -3
    centres = [{id for report in each.sample for id in report.headlined} for each in (new, known)]
    elsewhere = all(centres) and centres[0].isdisjoint(centres[1])
    local = any(_is_pinpoint(one) and _is_round_up(other) for one, other in ((new, known), (known, new)))
    return min(5 * share - 1.75, 2) - 2.5 * elsewhere - 2 * local


def _zones(sketch: Sketch) -> Counter[str]:
    named = Counter(zone for report in sketch.sample for zone in report.wording.zones)
    return named + Counter(filter(None, map(zone_of, sketch.places.elements())))


def _is_pinpoint(sketch: Sketch) -> bool:
    """Whether it struck one county on a known day, as a flash flood or a breach does."""
    first = sketch.reports[0]
    return bool(first.onset) and [depth(id) for id in first.places] == [COUNTY]


def _is_round_up(sketch: Sketch) -> bool:
    """Whether it spans several provinces, and none is its centre."""
    (_, top), *others = _regions(sketch).most_common(3)
    return bool(others) and top < 2 * others[-1][1] + 1


def _spots(new: Sketch, known: Sketch) -> float:
    """Only the most exact places count, so that a report that names just the province bridges no two counties."""
    return max(_spot(one, other, new, known) for one in most_exact(new.places) for other in most_exact(known.places))


def _spot(one: str, other: str, new: Sketch, known: Sketch) -> float:
    if nested(one, other):
        return _NESTED[min(depth(one), depth(other))]
    if known.hazard == "earthquake":
        great = max(known.magnitudes, default=0) >= GREAT_QUAKE or known.disasters
        return 1 if distance_km(one, other) <= (_GREAT_QUAKE_KM if great else _ONE_QUAKE_KM) else NEVER
    holder = common_place((one, other))
    return -2.5 if holder and holder.level == "city" else NEVER


def _localities(new: Sketch, known: Sketch) -> float:
    if not (new.localities and known.localities):
        return 0
    chinese = CHINA in known.countries
    if known.lasting and not chinese and (share := _alike(new.localities, known.localities)):
        return min(6 * share - 1.5, 2.5)
    if share_a_name(new.localities.keys(), known.localities.keys()):
        return 2.5
    # Chinese reports name roads and villages at will; those from abroad name the state or the city.
    if known.long_in_the_news or all(report.wording.condolence for report in new.sample):
        return -0.5
    comparable = known.lasting or all(any(map(region_called, each.localities)) for each in (new, known))
    return -0.5 if chinese else -2.5 if comparable else -1.5


def _regions(sketch: Sketch) -> Counter[str]:
    votes = region_votes(sketch.places)
    if len(votes) > 1:
        del votes[CHINA]
    return votes


def _alike(some: Counter[str], others: Counter[str]) -> float:
    """The cosine of two tallies. The places most named count most, so an event does not drift along its fringe."""
    dot = sum(count * others[name] for name, count in some.items())
    return dot and dot / math.sqrt(sum(n * n for n in some.values()) * sum(n * n for n in others.values()))
