"""The facts by which reports are matched: those of one report, or pooled over the reports of one occurrence."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from extractors.places.gazetteer import CHINA, common_place, lineage
from extractors.places.mentions import find_mentions
from kg.resolve.claims import ReportClaim
from kg.resolve.events.days import Period, day_of, year_of
from kg.resolve.events.famous import is_flare_up, recalled_disaster
from kg.resolve.events.names import Disaster, cyclone_key, cyclones_called, region_called
from kg.resolve.events.places import region_of
from kg.resolve.events.traits import FLARE_UP_SILENCE, STORM_BORNE, TRAITS
from kg.resolve.events.wording import COVID, Wording, read_wording, telling_pairs

NEVER = -math.inf
"""The evidence that two sketches cannot be of one occurrence."""
DAY_NAME = re.compile(r"\d+·\d+")

_OPENING = 100
_TEXTS_KEPT = 8
_LONG_IN_THE_NEWS = 10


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
    flare_up: bool
    """Whether it tells of a pandemic's return to some provinces, which is an outbreak of its own."""

    @cached_property
    def pairs(self) -> frozenset[str]:
        return telling_pairs(self.wording.text)

    @cached_property
    def headlined(self) -> frozenset[str]:
        """The provinces of its places that its headline names."""
        named = {region_of(id) for mention in find_mentions(self.wording.headline) for id in mention.ids}
        return frozenset(named & set(map(region_of, self.places)) - {CHINA})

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
    disaster = recalled_disaster(claim, wording, places, published, onset)
    flare_up = disaster is not None and is_flare_up(disaster, wording, places, published)
    if flare_up:
        disaster, wording = None, wording._replace(sorts=frozenset({COVID}))
    return Report(
        claim,
        wording,
        published,
        disaster.first if disaster else onset,
        places,
        None if disaster else storm,
        frozenset(names),
        # A report with a day of its own may name another day's disaster for comparison.
        frozenset(filter(DAY_NAME.fullmatch, () if onset and not wording.follow_up else occurrence.names)),
        frozenset(region.chinese[0] if (region := region_called(name)) else name for name in occurrence.localities),
        disaster,
        flare_up,
    )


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
    storm_came: int | None = None
    """The day of the first report of a named cyclone as such."""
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

    def _looks_back(self, report: Report, last: int) -> bool:
        """Such a report does not keep the occurrence going, so the next one in that place is not drawn in."""
        if self.storms and self.hazard == "cyclone":
            return not report.storm or (report.when or 0) - last > TRAITS["cyclone"].silence
        return (report.when or 0) - last > self.silence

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
    def long_in_the_news(self) -> bool:
        """Then a flood or a wildfire takes in the new rains and the new fires of its area."""
        return len(self.reports) >= _LONG_IN_THE_NEWS

    @property
    def silence(self) -> int:
        return FLARE_UP_SILENCE if self.reports[0].flare_up else TRAITS[self.hazard].silence

    @property
    def onset(self) -> int | None:
        """The day that most reports give, of those that are not after the first report; of equals, the earliest."""
        latest = self.reported.first if self.reported else 0
        possible = sorted(day for day in self.onsets if day <= latest or self.disasters)
        return max(possible, key=self.onsets.__getitem__, default=None)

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
    def countries(self) -> set[str]:
        return {lineage(id)[0].id for id in self.places}

    @property
    def sample(self) -> list[Report]:
        """The first and the latest reports, so that a comparison costs the same however many there are."""
        half = _TEXTS_KEPT // 2
        return self.reports[:half] + self.reports[half:][-half:]
