"""Reads what a report says happened: when, where, and to how many."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Literal

from extractors.places.gazetteer import common_place, lineage
from extractors.reports.facts.cues import QUAKES
from extractors.reports.facts.localities import read_localities
from extractors.reports.facts.magnitude import read_magnitude
from extractors.reports.facts.names import read_names
from extractors.reports.facts.ranker import Ranker
from extractors.reports.facts.reading import Reading
from extractors.reports.facts.tolls import read_counts
from extractors.reports.facts.unnumbered import read_nobody
from extractors.reports.results import Occurrence, ReportSentence
from extractors.version import WEIGHTS

RANKER_FILES = {name: f"{name}.npz" for name in ("day", "place", "toll")}


def load_rankers(folder: Path | None = None) -> dict[str, Ranker]:
    """Those that `kg train facts` wrote to `folder`; by default, the shipped ones."""
    return {name: Ranker.load((folder or WEIGHTS / "facts") / file) for name, file in RANKER_FILES.items()}


_shipped = cache(load_rankers)


def read_occurrence(
    sentences: Sequence[ReportSentence],
    hazard: str,
    published: str | None,
    *,
    rankers: Mapping[str, Ranker] | None = None,
) -> Occurrence:
    """The facts of the occurrence of `hazard` that the sentences report. `published` is an ISO date."""
    rankers = rankers or _shipped()
    reading = Reading(sentences, hazard, published, rankers)
    onset, lines, where = reading.onset, reading.current, reading.where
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
        counts=read_nobody(lines) | read_counts(reading.tallies, reading.lines, hazard, where, rankers["toll"]),
        evidence=evidence,
    )
