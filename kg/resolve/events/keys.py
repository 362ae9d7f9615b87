"""The keys by which claims find each other.

A report offers keys for all that is known of it, but seeks only those that it needs: one with a day seeks that
day, and only one without any date seeks a place's whole history. Two claims are neighbours when one seeks what
the other offers. Claims that merely offer the same key are not, which keeps neighbourhoods small.
"""

from collections.abc import Iterable, Iterator
from datetime import date

from extractors.places.gazetteer import CHINA, lineage
from kg.resolve.events.days import day_name, year_of
from kg.resolve.events.places import depth
from kg.resolve.events.sketch import Report
from kg.resolve.events.timing import ANNIVERSARY_DAYS, STORM_MEMORY
from kg.resolve.events.traits import KIN, TRAITS

ALWAYS = "always"
_KIN_DAYS = 2
"""How far back a report looks for others that were classed under a neighbouring hazard."""


def key(*parts: object) -> str:
    return " ".join(map(str, parts))


def offered_keys(report: Report) -> set[str]:
    hazard = report.claim.hazard
    days = {day for day in (report.published, report.onset) if day}
    keys = set(_timeless_keys(report))
    keys.update(key(hazard, id, ALWAYS) for id in _exact_places(report))
    for area in _all_areas(report):
        keys.update(key(hazard, area, _spell(hazard, day)) for day in days)
        keys.update(key(hazard, area, year_of(day)) for day in days)
        if report.onset:
            keys.update((key(hazard, area, "on", report.onset), key(hazard, area, day_name(report.onset))))
    if report.storm:
        keys.update(key("storm", report.storm, year_of(day)) for day in days)
    if not days:
        keys.update(_undated_keys(report))
    return keys


def sought_keys(report: Report) -> set[str]:
    hazard, day, wording = report.claim.hazard, report.when, report.wording
    if report.disaster:
        return {key("disaster", report.disaster.first), *_same_day_keys(report)}
    if not day:
        exact = [id for id in report.places if depth(id) == 3 or (depth(id) == 2 and hazard == "earthquake")]
        return {*_timeless_keys(report), *_undated_keys(report), *(key(hazard, id, ALWAYS) for id in exact)}
    keys = set(_name_keys(report))
    if report.storm:
        return keys | {
            key("storm", report.storm, year) for year in range(year_of(max(day - STORM_MEMORY, 1)), year_of(day) + 1)
        }
    keys.update(_same_day_keys(report))
    if TRAITS[hazard].lasting or wording.follow_up or not report.onset:
        for kin in KIN[hazard]:
            back = TRAITS[kin].silence if kin == hazard else _KIN_DAYS
            keys.update(key(kin, area, _spell(kin, at)) for area in _areas(report) for at in (day - back, day, day + 1))
    if wording.anniversary:
        near = range(max(day - ANNIVERSARY_DAYS, 1), min(day + ANNIVERSARY_DAYS, date.max.toordinal()) + 1)
        keys.update(key(hazard, area, day_name(each)) for area in _areas(report) for each in near)
    if wording.follow_up and not report.onset and not TRAITS[hazard].lasting:
        keys.update(key(hazard, id, ALWAYS) for id in report.places if depth(id) >= 2)
        if wording.retrospect:
            keys.update(_timeless_keys(report))
    return keys


def _same_day_keys(report: Report) -> Iterator[str]:
    for kin in KIN[report.claim.hazard] if report.onset else ():
        for area in _areas(report):
            yield from (key(kin, area, "on", (report.onset or 0) + shift) for shift in (-1, 0, 1))


def _spell(hazard: str, day: int) -> str:
    """Time is cut into spells as long as the hazard's silence."""
    return f"spell {day // TRAITS[hazard].silence}"


def _areas(report: Report) -> set[str]:
    """Where it looks: in its provinces, or else its countries. Most reports that name no place are Chinese."""
    whole_country = report.wording.felt or report.claim.hazard == "epidemic"
    return {lineage(id)[: 1 if whole_country else 2][-1].id for id in report.places} or {CHINA}


def _all_areas(report: Report) -> set[str]:
    return {above.id for id in report.places for above in lineage(id)[:2]} or {CHINA}


def _exact_places(report: Report) -> set[str]:
    return {above.id for id in report.places for above in lineage(id) if depth(above.id) >= 2}


def _undated_keys(report: Report) -> Iterable[str]:
    return (key(report.claim.hazard, area, "undated") for area in _areas(report))


def _name_keys(report: Report) -> Iterator[str]:
    if report.claim.hazard != "volcano":  # A volcano's name is that of a place, not of one eruption.
        yield from (key("name", name) for name in report.names)
    for kin in KIN[report.claim.hazard]:
        yield from (key(kin, area, name) for name in report.day_names for area in _areas(report))


def _timeless_keys(report: Report) -> Iterator[str]:
    """Marks that are rare enough to find an occurrence without its date."""
    yield from _name_keys(report)
    hazard = report.claim.hazard
    if report.disaster:
        yield key("disaster", report.disaster.first)
    if report.storm:
        yield key("storm", report.storm, ALWAYS)
    yield from (key(hazard, "at", locality) for locality in report.localities)
    if magnitude := report.claim.occurrence.magnitude:
        yield from (key(hazard, area, "magnitude", magnitude) for area in _areas(report))
