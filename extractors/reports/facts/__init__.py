"""Reads what a report says happened: when, where, and to how many."""

from collections.abc import Sequence
from datetime import date

from extractors.places.gazetteer import common_place, lineage
from extractors.reports.facts.lines import read_lines
from extractors.reports.facts.onset import read_onset
from extractors.reports.facts.tolls import read_counts
from extractors.reports.facts.whereabouts import read_whereabouts
from extractors.reports.results import Occurrence, ReportSentence


def read_occurrence(sentences: Sequence[ReportSentence], hazard: str, published: str | None) -> Occurrence:
    """The facts of the occurrence of `hazard` that the sentences report. `published` is an ISO day."""
    lines = read_lines(sentences)
    onset = read_onset(
        lines, hazard, date.fromisoformat(published[:10]) if published and len(published) >= 10 else None
    )
    where = read_whereabouts(lines, hazard)
    holder = common_place(where.ids)
    country, *divisions = lineage(holder.id) if holder else (None,)
    evidence = {"date": onset.line.index if onset else None, "place": where.sentence}
    return Occurrence(
        date=onset.date.isoformat() if onset and onset.date else None,
        country=country.id if country else None,
        place=tuple(division.name for division in divisions) or None,
        place_ids=where.ids,
        counts=read_counts(lines, hazard),
        evidence={fact: index for fact, index in evidence.items() if index is not None},
    )
