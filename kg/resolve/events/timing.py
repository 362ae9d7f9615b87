"""The evidence of time that two sketches are of one occurrence, in rough log odds."""

import math

from extractors.places.gazetteer import CHINA
from kg.resolve.events.days import Period, day_name, day_of_year
from kg.resolve.events.names import cyclones_called
from kg.resolve.events.sketch import NEVER, Sketch
from kg.resolve.events.traits import TRAITS

STORM_MEMORY = 400
"""For this many days, a storm's name cannot come round again in the same country."""
ANNIVERSARY_DAYS = 3
"""How long before or after the day an anniversary is kept."""
DAY_NAME_DAYS = 1100
"""For this long, "8·12" is that of the latest year that had one."""

_STORM_DAYS = 40
"""The longest that a storm is news."""
_STORM_APPROACH = 1
_RAIN_SILENCE, _FIRE_SILENCE = 3, 12
_OFTEN_ABLAZE = frozenset({CHINA, "US"})
"""Where the news tells of single wildfires. Elsewhere it tells of a season's."""
_MOVING = ("flood", "cyclone", "epidemic")
_MONTH, _YEAR, _LEAP_YEAR = 30, 365.25, 366


def time_evidence(new: Sketch, known: Sketch, *, named: bool) -> float:
    """`named` says that the two share a proper name."""
    if not (new.reported and known.reported):
        return _times_unknown(new, known)
    gap = new.reported.gap(known.reported)
    wording = new.wording
    if named and new.storms:
        return 2 if gap <= _STORM_DAYS else 0 if gap <= STORM_MEMORY and new.countries & known.countries else NEVER
    if _recalls(new, known, new.reported.first):
        return max(_fading(gap, known.silence), 0) + 4
    if wording.anniversary and new.day_names and known.onset:
        return NEVER  # It keeps the anniversary of another day.
    another = (known if known.reported.first > new.reported.first else new).wording.another
    if new.lasting and known.lasting:
        return _times_of_spells(new, known, new.reported, known.reported)
    if new.onset and known.onset and abs(new.onset - known.onset) <= 1:
        # Time zones explain a day's difference, but not a day after the first report.
        next_day = new.onset > known.reported.first and not wording.follow_up
        return 3 if new.onset == known.onset else -1 if next_day else 1
    if known.onset and new.reported.last < known.onset - 1:
        return NEVER
    late = new.onset is not None and new.onset > known.reported.first + 1
    if late or (new.onset and known.onset):
        # A follow-up is often dated by its search or its trial. Any other report with a day of its own is news.
        if not (named or wording.follow_up) or another:
            return NEVER
        return max(_fading(gap, known.silence), -1 if named else NEVER) - 2
    if new.onset and new.onset < known.reported.first:
        gap = known.reported.first - new.onset
    lingering = -1 if named else -1.5 if wording.retrospect else -3 if wording.follow_up else NEVER
    return max(_fading(gap, known.silence), lingering) + (0.75 if wording.follow_up else -0.25) - 2 * another


def _times_of_spells(new: Sketch, known: Sketch, these: Period, those: Period) -> float:
    if _precedes_the_storm(new, known) or _precedes_the_storm(known, new):
        return NEVER
    gap = these.gap(those)
    if new.onset and new.onset == known.onset:
        return max(2.5 - gap / _MONTH, 1)
    earlier, later, ended = (new, known, these.last) if those.first > these.first else (known, new, those.last)
    wording, onset = later.wording, later.onset or 0
    if known.hazard == "flood" and CHINA in known.countries and not earlier.long_in_the_news:
        return _times_of_rains(earlier, later, max(these.first, those.first))
    if known.hazard == "wildfire" and known.countries & _OFTEN_ABLAZE and not earlier.long_in_the_news:
        afresh = onset > (earlier.onset or ended - 1) + 1 and not wording.follow_up
        return _fading(gap, _FIRE_SILENCE) - 3 * afresh - wording.another
    # A tornado with its own day is another one; a cold wave reaches a new province each day.
    afresh = onset > ended + (later.hazard == "extreme_temperature") and later.hazard not in _MOVING
    return _fading(gap, known.silence) - 3 * afresh - wording.another / 2


def _times_of_rains(earlier: Sketch, later: Sketch, began: int) -> float:
    """Chinese news tells of every spell of rain. `began` is the day of the later one's first report."""
    # A late report of the relief does not fill the dry days before it.
    ended = max((report.when for report in earlier.reports if report.when and report.when <= began), default=began)
    silence = _RAIN_SILENCE if later.wording.rainfall else TRAITS["flood"].silence
    after_a_dry_day = (later.onset or 0) > ended + 1
    return _fading(began - ended, silence) - after_a_dry_day


def _precedes_the_storm(rain: Sketch, storm: Sketch) -> bool:
    """Rain that fell before a storm came, or in which no report sees a storm, is not the storm's."""
    if not (storm.storm_came and rain.reported):
        return False
    blames_storm = "cyclone" in rain.side_hazards or "cyclone" in rain.hazards
    return rain.reported.first < storm.storm_came - _STORM_APPROACH or (storm.hazard == "cyclone" and not blames_storm)


def _times_unknown(new: Sketch, known: Sketch) -> float:
    """Without a publication date, "5月12日" still places a report in the year."""
    if known.year and (years := new.wording.years) and max(years) < known.year:
        return -4
    if _share_a_day_name(new, known):
        return 2.5
    day = new.wording.day_of_year
    if known.reported:
        others = [day_of_year(report.when) for report in known.sample if report.when]
    else:
        others = [other for report in known.sample if (other := report.wording.day_of_year)]
    gap = min((min(abs(day - other), _LEAP_YEAR - abs(day - other)) for other in others if day), default=None)
    if known.reported and not _is_famous(known):
        # It could be of any year, and a storm's name comes round again, so the days must all but meet.
        return max(_fading(gap, ANNIVERSARY_DAYS) - 2, -5) if gap is not None else -6 if known.storms else -4
    return max(_fading(gap, known.silence) - 1, -3.5) if gap is not None else -1.5


def _is_famous(sketch: Sketch) -> bool:
    storms = (storm for name in sketch.storms for storm in cyclones_called(name))
    return bool(sketch.disasters) or any(storm.year == sketch.year for storm in storms)


def _fading(gap: int, silence: int) -> float:
    """For reports `gap` days apart: strong on the same or the next day, and slightly against at the silence's end."""
    return 2.25 - 3 * math.sqrt(max(gap - 1, 0) / silence) if gap <= silence else NEVER


def _recalls(new: Sketch, known: Sketch, published: int) -> bool:
    """Whether it points to the other's day, by a name like "8·12" or by keeping its anniversary."""
    if not known.reported or (new.onset and known.onset and abs(new.onset - known.onset) > 1):
        return False
    if _share_a_day_name(new, known):
        return abs(published - known.reported.first) <= DAY_NAME_DAYS
    years, days = divmod(published - (known.onset or published) + ANNIVERSARY_DAYS, _YEAR)
    return new.wording.anniversary and years > 0 and days <= 2 * ANNIVERSARY_DAYS


def _share_a_day_name(one: Sketch, other: Sketch) -> bool:
    return bool(_day_names(one) & _day_names(other) & (one.day_names | other.day_names))


def _day_names(sketch: Sketch) -> set[str]:
    """Once its own day is known, another day's name is that of a disaster that some report compared it to."""
    if sketch.onset and not sketch.lasting:
        return {day_name(day) for day in sketch.onsets if abs(day - sketch.onset) <= 1}
    return sketch.day_names | set(map(day_name, sketch.onsets))
