"""The facts by which reports are matched: those of one report, or pooled over the reports of one occurrence."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from extractors.places.gazetteer import lineage
from kg.resolve.claims import ReportClaim
from kg.resolve.events.days import Period, day_of, year_of
from kg.resolve.events.names import Disaster, cyclone_key, cyclones_called, disasters, region_called
from kg.resolve.events.places import overlap
from kg.resolve.events.traits import KIN, STORM_BORNE, TRAITS
from kg.resolve.events.wording import Wording, read_wording, telling_pairs

DAY_NAME = re.compile(r"\d+·\d+")
MAGNITUDE_SPREAD = 0.55
"""How far two agencies may differ on one quake."""

_TEXTS_KEPT = 8
_FAME_DAYS = 120
"""For this long, the "Nepal earthquake" can only be the great one."""


@dataclass
class Report:
    """A claim with its dates parsed and its wording read."""

    claim: ReportClaim
    wording: Wording
    published: int | None
    onset: int | None
    places: tuple[str, ...]
    storm: str | None
    """The key of the first storm that it names: the others are usually comparisons."""
    names: frozenset[str]
    """Flights, ships, mines and volcanoes."""
    day_names: frozenset[str]
    localities: frozenset[str]
    disaster: Disaster | None

    @cached_property
    def pairs(self) -> frozenset[str]:
        return telling_pairs(self.wording.text)

    @property
    def when(self) -> int | None:
        return self.published or self.onset


def read_report(claim: ReportClaim) -> Report:
    occurrence, wording = claim.occurrence, read_wording(claim)
    published, onset = day_of(claim.published), day_of(occurrence.date)
    places = occurrence.place_ids or ((occurrence.country,) if occurrence.country else ())
    names = [name for name in occurrence.names if not DAY_NAME.fullmatch(name)]
    storm = None
    if names and claim.hazard in STORM_BORNE:
        storm = cyclone_key(min(names, key=lambda name: (not cyclones_called(name), name not in wording.headline)))
        names = []
    if wording.aftershock or (wording.retrospect and onset and published and published - onset <= 1):
        onset = None  # The day of the aftershock or of the ceremony.
    disaster = _recalled(claim, wording, places, published, onset)
    return Report(
        claim,
        wording,
        published,
        disaster.first if disaster else onset,
        places,
        storm,
        frozenset(names),
        frozenset(filter(DAY_NAME.fullmatch, occurrence.names)),
        frozenset(region.chinese[0] if (region := region_called(name)) else name for name in occurrence.localities),
        disaster,
    )


def _recalled(
    claim: ReportClaim, wording: Wording, places: tuple[str, ...], published: int | None, onset: int | None
) -> Disaster | None:
    """The famous sudden disaster that the report is about, by its day or by its name."""
    magnitude = None if wording.aftershock else claim.occurrence.magnitude
    for disaster in disasters():
        if claim.hazard not in KIN[disaster.hazard] or TRAITS[claim.hazard].lasting or TRAITS[disaster.hazard].lasting:
            continue
        if magnitude and disaster.magnitude and abs(magnitude - disaster.magnitude) > MAGNITUDE_SPREAD:
            continue
        if published and published < disaster.first:
            continue
        there = overlap(places, disaster.places)
        if onset and Period(onset, onset).gap(Period(disaster.first, disaster.last)) <= 1:
            if there and claim.hazard == disaster.hazard:
                return disaster
        elif not onset and (there or not places) and _is_named(disaster, wording, published):
            return disaster
    return None


def _is_named(disaster: Disaster, wording: Wording, published: int | None) -> bool:
    began = date.fromordinal(disaster.first)
    recent = published is not None and published - disaster.last <= _FAME_DAYS
    if published and not (recent or wording.retrospect or began.year in wording.years):
        return False
    # A country or a province has other disasters too, so its name serves only while this one is news.
    wide = {stem for id in disaster.places for above in lineage(id)[:2] for stem in (above.name, above.name[:2])}
    names = [name for name in disaster.chinese if recent or began.year in wording.years or name not in wide]
    if not recent and wording.years and all(year < began.year for year in wording.years):
        return False
    called = "|".join([*names, rf"(?<![\d.]){began.month}[·.]{began.day}"])
    return bool(re.search(f"(?:{called})[^,。\n]{{0,8}}?(?:[地强]震|震[区后]|海啸|泥石流|[漏原]油)", wording.text))


@dataclass(eq=False)
class Sketch:
    """Counters hold the number of reports that say each thing."""

    reports: list[Report] = field(default_factory=list)
    hazards: Counter[str] = field(default_factory=Counter)
    side_hazards: set[str] = field(default_factory=set)
    onsets: Counter[int] = field(default_factory=Counter)
    reported: Period | None = None
    places: Counter[str] = field(default_factory=Counter)
    localities: set[str] = field(default_factory=set)
    storms: Counter[str] = field(default_factory=Counter)
    names: set[str] = field(default_factory=set)
    day_names: set[str] = field(default_factory=set)
    disasters: set[Disaster] = field(default_factory=set)
    sorts: Counter[str] = field(default_factory=Counter)
    magnitudes: Counter[float] = field(default_factory=Counter)
    tolls: set[int] = field(default_factory=set)

    @classmethod
    def of(cls, reports: Iterable[Report]) -> "Sketch":
        sketch = cls()
        for report in reports:
            sketch.add(report)
        return sketch

    def add(self, report: Report) -> None:
        claim, occurrence = report.claim, report.claim.occurrence
        self.reports.append(report)
        self.hazards[claim.hazard] += 1
        self.side_hazards.update(claim.secondary_hazards)
        if report.onset:
            self.onsets[report.onset] += 1
        if day := report.when:
            first, last = self.reported or (day, day)
            self.reported = Period(min(first, day), max(last, day))
        if not report.wording.felt or occurrence.magnitude:
            self.places.update(report.places)
        self.localities |= report.localities
        if report.storm:
            self.storms[report.storm] += 1
        self.names |= report.names
        self.day_names |= report.day_names
        if report.disaster:
            self.disasters.add(report.disaster)
        self.sorts.update(report.wording.sorts)
        if occurrence.magnitude and not report.wording.aftershock:
            self.magnitudes[occurrence.magnitude] += 1
        if (dead := occurrence.counts.get("dead")) and not dead.partial:
            self.tolls.add(dead.value)

    def ids(self) -> Iterator[str]:
        return (report.claim.id for report in self.reports)

    @property
    def hazard(self) -> str:
        """Of equals, the one that `TRAITS` lists first."""
        return max(filter(self.hazards.__contains__, TRAITS), key=self.hazards.__getitem__)

    @property
    def lasting(self) -> bool:
        return TRAITS[self.hazard].lasting

    @property
    def onset(self) -> int | None:
        """The day that most reports give, of those that are not after the first report; of equals, the earliest."""
        latest = self.reported.first if self.reported else 0
        possible = sorted(day for day in self.onsets if day <= latest or self.disasters)
        return max(possible, key=self.onsets.__getitem__, default=None)

    @property
    def magnitude(self) -> float | None:
        return max(sorted(self.magnitudes, reverse=True), key=self.magnitudes.__getitem__, default=None)

    @property
    def year(self) -> int | None:
        day = self.onset or (self.reported.first if self.reported else None)
        return year_of(day) if day else None

    @property
    def countries(self) -> set[str]:
        return {lineage(id)[0].id for id in self.places}

    @property
    def sample(self) -> list[Report]:
        """The first and the latest reports, so that a comparison costs the same however many there are."""
        half = _TEXTS_KEPT // 2
        return self.reports[:half] + self.reports[half:][-half:]
