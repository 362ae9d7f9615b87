"""The evidence of time that two sketches are of one occurrence, in rough log odds."""

import math
from datetime import date

from kg.resolve.events.days import Period, day_name
from kg.resolve.events.sketch import NEVER, Sketch
from kg.resolve.events.traits import TRAITS

STORM_MEMORY = 400
"""For this many days, a storm's name cannot come round again in the same country."""
ANNIVERSARY_DAYS = 3
"""How long before or after the day an anniversary is kept."""

_STORM_DAYS = 40
"""The longest that a storm is news."""
_STORM_APPROACH = 1
_YEAR = 365.25
_DAY_NAME_DAYS = 3 * _YEAR


def time_evidence(new: Sketch, known: Sketch, *, named: bool) -> float:
    """`named` says that the two share a proper name."""
    if not (new.reported and known.reported):
        return _times_unknown(new, known)
    gap = new.reported.gap(known.reported)
    wording = new.reports[0].wording
    if named and new.storms:
        return 2 if gap <= _STORM_DAYS else 0 if gap <= STORM_MEMORY and new.countries & known.countries else NEVER
    if _recalls(new, known, new.reported.first):
        return max(_fading(gap, known), 0) + 4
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


def _fading(gap: int, known: Sketch) -> float:
    silence = TRAITS[known.hazard].silence
    return 2.25 - 3 * math.sqrt(max(gap - 1, 0) / silence) if gap <= silence else NEVER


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
