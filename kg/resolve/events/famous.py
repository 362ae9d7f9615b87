"""Recognises the reports of a listed disaster, which take it as known and often give no date."""

import re
from datetime import date

from extractors.places.gazetteer import CHINA, contains
from extractors.places.names import stem
from kg.resolve.claims import ReportClaim
from kg.resolve.events.days import Period
from kg.resolve.events.names import Disaster, disasters
from kg.resolve.events.places import depth, overlap, wide_areas, zone_of
from kg.resolve.events.sorts import COVID, Sort
from kg.resolve.events.traits import KIN, MAGNITUDE_SPREAD, TRAITS
from kg.resolve.events.wording import Wording

FAME_DAYS = 180
"""For this long, the "Nepal earthquake" can only be the great one."""
_FIRST_WAVE_DAYS = 150
_HERE_AND_THERE = re.compile("各地|多地|本轮|局部|聚集性")


def recalled_disaster(
    claim: ReportClaim, wording: Wording, places: tuple[str, ...], published: int | None, onset: int | None
) -> Disaster | None:
    """The famous disaster that the report is about. A sudden one is known by its day or by its name."""
    if claim.hazard == "epidemic":
        return _international_epidemic(wording, published)
    if claim.hazard == "flood":
        return _great_flood(wording, places, published)
    magnitude = None if wording.aftershock else claim.occurrence.magnitude
    # A follow-up is often dated by a visit or a ceremony; a new quake comes with its magnitude.
    undatable = not onset or (wording.follow_up and not magnitude and not wording.another)
    named = []
    for disaster in disasters():
        if claim.hazard not in KIN[disaster.hazard] or TRAITS[claim.hazard].lasting or TRAITS[disaster.hazard].lasting:
            continue
        if magnitude and disaster.magnitude and abs(magnitude - disaster.magnitude) > MAGNITUDE_SPREAD:
            continue
        if published and published < disaster.first:
            continue
        there = overlap(places, disaster.places)
        if onset and Period(onset, onset).gap(disaster.period) <= 1:
            if there and claim.hazard == disaster.hazard and (magnitude or _naming(disaster, wording, onset, None)):
                return disaster
        elif undatable and (there or not places) and (match := _naming(disaster, wording, published, magnitude)):
            named.append((match.start(), -disaster.first, disaster))
    return min(named)[-1] if named else None


def _naming(
    disaster: Disaster, wording: Wording, published: int | None, magnitude: float | None
) -> re.Match[str] | None:
    began = date.fromordinal(disaster.first)
    topical = began.year in wording.years or (published is not None and published - disaster.last <= FAME_DAYS)
    looks_back = wording.retrospect or wording.aftermath
    if not topical and ((published and not looks_back) or max(wording.years, default=began.year) < began.year):
        return None
    # A country or a province has other disasters too, so its name alone serves only while this one is news.
    wide = {stem(area.name) for area in wide_areas(disaster.places)}
    names = [name for name in disaster.chinese if topical or name not in wide or (magnitude and not published)]
    called = "|".join([*names, rf"(?<![\d.]){began.month}[·.-]{began.day}(?!\d)"])
    return re.search(
        f"(?:{called})[^,。\n]{{0,8}}?(?:[地强]震|震[区后]|抗震|海啸|泥石流|[漏原]油|恐袭|袭击)", wording.text
    )


def _great_flood(wording: Wording, places: tuple[str, ...], published: int | None) -> Disaster | None:
    """While one goes on, the news of a flood in its provinces is news of it."""
    for disaster in disasters():
        if disaster.hazard == "flood" and disaster.first <= (published or 0) <= disaster.last + 1:
            inside = sum(contains(area, id) for id in places for area in disaster.places)
            whole_zone = places == (CHINA,) and wording.zones and wording.zones <= {*map(zone_of, disaster.places)}
            if inside * 2 > len(places) or whole_zone:
                return disaster
    return None


def _international_epidemic(wording: Wording, published: int | None) -> Disaster | None:
    # While COVID-19 lasted, the news saw no need to name it. Of the other diseases, an undated report could be
    # of any outbreak.
    sorts = wording.sorts or ({COVID} if published else set())
    for disaster in disasters():
        going_on = disaster.first <= published <= disaster.last if published else _is_of(disaster, COVID)
        if disaster.hazard == "epidemic" and going_on and any(_is_of(disaster, sort) for sort in sorts):
            return disaster
    return None


def is_flare_up(disaster: Disaster, wording: Wording, places: tuple[str, ...], published: int | None) -> bool:
    """After the first wave of COVID-19, China stamped out one local outbreak after another."""
    later = _is_of(disaster, COVID) and (published or 0) > disaster.first + _FIRST_WAVE_DAYS
    in_provinces = bool(places) and all(map(depth, places))
    scattered = {*places} <= {CHINA} and bool(_HERE_AND_THERE.search(wording.text))
    return later and (in_provinces or scattered)


def _is_of(epidemic: Disaster, disease: Sort) -> bool:
    return disease.english in epidemic.english
