"""The facts by which reports are matched: those of one report, or pooled over the reports of one occurrence."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from extractors.places.gazetteer import country_of
from kg.resolve.events.days import Period, year_of
from kg.resolve.events.names import Disaster
from kg.resolve.events.reports import Report
from kg.resolve.events.sorts import Sort
from kg.resolve.events.traits import FLARE_UP_SILENCE, TRAITS
from kg.resolve.events.votes import main_hazard
from kg.resolve.events.wording import Wording

NEVER = -math.inf
"""The evidence that two sketches cannot be of one occurrence."""

_SAMPLE_SIZE = 8
_LONG_IN_THE_NEWS = 10


@dataclass(eq=False)
class Sketch:
    """Counters hold the number of reports that say each thing."""

    reports: list[Report] = field(default_factory=list)
    hazards: Counter[str] = field(default_factory=Counter)
    hazard: str = ""
    """The main one. Like `onset` and `countries`, it is kept up to date, as every comparison asks for it."""
    side_hazards: set[str] = field(default_factory=set)
    onsets: Counter[int] = field(default_factory=Counter)
    onset: int | None = None
    reported: Period | None = None
    """From the first report to the last that told of it as news."""
    undated: int = 0
    places: Counter[str] = field(default_factory=Counter)
    countries: set[str] = field(default_factory=set)
    localities: Counter[str] = field(default_factory=Counter)
    storms: Counter[str] = field(default_factory=Counter)
    storm_came: int | None = None
    """The day of the first report of a named cyclone as such."""
    names: set[str] = field(default_factory=set)
    day_names: set[str] = field(default_factory=set)
    disasters: set[Disaster] = field(default_factory=set)
    sorts: Counter[Sort] = field(default_factory=Counter)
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
        self.hazard = main_hazard(self.hazards)
        self.side_hazards.update(claim.secondary_hazards)
        if report.onset:
            self.onsets[report.onset] += 1
        self.undated += not report.when
        if day := report.when:
            first, last = self.reported or (day, day)
            self.reported = Period(min(first, day), last if self._looks_back(report, last) else max(last, day))
        if not report.only_felt:
            self.places.update(report.site)
            self.countries.update(map(country_of, report.site))
        self.localities.update(report.localities)
        if report.storm:
            self.storms[report.storm] += 1
            if day and claim.hazard == "cyclone":
                self.storm_came = min(day, self.storm_came or day)
        self.names |= report.names
        self.day_names |= report.day_names
        if report.disaster:
            self.disasters.add(report.disaster)
        self.sorts.update(report.wording.sorts)
        if occurrence.magnitude and not report.wording.aftershock:
            self.magnitudes[occurrence.magnitude] += 1
        if (dead := occurrence.counts.get("dead")) and not dead.partial:
            self.tolls.add(dead.value)
        self.onset = self._likeliest_onset()

    def _looks_back(self, report: Report, last: int) -> bool:
        """Such a report does not keep the occurrence going, so the next one in that place is not drawn in."""
        if self.storms and self.hazard == "cyclone":
            return not report.storm or (report.when or 0) - last > TRAITS["cyclone"].silence
        return (report.when or 0) - last > self.silence

    def _likeliest_onset(self) -> int | None:
        """The day that most reports give, of those that are not after the first report; of equals, the earliest."""
        latest = self.reported.first if self.reported else 0
        possible = sorted(day for day in self.onsets if day <= latest or self.disasters)
        return max(possible, key=self.onsets.__getitem__, default=None)

    def ids(self) -> Iterator[str]:
        return (report.claim.id for report in self.reports)

    @property
    def wording(self) -> Wording:
        """That of the report that began it."""
        return self.reports[0].wording

    @property
    def lasting(self) -> bool:
        return TRAITS[self.hazard].lasting

    @property
    def long_in_the_news(self) -> bool:
        """Then a flood or a wildfire takes in the new rains and the new fires of its area."""
        return len(self.reports) >= _LONG_IN_THE_NEWS

    @property
    def silence(self) -> int:
        return FLARE_UP_SILENCE if self.reports[0].flare_up else TRAITS[self.hazard].silence

    @property
    def magnitude(self) -> float | None:
        """That of most reports. A listed quake's first estimates yield to its final value, if a report gives it."""
        final = {disaster.magnitude for disaster in self.disasters}
        return max(self.magnitudes, key=lambda each: (each in final, self.magnitudes[each], each), default=None)

    @property
    def year(self) -> int | None:
        day = self.onset or (self.reported.first if self.reported else None)
        return year_of(day) if day else None

    @property
    def sample(self) -> list[Report]:
        """The first and the latest reports, so that a comparison costs the same however many there are."""
        half = _SAMPLE_SIZE // 2
        return self.reports[:half] + self.reports[half:][-half:]
