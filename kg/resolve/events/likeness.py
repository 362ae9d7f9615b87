"""Weighs the evidence that two sketches are of one occurrence, in rough log odds."""

import math
from datetime import date

from extractors.places.gazetteer import CHINA, common_place, distance_km
from kg.resolve.events.days import Period
from kg.resolve.events.places import depth, most_exact, nested, region_votes
from kg.resolve.events.sketch import MAGNITUDE_SPREAD, Sketch
from kg.resolve.events.traits import KIN, TRAITS, VAST_COUNTRIES

NEVER = -math.inf
ENOUGH = 2.5
"""The likeness from which two sketches are taken to be of one occurrence."""

STORM_DAYS = 75
"""A storm's name comes round again after a year at the soonest, in another basin."""
_SAME_NAME = 5.0
_NESTED = (-1.5, 0.5, 2.0, 3.5)
"""For Chinese places of which one holds the other, by the depth of the larger."""
_NEIGHBOURING_COUNTRIES_KM = 1500
_ONE_QUAKE_KM, _GREAT_QUAKE_KM, _GREAT_QUAKE = 60, 300, 7.0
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
        return _SAME_NAME if _share_a_name(new.names, known.names) else -4
    if new.day_names and known.day_names and new.day_names.isdisjoint(known.day_names):
        return -4
    # Many things happen on one day, so such a name settles the time and no more.
    return 3 if new.day_names & _day_names(known) or known.day_names & _day_names(new) else 0


def _day_names(sketch: Sketch) -> set[str]:
    return sketch.day_names | {f"{day.month}·{day.day}" for day in map(date.fromordinal, sketch.onsets)}


def _share_a_name(some: set[str], others: set[str]) -> bool:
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
        return 2 if gap <= STORM_DAYS else 0 if wording.retrospect and gap <= 2 * 365 else NEVER
    if new.lasting and known.lasting:
        if new.onset and new.onset == known.onset:
            return max(2.5 - gap / 30, 1)
        return max(_fading(gap, known), -2 if named and new.hazard != "volcano" else NEVER) - wording.another
    if new.onset and known.onset and abs(new.onset - known.onset) <= 1:
        return 3 if new.onset == known.onset else 1
    if known.onset and new.reported.last < known.onset - 1:
        return NEVER
    late = new.onset is not None and new.onset > known.reported.first + 1
    if late or (new.onset and known.onset):
        # A follow-up is often dated by its search or its trial. Any other report with a day of its own is news.
        if not (named or wording.follow_up) or wording.another:
            return NEVER
        return max(_fading(gap, known), -1 if named else NEVER) - 2
    if new.onset and new.onset < known.reported.first:
        gap = known.reported.first - new.onset
    lingering = -1 if named else -2 if wording.retrospect else -3 if wording.follow_up else NEVER
    return max(_fading(gap, known), lingering) + (0.75 if wording.follow_up else -0.25) - 2 * wording.another


def _fading(gap: int, known: Sketch) -> float:
    silence = TRAITS[known.hazard].silence
    return 2.25 - 3 * math.sqrt(max(gap - 1, 0) / silence) if gap <= silence else NEVER


def _times_unknown(new: Sketch, known: Sketch) -> float:
    """Without a publication date, "5月12日" still places a report in the year."""
    if known.year and (years := new.reports[0].wording.years) and max(years) < known.year:
        return -4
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
    if named and new.reported and known.reported and (new.storms or not shared):
        return 0
    if not shared:
        apart = min(distance_km(one, other) for one in new.countries for other in known.countries)
        return -3 if apart < _NEIGHBOURING_COUNTRIES_KM or named else NEVER
    if CHINA not in shared:
        return (0 if shared <= VAST_COUNTRIES else 1) - 2 * (1 - _share(new, known)) + _localities(new, known)
    if new.lasting and known.lasting:
        return _spreads(new, known) + _localities(new, known)
    return max(_spots(new, known), -2 if named else NEVER) + _localities(new, known)


def _share(new: Sketch, known: Sketch) -> float:
    """How central the new regions are to the known ones: an event does not drift along its fringe."""
    votes = region_votes(known.places)
    if len(votes) > 1:
        votes.pop(CHINA, None)
    shares = sorted((votes[region] / max(votes.values()) for region in region_votes(new.places)), reverse=True)
    return (shares[0] + sum(shares) / len(shares)) / 2


def _spreads(new: Sketch, known: Sketch) -> float:
    if CHINA in (*most_exact(new.places), *most_exact(known.places)):
        return 0
    if new.hazard == "wildfire":
        return _spots(new, known)
    share = _share(new, known)
    if new.hazard == "epidemic" and new.reported and known.reported:
        return share
    return 2.5 * share - 0.5 if share else -3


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
    if _share_a_name(new.localities, known.localities):
        return 2.5
    # Chinese reports name roads and villages at will; those from abroad name the state or the city.
    return -0.5 if CHINA in known.countries else -2.5


def _magnitudes(new: Sketch, known: Sketch) -> float:
    if new.reports[0].wording.aftershock:
        return 1
    if not (new.magnitude and known.magnitude):
        return 0
    difference = min(abs(new.magnitude - other) for other in known.magnitudes)
    if difference < 0.05:
        return 2
    return 0 if difference <= MAGNITUDE_SPREAD else -2 if new.onset and new.onset == known.onset else -5


def _sorts(new: Sketch, known: Sketch) -> float:
    decisive = new.hazard in ("epidemic", "extreme_temperature")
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
    if new.reported and known.reported and Period.gap(new.reported, known.reported) and later * 1.5 < earlier:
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
