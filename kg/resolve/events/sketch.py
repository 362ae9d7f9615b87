"""The facts by which reports are matched: those of one report, or pooled over the reports of one occurrence."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from extractors.places.gazetteer import common_place, lineage
from extractors.places.names import stem
from kg.resolve.claims import ReportClaim
from kg.resolve.events.days import Period, day_of, year_of
from kg.resolve.events.names import Disaster, cyclone_key, cyclones_called, disasters, region_called
from kg.resolve.events.places import overlap
from kg.resolve.events.traits import KIN, STORM_BORNE, TRAITS
from kg.resolve.events.wording import Wording, read_wording, telling_pairs

NEVER = -math.inf
"""The evidence that two sketches cannot be of one occurrence."""
DAY_NAME = re.compile(r"\d+·\d+")
MAGNITUDE_SPREAD = 0.55
"""How far two agencies may differ on one quake."""

_OPENING = 100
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
    def site(self) -> tuple[str, ...]:
        """An accident has one site, so several divisions mean that it lies somewhere in what holds them."""
        one_site = not TRAITS[self.claim.hazard].lasting and self.claim.hazard != "earthquake"
        return (holder.id,) if one_site and (holder := common_place(self.places)) else self.places

    @property
    def when(self) -> int | None:
        return self.published or self.onset


def read_report(claim: ReportClaim) -> Report:
    occurrence, wording = claim.occurrence, read_wording(claim)
    published, onset = day_of(claim.published), day_of(occurrence.date)
    places = occurrence.place_ids or ((occurrence.country,) if occurrence.country else ())
    names = [name for name in occurrence.names if not DAY_NAME.fullmatch(name)]
    storm = None
    if claim.hazard in STORM_BORNE:
        # A round-up of the week's floods may mention a storm in passing.
        opening = wording.text[:_OPENING] if TRAITS[claim.hazard].lasting else wording.headline
        leading = [name for name in names if claim.hazard == "cyclone" or name in opening]
        first = min(leading, key=lambda name: (not cyclones_called(name), name not in wording.headline), default=None)
        storm, names = first and cyclone_key(first), []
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
        # A report with a day of its own may name another day's disaster for comparison.
        frozenset(filter(DAY_NAME.fullmatch, () if onset and not wording.follow_up else occurrence.names)),
        frozenset(region.chinese[0] if (region := region_called(name)) else name for name in occurrence.localities),
        disaster,
    )


def _recalled(
    claim: ReportClaim, wording: Wording, places: tuple[str, ...], published: int | None, onset: int | None
) -> Disaster | None:
    """The famous sudden disaster that the report is about, by its day or by its name."""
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
        if onset and Period(onset, onset).gap(Period(disaster.first, disaster.last)) <= 1:
            if there and claim.hazard == disaster.hazard and (magnitude or _naming(disaster, wording, onset, None)):
                return disaster
        elif undatable and (there or not places) and (match := _naming(disaster, wording, published, magnitude)):
            named.append((match.start(), -disaster.first, disaster))
    return min(named)[-1] if named else None


def _naming(
    disaster: Disaster, wording: Wording, published: int | None, magnitude: float | None
) -> re.Match[str] | None:
    began = date.fromordinal(disaster.first)
    topical = began.year in wording.years or (published is not None and published - disaster.last <= _FAME_DAYS)
    if not topical and ((published and not wording.retrospect) or max(wording.years, default=began.year) < began.year):
        return None
    # A country or a province has other disasters too, so its name alone serves only while this one is news.
    wide = {stem(above.name) for id in disaster.places for above in lineage(id)[:2]}
    names = [name for name in disaster.chinese if topical or name not in wide or (magnitude and not published)]
    called = "|".join([*names, rf"(?<![\d.]){began.month}[·.-]{began.day}(?!\d)"])
    return re.search(f"(?:{called})[^,。\n]{{0,8}}?(?:[地强]震|震[区后]|抗震|海啸|泥石流|[漏原]油)", wording.text)


@dataclass(eq=False)
class Sketch:
    """Counters hold the number of reports that say each thing."""

    reports: list[Report] = field(default_factory=list)
    hazards: Counter[str] = field(default_factory=Counter)
    side_hazards: set[str] = field(default_factory=set)
    onsets: Counter[int] = field(default_factory=Counter)
    reported: Period | None = None
    """From the first report to the last that told of it as news."""
    undated: int = 0
    places: Counter[str] = field(default_factory=Counter)
    localities: Counter[str] = field(default_factory=Counter)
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
        self.undated += not report.when
        if day := report.when:
            first, last = self.reported or (day, day)
            self.reported = Period(min(first, day), last if self._looks_back(report, last) else max(last, day))
        if not report.wording.felt or occurrence.magnitude:
            self.places.update(report.site)
        self.localities.update(report.localities)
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

    def _looks_back(self, report: Report, last: int) -> bool:
        """Such a report does not keep the occurrence going, so the next one in that place is not drawn in."""
        if self.storms and self.hazard == "cyclone":
            return not report.storm or (report.when or 0) - last > TRAITS["cyclone"].silence
        return (report.when or 0) - last > TRAITS[self.hazard].silence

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
