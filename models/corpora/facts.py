"""News reports with their day, place and tolls, labelled in their own rows or by stand-off rows."""

import datetime
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from msgspec import UNSET, Struct, UnsetType

from extractors.hazards import HAZARDS
from extractors.places.gazetteer import all_places, lineage
from extractors.reports.results import ReportSentence
from extractors.sections import TITLE
from models.corpora.cec import TaggedSentence
from models.corpora.reports import Report
from models.corpora.rows import read_rows
from models.errors import TrainingError


class Facts(Struct, frozen=True, kw_only=True):
    hazard: str | None
    occurred: bool = True
    date: datetime.date | UnsetType | None = UNSET
    """Null where the text gives no day. Left out, it is not learnt from."""
    country: str | None = None
    place: tuple[str, ...] | None = None
    dead: int | None = None
    injured: int | None = None
    missing: int | None = None

    def __post_init__(self) -> None:
        if self.occurred and self.hazard not in HAZARDS:
            raise ValueError(f"unknown hazard {self.hazard!r}")

    @property
    def place_id(self) -> str | None:
        """The most exact place. Names that the gazetteer lacks give a string that is no id."""
        return _ids_by_address().get(self.place, "/".join(self.place)) if self.place else self.country


class FactReport(Report, frozen=True, kw_only=True):
    labels: Facts

    @property
    def as_read(self) -> list[ReportSentence]:
        """Its sentences, with the title marked as one."""
        return [ReportSentence(text, TITLE if self.title and not n else None) for n, text in enumerate(self.sentences)]


class _StandOff(Struct, frozen=True):
    id: str
    labels: Facts
    published: str | None = None
    """For a text whose own row has no ISO date."""


class _Unlabelled(Struct, frozen=True):
    """A report, or a row of the Chinese Emergency Corpus."""

    id: str
    title: str | None = None
    date: str | None = None
    text: str = ""
    sentences: tuple[TaggedSentence, ...] = ()

    def labelled(self, by: _StandOff) -> FactReport:
        text = self.text or "\n".join(sentence.text for sentence in self.sentences)
        return FactReport(id=self.id, text=text, title=self.title, date=self.date or by.published, labels=by.labels)


def read_fact_reports(
    data: Iterable[Path], unlabelled: Iterable[Path] = (), stand_off: Sequence[Path] = ()
) -> list[FactReport]:
    """The reports of an occurrence: those of `data`, and those of `unlabelled` that `stand_off` labels."""
    labels = {row.id: row for path in stand_off for row in read_rows(path, _StandOff)}
    found = [
        row.labelled(labels[row.id]) for path in unlabelled for row in read_rows(path, _Unlabelled) if row.id in labels
    ]
    if labels and not found:
        raise TrainingError(f"{stand_off[0]}: none of its ids is in the unlabelled files")
    reports = [report for path in data for report in read_rows(path, FactReport)] + found
    return [report for report in reports if report.labels.occurred]


@cache
def _ids_by_address() -> dict[tuple[str, ...], str]:
    return {tuple(level.name for level in lineage(id)[1:]): id for id, known in all_places().items() if known.parent}
