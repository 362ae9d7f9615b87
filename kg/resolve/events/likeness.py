"""Weighs the evidence that two sketches are of one occurrence.

Here, in `timing` and in `proximity`, a bare number is a weight in rough log odds, and stands beside its condition.
"""

import math

from extractors.places.gazetteer import CHINA
from kg.resolve.events.names import share_a_name
from kg.resolve.events.proximity import GREAT_QUAKE, place_evidence
from kg.resolve.events.sketch import NEVER, Sketch
from kg.resolve.events.timing import time_evidence
from kg.resolve.events.traits import KIN, MAGNITUDE_SPREAD, TRAITS

ENOUGH = 2.25
"""The likeness from which two sketches are taken to be of one occurrence."""

_SAME_NAME = 5.0
_CONDOLENCE_DAYS, _GRAVE_TOLL = 10, 20
_COMMON_TOLL = 2
"""Many accidents kill this many or fewer, so the same figure says nothing."""
_TELLING_TOLL, _GREAT_TOLL = 10, 100
_TOLL_FALL = 1.5
"""A later report of one occurrence seldom gives a toll that is lower by this factor."""
_PADDING_PAIRS = 8
"""A few words in common prove little, so short texts count as longer ones."""
_STOCK_OVERLAP = 0.06
"""The share of their wording that two reports of one hazard have in common by chance."""


def likeness(new: Sketch, known: Sketch) -> float:
    """`new` is the one that would join the other."""
    if new.disasters and known.disasters:
        return 4 * _SAME_NAME if new.disasters == known.disasters else NEVER
    if new.hazard != known.hazard and any(each.disasters and each.lasting for each in (new, known)):
        return NEVER  # A great flood is not the typhoon that brought it.
    names = _names(new, known)
    named = names >= _SAME_NAME
    facts = names + _hazards(new, known) + time_evidence(new, known, named=named)
    if facts > NEVER:
        facts += place_evidence(new, known, named=named) + _magnitudes(new, known) + _sorts(new, known)
    return facts + _tolls(new, known) + _condolence(new, known) + _wording(new, known) if facts > NEVER else NEVER


def _names(new: Sketch, known: Sketch) -> float:
    if new.storms and known.storms:
        return _SAME_NAME if new.storms.keys() & known.storms.keys() else NEVER
    if new.names and known.names:
        return _SAME_NAME if share_a_name(new.names, known.names) else -8
    if _follows_up_its_airline(new, known):
        return _SAME_NAME
    if new.day_names and known.day_names and new.day_names.isdisjoint(known.day_names):
        return -4
    return 0


def _follows_up_its_airline(new: Sketch, known: Sketch) -> bool:
    """The search and the mourning are in other countries than the crash. A new day means a new accident."""
    if known.hazard != "air_accident" or not (new.reported and known.reported):
        return False
    if new.reported.gap(known.reported) > known.silence or (new.onset and known.onset and new.onset != known.onset):
        return False
    ours, theirs = ({name for report in each.sample for name in report.wording.airlines} for each in (new, known))
    return not ours.isdisjoint(theirs)


def _hazards(new: Sketch, known: Sketch) -> float:
    rarity = TRAITS[known.hazard].rarity
    if new.hazard in known.hazards:
        return rarity
    if new.hazard not in KIN[known.hazard]:
        return NEVER
    caused = new.hazard in known.side_hazards or known.hazard in new.side_hazards
    return min(rarity, TRAITS[new.hazard].rarity) - (0.75 if caused else 2) - (new.lasting != known.lasting)


def _magnitudes(new: Sketch, known: Sketch) -> float:
    if new.wording.aftershock:
        return 1
    differences = [abs(one - other) for one in new.magnitudes for other in known.magnitudes]
    difference = min(differences, default=None)
    if difference and difference > MAGNITUDE_SPREAD:
        return -3 if new.onset and new.onset == known.onset else -5
    if _means_the_great_quake(new, known):
        return 3.5
    return 2 if difference == 0 else 0


def _means_the_great_quake(new: Sketch, known: Sketch) -> bool:
    """Undated reports that take "the quake" as known mean the great one that others of their kind tell of."""
    if new.hazard != "earthquake" or new.reported or not known.undated:
        return False
    if min(new.magnitudes, default=GREAT_QUAKE) < GREAT_QUAKE:
        return False
    abroad = not known.reported and CHINA not in known.countries
    return bool(known.disasters) or (abroad and min(known.magnitudes, default=GREAT_QUAKE) >= GREAT_QUAKE)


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
    if later in known.tolls and later > _COMMON_TOLL:
        return 2 if later < _TELLING_TOLL else 3
    if new.lasting or known.lasting:
        return 0
    if later * _TOLL_FALL < earlier:
        return -2 if new.reported and known.reported and new.reported.gap(known.reported) else 0
    lesser = min(earlier, later)
    return 2 if lesser >= _GREAT_TOLL else 1 if lesser >= _TELLING_TOLL else 0


def _condolence(new: Sketch, known: Sketch) -> float:
    """A message of condolence gives few facts, but is sent only for a grave disaster, of which a country has few."""
    if not (new.reported and known.reported) or new.reported.gap(known.reported) > _CONDOLENCE_DAYS:
        return 0
    for one, other in ((new, known), (known, new)):
        if all(report.wording.condolence for report in one.sample) and max(other.tolls, default=0) >= _GRAVE_TOLL:
            return 2
    return 0


def _wording(new: Sketch, known: Sketch) -> float:
    """By the closest two reports."""
    closest = max(
        len(one.pairs & other.pairs)
        / math.sqrt((len(one.pairs) + _PADDING_PAIRS) * (len(other.pairs) + _PADDING_PAIRS))
        for one in new.sample
        for other in known.sample
    )
    formulaic = known.hazard == "flood" and known.reported and CHINA in known.countries
    weight, most = 8 if known.lasting else 14, 1 if formulaic else 6
    return min(weight * (closest - _STOCK_OVERLAP), most)
