"""Weighs the evidence that two sketches are of one occurrence, in rough log odds."""

import math
from collections import Counter
from collections.abc import Set
from datetime import date

from extractors.places.gazetteer import CHINA, common_place, distance_km
from kg.resolve.events.days import Period, day_name
from kg.resolve.events.names import region_called
from kg.resolve.events.places import depth, most_exact, nested, region_votes, zone_of
from kg.resolve.events.sketch import MAGNITUDE_SPREAD, Sketch
from kg.resolve.events.traits import KIN, OFTEN_ATTACKED, TRAITS, VAST_COUNTRIES

NEVER = -math.inf
ENOUGH = 2.5
"""The likeness from which two sketches are taken to be of one occurrence."""

STORM_MEMORY = 400
"""For this many days, a storm's name cannot come round again in the same country."""
_STORM_DAYS, _STORM_KM = 40, 5000
_STORM_APPROACH = 1
ANNIVERSARY_DAYS = 3
"""How long before or after the day an anniversary is kept."""
_YEAR = 365.25
_DAY_NAME_DAYS = 3 * _YEAR
_SAME_NAME = 5.0
_NESTED = (-1.5, 0.5, 2.0, 3.5)
"""For Chinese places of which one holds the other, by the depth of the larger."""
_NEIGHBOURING_COUNTRIES_KM = 1500
_ONE_QUAKE_KM, _GREAT_QUAKE_KM, _GREAT_QUAKE = 60, 300, 7.0
_SAME_ZONE = 0.65
_STOCK_OVERLAP = 0.06
"""The share of their wording that two reports of one hazard have in common by chance."""


def likeness(new: Sketch, known: Sketch) -> float:
    """`new` is the one that would join the other."""
    if new.disasters and known.disasters:
        return 4 * _SAME_NAME if new.disasters == known.disasters else NEVER
    named = _names(new, known)
    facts = named + _hazards(new, known) + _times(new, known, named=named >= _SAME_NAME)
    if facts == NEVER:
        return NEVER
    facts += _places(new, known, named=named >= _SAME_NAME) + _magnitudes(new, known) + _sorts(new, known)
    return NEVER if facts == NEVER else facts + _tolls(new, known) + _wording(new, known)


def _names(new: Sketch, known: Sketch) -> float:
    if new.storms and known.storms:
        return _SAME_NAME if new.storms.keys() & known.storms.keys() else NEVER
    if new.names and known.names:
        return _SAME_NAME if _share_a_name(new.names, known.names) else -8
    if new.day_names and known.day_names and new.day_names.isdisjoint(known.day_names):
        return -4
    return 0


def _recalls(new: Sketch, known: Sketch, published: int) -> bool:
    """Whether it points to the other's day, by a name like "8·12" or by keeping its anniversary."""
    if not known.reported or (new.onset and known.onset and abs(new.onset - known.onset) > 1):
        return False
    if _share_a_day_name(new, known):
        return abs(published - known.reported.first) <= _DAY_NAME_DAYS
    years, days = divmod(published - (known.onset or published) + ANNIVERSARY_DAYS, _YEAR)
    return new.reports[0].wording.anniversary and years > 0 and days <= 2 * ANNIVERSARY_DAYS


def _share_a_day_name(one: Sketch, other: Sketch) -> bool:
    return bool(one.day_names & _day_names(other) or other.day_names & _day_names(one))


def _day_names(sketch: Sketch) -> set[str]:
    return sketch.day_names | set(map(day_name, sketch.onsets))


def _share_a_name(some: Set[str], others: Set[str]) -> bool:
    """A name may have been read with a word before it."""
    return not some.isdisjoint(others) or any(a in b or b in a for a in some for b in others)


def _hazards(new: Sketch, known: Sketch) -> float:
    rarity = TRAITS[known.hazard].rarity
    if new.hazard in known.hazards:
        return rarity
    if new.hazard not in KIN[known.hazard]:
        return NEVER
    caused = new.hazard in known.side_hazards or known.hazard in new.side_hazards
    return min(rarity, TRAITS[new.hazard].rarity) - (0.75 if caused else 2) - (new.lasting != known.lasting)


def _times(new: Sketch, known: Sketch, *, named: bool) -> float:
    if not (new.reported and known.reported):
        return _times_unknown(new, known)
    gap = new.reported.gap(known.reported)
    wording = new.reports[0].wording
    if named and new.storms:
        return 2 if gap <= _STORM_DAYS else 0 if gap <= STORM_MEMORY and new.countries & known.countries else NEVER
    if _recalls(new, known, new.reported.first):
        return max(_fading(gap, known), 0) + 3
    another = (known if known.reported.first > new.reported.first else new).reports[0].wording.another
    if new.lasting and known.lasting:
        return _times_of_spells(new, known, new.reported, known.reported)
    if new.onset and known.onset and abs(new.onset - known.onset) <= 1:
        return 3 if new.onset == known.onset else 1
    if known.onset and new.reported.last < known.onset - 1:
        return NEVER
    late = new.onset is not None and new.onset > known.reported.first + 1
    if late or (new.onset and known.onset):
        # A follow-up is often dated by its search or its trial. Any other report with a day of its own is news.
        if not (named or wording.follow_up) or another:
            return NEVER
        return max(_fading(gap, known), -1 if named else NEVER) - 2
    if new.onset and new.onset < known.reported.first:
        gap = known.reported.first - new.onset
    lingering = -1 if named else -1.5 if wording.retrospect else -3 if wording.follow_up else NEVER
    return max(_fading(gap, known), lingering) + (0.75 if wording.follow_up else -0.25) - 2 * another


def _times_of_spells(new: Sketch, known: Sketch, these: Period, those: Period) -> float:
    gap = these.gap(those)
    for storm, other, start, rain in ((known, new, those.first, these), (new, known, these.first, those)):
        # Rain that fell before a storm came, or in which no report sees a storm, is not the storm's.
        blames_storm = "cyclone" in other.side_hazards or "cyclone" in other.hazards
        if storm.hazard == "cyclone" and storm.storms and (rain.first < start - _STORM_APPROACH or not blames_storm):
            return NEVER
    if new.onset and new.onset == known.onset:
        return max(2.5 - gap / 30, 1)
    # Each downpour of a rainy season has its own day; a tornado or a fire with its own day is another one.
    later, ended = (known, these.last) if those.first > these.first else (new, those.last)
    afresh = (later.onset or 0) > ended and later.hazard not in ("flood", "cyclone", "epidemic")
    return _fading(gap, known) - 3 * afresh - later.reports[0].wording.another / 2


def _fading(gap: int, known: Sketch) -> float:
    silence = TRAITS[known.hazard].silence
    return 2.25 - 3 * math.sqrt(max(gap - 1, 0) / silence) if gap <= silence else NEVER


def _times_unknown(new: Sketch, known: Sketch) -> float:
    """Without a publication date, "5月12日" still places a report in the year."""
    if known.year and (years := new.reports[0].wording.years) and max(years) < known.year:
        return -4
    if _share_a_day_name(new, known):
        return 2.5
    day = new.reports[0].wording.day_of_year
    if known.reported:
        others = [date.fromordinal(report.when).timetuple().tm_yday for report in known.sample if report.when]
    else:
        others = [other for report in known.sample if (other := report.wording.day_of_year)]
    if not (day and others):
        return -2.5 if known.reported else -1.5
    gap = min(min(abs(day - other), 366 - abs(day - other)) for other in others)
    return max(_fading(gap, known) - (2 if known.reported else 1), -3.5)


def _places(new: Sketch, known: Sketch, *, named: bool) -> float:
    if not (new.places and known.places):
        return (0 if named or new.reports[0].wording.felt else -2) + _localities(new, known)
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
    if new.lasting and known.lasting:
        return _spreads(new, known) + _localities(new, known)
    if new.lasting != known.lasting and not named:
        spread = _regions(new if new.lasting else known)
        if len(spread) > 1 or _spots(new, known) < _NESTED[2]:
            return NEVER  # One landslide is not the floods of its whole province.
    return max(_spots(new, known), -2 if named else NEVER) + _localities(new, known)


def _regions(sketch: Sketch) -> Counter[str]:
    votes = region_votes(sketch.places)
    if len(votes) > 1:
        del votes[CHINA]
    return votes


def _alike(some: Counter[str], others: Counter[str]) -> float:
    """The cosine of two tallies. The places most named count most, so an event does not drift along its fringe."""
    dot = sum(count * others[name] for name, count in some.items())
    return dot and dot / math.sqrt(sum(n * n for n in some.values()) * sum(n * n for n in others.values()))


def _spreads(new: Sketch, known: Sketch) -> float:
    if CHINA in (*most_exact(new.places), *most_exact(known.places)):
        return 0
    if new.hazard == "wildfire":
        return _spots(new, known)
    share = _alike(_regions(new), _regions(known))
    if _is_round_up(new) and _is_round_up(known):
        # Round-ups of one rainy season list different provinces each day.
        zones = [Counter(filter(None, map(zone_of, each.places.elements()))) for each in (new, known)]
        share = max(share, _SAME_ZONE * _alike(*zones))
    if new.hazard == "epidemic" and new.reported and known.reported:
        return share
    return min(5 * share - 1.75, 2) if share else -3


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
        great = max(known.magnitudes, default=0) >= _GREAT_QUAKE or known.disasters
        return 1 if distance_km(one, other) <= (_GREAT_QUAKE_KM if great else _ONE_QUAKE_KM) else NEVER
    holder = common_place((one, other))
    return -2.5 if holder and holder.level == "city" else NEVER


def _localities(new: Sketch, known: Sketch) -> float:
    if not (new.localities and known.localities):
        return 0
    chinese = CHINA in known.countries
    if known.lasting and not chinese and (share := _alike(new.localities, known.localities)):
        return min(6 * share - 1.5, 2.5)
    if _share_a_name(new.localities.keys(), known.localities.keys()):
        return 2.5
    # Chinese reports name roads and villages at will; those from abroad name the state or the city.
    comparable = known.lasting or all(any(map(region_called, each.localities)) for each in (new, known))
    return -0.5 if chinese else -2.5 if comparable else -1.5


def _magnitudes(new: Sketch, known: Sketch) -> float:
    if new.reports[0].wording.aftershock:
        return 1
    differences = [abs(one - other) for one in new.magnitudes for other in known.magnitudes]
    difference = min(differences, default=None)
    if difference and difference > MAGNITUDE_SPREAD:
        return -2 if new.onset and new.onset == known.onset else -5
    if _means_the_great_quake(new, known):
        return 3.5
    return 2 if difference == 0 else 0


def _means_the_great_quake(new: Sketch, known: Sketch) -> bool:
    """Undated reports that take "the quake" as known mean the great one that others of their kind tell of."""
    if new.hazard != "earthquake" or new.reported or not known.undated:
        return False
    if min(new.magnitudes, default=_GREAT_QUAKE) < _GREAT_QUAKE:
        return False
    abroad = not known.reported and CHINA not in known.countries
    return bool(known.disasters) or (abroad and min(known.magnitudes, default=_GREAT_QUAKE) >= _GREAT_QUAKE)


def _sorts(new: Sketch, known: Sketch) -> float:
    decisive = new.hazard in ("epidemic", "extreme_temperature", "cyclone")
    if new.hazard != known.hazard or not (new.sorts and known.sorts):
        return 0
    if max(known.sorts[sort] for sort in new.sorts) * 2 > max(known.sorts.values()):
        return 2 if new.hazard == "epidemic" else 0.5
    return NEVER if decisive else -3


def _tolls(new: Sketch, known: Sketch) -> float:
    if not (new.tolls and known.tolls):
        return 0
    earlier, later = max(known.tolls), max(new.tolls)
    if later in known.tolls and later > 2:
        return 2 if later < 10 else 3
    if new.lasting or known.lasting:
        return 0
    if new.reported and known.reported and new.reported.gap(known.reported) and later * 1.5 < earlier:
        return -2
    return 1 if min(earlier, later) >= 10 and later * 1.5 >= earlier else 0


def _wording(new: Sketch, known: Sketch) -> float:
    """By the closest two reports. A few words in common prove little, so short texts count as longer ones."""
    closest = max(
        len(one.pairs & other.pairs) / math.sqrt((len(one.pairs) + 8) * (len(other.pairs) + 8))
        for one in new.sample
        for other in known.sample
    )
    return min((closest - _STOCK_OVERLAP) * (8 if known.lasting else 14), 6)
