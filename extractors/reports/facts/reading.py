"""One report on its way to an Occurrence. Training asks the same questions of it as extraction does."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date
from functools import cached_property

from extractors.reports.facts.background import without_background
from extractors.reports.facts.days import Day, find_days
from extractors.reports.facts.lines import Line, read_lines
from extractors.reports.facts.onset import ask_onset, read_onset
from extractors.reports.facts.ranker import Question, Ranker
from extractors.reports.facts.sightings import Sighting, find_sightings
from extractors.reports.facts.tallies import Tally, find_tallies
from extractors.reports.facts.whereabouts import Whereabouts, ask_place, read_whereabouts
from extractors.reports.results import ReportSentence

PLAUSIBLE_YEARS = range(1800, 3000)


class Reading:
    """The day is chosen first, then the place, then the tolls. Each step needs only the rankers of those before it."""

    def __init__(
        self, sentences: Sequence[ReportSentence], hazard: str, published: str | None, rankers: Mapping[str, Ranker]
    ) -> None:
        self.hazard = hazard
        self.lines = read_lines(sentences)
        self._published = _day(published)
        self._days = find_days(self.lines, self._published)
        self._rankers = rankers

    def ask_day(self) -> Question[date]:
        return ask_onset(self._days, self.lines, self.hazard, self._published)

    @cached_property
    def onset(self) -> Day | None:
        return read_onset(self.ask_day(), self._days, self._rankers["day"])

    @cached_property
    def current(self) -> list[Line]:
        """The lines that recall no other occurrence."""
        return without_background(self.lines, self._days, self.onset, self.hazard, self._published)

    def ask_place(self) -> Question[str]:
        dated = self.onset.line if self.onset else None
        return ask_place(self._sightings, self.lines, self.hazard, dated=dated, current=set(self.current))

    @cached_property
    def where(self) -> Whereabouts:
        return read_whereabouts(self.ask_place(), self._sightings, self._rankers["place"])

    @cached_property
    def tallies(self) -> dict[str, list[Tally]]:
        return find_tallies(self.lines, self.hazard, self.where, current=set(self.current))

    @cached_property
    def _sightings(self) -> list[Sighting]:
        return find_sightings(self.lines, self.hazard)


def _day(published: str | None) -> date | None:
    """A bare month or year fixes no day, and neither does a placeholder such as 0001-01-01."""
    with suppress(ValueError):
        day = date.fromisoformat((published or "")[:10])
        return day if day.year in PLAUSIBLE_YEARS else None
    return None
