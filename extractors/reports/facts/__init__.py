"""Reads what a report says happened: when, where, and to how many."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import Literal

from extractors.places.gazetteer import common_place, lineage
from extractors.reports.facts.background import without_background
from extractors.reports.facts.cues import QUAKES
from extractors.reports.facts.days import find_days
from extractors.reports.facts.lines import read_lines
from extractors.reports.facts.localities import read_localities
from extractors.reports.facts.magnitude import read_magnitude
from extractors.reports.facts.names import read_names
from extractors.reports.facts.onset import choose_onset
from extractors.reports.facts.tolls import read_counts
from extractors.reports.facts.whereabouts import read_whereabouts
from extractors.reports.results import Occurrence, ReportSentence

PLAUSIBLE_YEARS = range(1800, 3000)


def read_occurrence(sentences: Sequence[ReportSentence], hazard: str, published: str | None) -> Occurrence:
    """The facts of the occurrence of `hazard` that the sentences report. `published` is an ISO date."""
    today = _day(published)
    lines = read_lines(sentences)
    days = find_days(lines, today)
    onset = choose_onset(days, lines, hazard, today)
    whole, lines = lines, without_background(lines, days, onset, hazard, today)
    where = read_whereabouts(lines, hazard, onset.line if onset else None)
    if not where.by_line:
        # A story told years later, as from a trial, names its place only in looking back.
        where = read_whereabouts(whole, hazard, None)
    holder = common_place(where.ids)
    levels = lineage(holder.id) if holder else ()

    evidence: dict[Literal["date", "place", "magnitude"], int] = {}
    day = magnitude = None
    if onset and onset.date:
        day, evidence["date"] = onset.date.isoformat(), onset.line.sentence
    if where.sentence is not None:
        evidence["place"] = where.sentence
    if hazard in QUAKES and (found := read_magnitude(lines)):
        magnitude, evidence["magnitude"] = found
    return Occurrence(
        date=day,
        country=levels[0].id if levels else None,
        place=tuple(division.name for division in levels[1:]) or None,
        place_ids=where.ids,
        localities=read_localities(lines, hazard, where),
        names=read_names(lines, hazard, where),
        magnitude=magnitude,
        counts=read_counts(lines, hazard, where),
        evidence=evidence,
    )


def _day(published: str | None) -> date | None:
    """A bare month or year fixes no day, and neither does a placeholder such as 0001-01-01."""
    with suppress(ValueError):
        day = date.fromisoformat((published or "")[:10])
        return day if day.year in PLAUSIBLE_YEARS else None
    return None
