"""A paper's claim in the terms of the news: its English name resolved to a storm, a famous disaster or a place."""

import re
from datetime import MAXYEAR
from typing import NamedTuple

from extractors.places.gazetteer import CHINA, country_of, divisions_named, most_exact, place
from kg.resolve.claims import PaperClaim
from kg.resolve.events.days import Period, period_of, year_of
from kg.resolve.events.keys import ALWAYS, key
from kg.resolve.events.names import Disaster, Region, cyclone_key, cyclones_called, disasters, region_called, spelling
from kg.resolve.events.places import CITY, PROVINCE, depth, overlap, region_of, wide_areas
from kg.resolve.events.traits import KIN, STORM_BORNE, VAST_COUNTRIES

SELDOM = frozenset({"earthquake", "tsunami", "volcano"})
"""Hazards of which a country has at most one in a year that a paper would call "the" one."""
_MONTH = 31


class Study(NamedTuple):
    claim: PaperClaim
    period: Period | None
    places: tuple[str, ...]
    storm: str | None = None
    disaster: Disaster | None = None
    region: Region | None = None
    name: str | None = None
    """The spelling of a name that is none of those."""

    @property
    def hazard(self) -> str:
        return self.claim.event.hazard

    @property
    def countries(self) -> set[str]:
        return set(map(country_of, self.places))

    @property
    def depth(self) -> int:
        """That of the widest of its places. A region abroad counts as a city."""
        return CITY if self.region else min(map(depth, self.places))

    @property
    def to_the_day(self) -> bool:
        return self.period is not None and self.period.days == 1

    def misses(self, period: Period) -> bool:
        """Whether it gives a date outside the period. Time zones explain a day's difference."""
        return self.period is not None and self.period.gap(period) > (1 if self.to_the_day else 0)

    def predates(self, period: Period) -> bool:
        """Whether the paper was published too early to study what happened then."""
        return bool(self.claim.year and self.claim.year < year_of(period.first))

    @property
    def definite(self) -> bool:
        """Whether it can only mean one occurrence. "Floods in China in 2016" cannot."""
        if self.storm or self.disaster:
            return True
        if not self.places:
            return False
        if not self.period:
            return self.depth >= CITY and self.hazard in SELDOM
        if self.period.days <= _MONTH:
            return self.depth >= PROVINCE or self.hazard in SELDOM or self.countries.isdisjoint(VAST_COUNTRIES)
        return self.depth >= CITY or self.hazard in SELDOM


def interpret(claim: PaperClaim) -> Study:
    event = claim.event
    period, name = period_of(event.date), event.name or ""
    places = stated_places(claim)
    storms = cyclones_called(name) if event.hazard in STORM_BORNE else []
    if event.hazard not in ("cyclone", "storm"):  # "The Florence flood" is a hurricane's only in that one's year.
        storms = [storm for storm in storms if period and storm.year in (None, year_of(period.first))]
    region = None if storms else region_called(name)
    if storms or (name and event.hazard == "cyclone" and not region):
        years = {storm.year for storm in storms}
        if not period and len(years) == 1 and (year := years.pop()) and year <= (claim.year or year):
            period = period_of(str(year))
        return Study(claim, period, places, storm=cyclone_key(name))
    if disaster := _famous(claim, period, places):
        return Study(claim, disaster.period, disaster.places, disaster=disaster)
    if region and (not places or region.country in places):
        return Study(claim, period, (region.country,), region=region)
    divisions = [found.id for found in divisions_named(name) if overlap([found.id], places)] if name else []
    if len(most_exact(divisions)) == 1:
        return Study(claim, period, tuple(sorted(most_exact({*places, *divisions}))))
    unplaced = spelling(name) not in {spelling(place(id).name_en) for id in places}
    return Study(claim, period, places, name=spelling(name) if name and unplaced else None)


def stated_places(claim: PaperClaim) -> tuple[str, ...]:
    """As the paper gives them, without what its name for the disaster implies."""
    event = claim.event
    return tuple(sorted(most_exact({*event.place_ids, *filter(None, [event.country])})))


def _famous(claim: PaperClaim, period: Period | None, places: tuple[str, ...]) -> Disaster | None:
    event = claim.event
    names = {spelling(name) for name in (event.name or "", *re.split(r"[\s/]", event.name or ""))}
    if period and not event.name:
        names = {spelling(place(id).name_en) for id in places}
    for disaster in disasters():
        elsewhere = places and not overlap(places, disaster.places)
        if event.hazard not in _studied_as(disaster.hazard) or (elsewhere and not event.name):
            continue
        if period and period.gap(disaster.period) > 1:
            continue
        if not period and (disaster.hazard not in SELDOM or (claim.year or MAXYEAR) < year_of(disaster.first)):
            continue
        # Without a year, "the Japan earthquake" could be any.
        wide = {spelling(area.name_en) for area in wide_areas(disaster.places)}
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
    hazards = _studied_as(study.hazard)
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


def _studied_as(hazard: str) -> frozenset[str]:
    """A paper on a tsunami is one on its quake too, but one on a flood is not on the typhoon behind it."""
    return KIN[hazard] & SELDOM if hazard in SELDOM else frozenset({hazard})


def _years(study: Study) -> range:
    return range(year_of(study.period.first), year_of(study.period.last) + 1) if study.period else range(0)
