"""A paper's claim in the terms of the news: its English name resolved to a storm, a famous disaster or a place."""

import re
from typing import NamedTuple

from extractors.places.gazetteer import CHINA, divisions_named, lineage, place
from kg.resolve.claims import PaperClaim
from kg.resolve.events.days import Period, period_of, year_of
from kg.resolve.events.keys import ALWAYS, key
from kg.resolve.events.names import Disaster, Region, cyclone_key, cyclones_called, disasters, region_called, spelling
from kg.resolve.events.places import depth, most_exact, overlap, region_of
from kg.resolve.events.traits import KIN, STORM_BORNE, VAST_COUNTRIES

SELDOM = frozenset({"earthquake", "tsunami", "volcano"})
"""Hazards of which a country has at most one in a year that a paper would call "the" one."""
_MONTH = 31


class Study(NamedTuple):
    claim: PaperClaim
    period: Period | None
    places: tuple[str, ...]
    storm: str | None
    disaster: Disaster | None
    region: Region | None
    name: str | None
    """The spelling of a name that is none of those."""

    @property
    def hazard(self) -> str:
        return self.claim.event.hazard

    @property
    def countries(self) -> set[str]:
        return {lineage(id)[0].id for id in self.places}

    @property
    def definite(self) -> bool:
        """Whether it can only mean one occurrence. "Floods in China in 2016" cannot."""
        if self.storm or self.disaster:
            return True
        if not self.places:
            return False
        level = 2 if self.region else min(map(depth, self.places))
        if not self.period:
            return level >= 2 and self.hazard in SELDOM
        if self.period.days <= _MONTH:
            return level >= 1 or self.hazard in SELDOM or self.countries.isdisjoint(VAST_COUNTRIES)
        return level >= 2 or self.hazard in SELDOM


def interpret(claim: PaperClaim) -> Study:
    event = claim.event
    period, name = period_of(event.date), event.name or ""
    places = tuple(most_exact({*event.place_ids, *filter(None, [event.country])}))
    storms = cyclones_called(name) if event.hazard in STORM_BORNE else []
    if event.hazard not in ("cyclone", "storm"):  # "The Florence flood" is a hurricane's only in that one's year.
        storms = [storm for storm in storms if period and storm.year in (None, year_of(period.first))]
    region = None if storms else region_called(name)
    if storms or (name and event.hazard == "cyclone" and not region):
        years = {storm.year for storm in storms}
        if not period and len(years) == 1 and (year := years.pop()) and year <= (claim.year or year):
            period = period_of(str(year))
        return Study(claim, period, places, cyclone_key(name), None, None, None)
    if disaster := _famous(claim, period, places):
        return Study(claim, Period(disaster.first, disaster.last), disaster.places, None, disaster, None, None)
    if region and (not places or region.country in places):
        return Study(claim, period, (region.country,), None, None, region, None)
    divisions = [found.id for found in divisions_named(name) if overlap([found.id], places)] if name else []
    if len(most_exact(divisions)) == 1:
        return Study(claim, period, tuple(most_exact({*places, *divisions})), None, None, None, None)
    unplaced = spelling(name) not in {spelling(place(id).name_en) for id in places}
    return Study(claim, period, places, None, None, None, spelling(name) if name and unplaced else None)


def _famous(claim: PaperClaim, period: Period | None, places: tuple[str, ...]) -> Disaster | None:
    event = claim.event
    names = {spelling(name) for name in (event.name or "", *re.split(r"[\s/]", event.name or ""))}
    if period and not event.name:
        names = {spelling(place(id).name_en) for id in places}
    for disaster in disasters():
        kin = KIN[disaster.hazard] & SELDOM if disaster.hazard in SELDOM else {disaster.hazard}
        if event.hazard not in kin or (places and not overlap(places, disaster.places) and not event.name):
            continue
        if period and period.gap(Period(disaster.first, disaster.last)) > 1:
            continue
        if not period and (disaster.hazard not in SELDOM or (claim.year or 9999) < year_of(disaster.first)):
            continue
        # Without a year, "the Japan earthquake" could be any.
        wide = {spelling(above.name_en) for id in disaster.places for above in lineage(id)[:2]}
        called = {spelling(name) for name in disaster.english} - (set() if period else wide)
        on_its_day = period and period.days == 1 and overlap(places, disaster.places) and places != (CHINA,)
        if called & names or on_its_day:
            return disaster
    return None


def news_keys(study: Study) -> set[str]:
    """The keys under which reports of it would be found."""
    if not study.definite:
        return set()
    years = _years(study)
    if study.storm:
        return {key("storm", study.storm, ALWAYS)}
    if not years:
        exact = {key(study.hazard, id, ALWAYS) for id in study.places}
        return {key(study.hazard, "at", study.region.chinese[0], ALWAYS)} if study.region else exact
    hazards = KIN[study.hazard] & SELDOM if study.hazard in SELDOM else {study.hazard}
    keys = {key(hazard, region_of(id), year) for hazard in hazards for id in study.places for year in years}
    return keys | ({key("disaster", study.disaster.first)} if study.disaster else set())


def paper_keys(study: Study) -> set[str]:
    """The keys that it shares with other papers' claims to the same occurrence."""
    if study.storm:
        return {key("papers", "storm", study.storm)}
    if study.disaster:
        return {key("papers", "disaster", study.disaster.first)}
    keys = {key("papers", study.hazard, country, year) for country in study.countries for year in _years(study)}
    called = study.name or (study.region and study.region.english[0]) or (study.claim.event.name and study.places)
    return keys | ({key("papers", study.hazard, called)} if called else set())


def _years(study: Study) -> range:
    return range(year_of(study.period.first), year_of(study.period.last) + 1) if study.period else range(0)
