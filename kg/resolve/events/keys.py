"""The keys by which claims find each other.

A report offers keys for all that is known of it, but seeks only those that it needs: one with a day seeks that
day, a follow-up the weeks or years before it, and only one without any date seeks a place's whole history. Two
claims are neighbours when one seeks what the other offers. Claims that merely offer the same key are not, which
keeps neighbourhoods small.
"""

from collections.abc import Iterator
from datetime import date

from extractors.places.gazetteer import CHINA, country_of, with_holders
from kg.resolve.events.days import day_name, year_of
from kg.resolve.events.names import region_called
from kg.resolve.events.places import CITY, COUNTY, depth, region_of, wide_areas
from kg.resolve.events.reports import Report
from kg.resolve.events.timing import ANNIVERSARY_DAYS, DAY_NAME_DAYS, STORM_MEMORY
from kg.resolve.events.traits import KIN, TRAITS

ALWAYS = "always"
_KIN_DAYS = 2
"""How far back a report looks for others that were classed under a neighbouring hazard."""
_FOLLOW_UP_DAYS, _RETROSPECT_DAYS = 180, 900
"""How far back a follow-up looks in its own town; a trial or a rebuilding looks further."""


def key(*parts: object) -> str:
    return " ".join(map(str, parts))


def offered_keys(report: Report) -> set[str]:
    hazard = report.claim.hazard
    keys = {key("disaster", report.disaster.first)} if report.disaster else set()
    if keys and hazard == "epidemic":
        return keys
    days = {day for day in (report.published, report.onset) if day}
    years = set(map(year_of, days))
    keys.update(_name_keys(report))
    marks = [*_marks(report), *(key(hazard, id) for id in _towns(report)), *_storm_marks(report)]
    for area in _all_areas(report):
        keys.update(key(hazard, area, _spell(hazard, day)) for day in days)
        keys.update(key(hazard, area, year) for year in years)
        marks += [key(hazard, area, name) for name in report.day_names]
        if report.onset:
            keys.add(key(hazard, area, "on", report.onset))
            marks.append(key(hazard, area, day_name(report.onset)))
    keys.update(key(mark, era) for mark in marks for era in (ALWAYS, *years))
    return keys if days else keys | _undated_keys(report)


def sought_keys(report: Report) -> set[str]:
    hazard, day, wording = report.claim.hazard, report.when, report.wording
    if report.disaster:
        return {key("disaster", report.disaster.first), *(() if hazard == "epidemic" else _same_day_keys(report))}
    keys = set(_name_keys(report))
    if not day:
        return keys | _undated_keys(report) | {key(mark, ALWAYS) for mark in _rare_marks(report)}
    if report.storm:
        return keys | _in_years_before(day, STORM_MEMORY, _storm_marks(report))
    keys.update(_same_day_keys(report))
    keys.update(_in_years_before(day, DAY_NAME_DAYS, _day_name_marks(report)))
    if TRAITS[hazard].lasting or wording.follow_up or not report.onset:
        for kin in KIN[hazard]:
            back = TRAITS[kin].silence if kin == hazard else _KIN_DAYS
            keys.update(key(kin, area, _spell(kin, at)) for area in _areas(report) for at in (day - back, day, day + 1))
    if wording.anniversary:
        near = range(max(day - ANNIVERSARY_DAYS, 1), min(day + ANNIVERSARY_DAYS, date.max.toordinal()) + 1)
        keys.update(key(hazard, area, day_name(each), ALWAYS) for area in _areas(report) for each in near)
    if wording.follow_up and not report.onset and not TRAITS[hazard].lasting:
        towns = [key(hazard, id) for id in report.places if depth(id) >= CITY]
        if wording.retrospect:
            keys.update(_in_years_before(day, _RETROSPECT_DAYS, [*towns, *_marks(report)]))
        else:
            keys.update(_in_years_before(day, _FOLLOW_UP_DAYS, towns))
    return keys


def _in_years_before(day: int, reach: int, marks: list[str]) -> set[str]:
    return {key(mark, year) for mark in marks for year in range(year_of(max(day - reach, 1)), year_of(day) + 1)}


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
    areas = {country_of(id) if whole_country else region_of(id) for id in report.places} or {CHINA}
    return areas | report.wording.airlines


def _all_areas(report: Report) -> set[str]:
    return ({area.id for area in wide_areas(report.places)} or {CHINA}) | report.wording.airlines


def _towns(report: Report) -> set[str]:
    return {id for id in with_holders(report.places) if depth(id) >= CITY}


def _undated_keys(report: Report) -> set[str]:
    return {key(report.claim.hazard, area, "undated") for area in _areas(report)}


def _name_keys(report: Report) -> Iterator[str]:
    if report.claim.hazard != "volcano":  # A volcano's name is that of a place, not of one eruption.
        yield from (key("name", name) for name in report.names)


def _storm_marks(report: Report) -> list[str]:
    return [key("storm", report.storm)] if report.storm else []


def _day_name_marks(report: Report) -> list[str]:
    hazards = KIN[report.claim.hazard]
    return [key(hazard, area, name) for hazard in hazards for area in _areas(report) for name in report.day_names]


def _marks(report: Report) -> list[str]:
    """A mark is a key without its time: a year, or `ALWAYS`."""
    hazard, magnitude = report.claim.hazard, report.claim.occurrence.magnitude
    magnitudes = [key(hazard, area, "magnitude", magnitude) for area in _areas(report) if magnitude]
    return [*magnitudes, *(key(hazard, "at", locality) for locality in report.localities)]


def _rare_marks(report: Report) -> list[str]:
    """Those that can find an occurrence without its date. A state or a city abroad has too many."""
    hazard = report.claim.hazard
    wide = {key(hazard, "at", locality) for locality in report.localities if region_called(locality)}
    exact = [key(hazard, id) for id in report.places if depth(id) >= (CITY if hazard == "earthquake" else COUNTY)]
    return [*_storm_marks(report), *_day_name_marks(report), *exact, *(set(_marks(report)) - wide)]
