"""News reports with their hazard class, labelled in their own rows or by a stand-off table."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from extractors.hazards import HAZARDS
from extractors.reports.sentences import split_sentences
from models.corpora.cec import read_tagged_reports
from models.corpora.rows import read_rows
from models.errors import TrainingError


class Labels(Struct, frozen=True):
    hazard: str | None
    occurred: bool

    def __post_init__(self) -> None:
        if self.hazard is not None and self.hazard not in HAZARDS:
            raise ValueError(f"unknown hazard {self.hazard!r}")
        if self.hazard is None and self.occurred:
            raise ValueError("occurred is true without a hazard")


class Report(Struct, frozen=True, kw_only=True):
    id: str
    text: str
    title: str | None = None
    date: str | None = None

    def __post_init__(self) -> None:
        if not (self.title or "").strip() and not self.text.strip():
            raise ValueError("the report has neither title nor text")

    @property
    def sentences(self) -> list[str]:
        return [*filter(None, [self.title]), *split_sentences(self.text)]

    @property
    def month(self) -> str:
        """The unit to hold out, since one occurrence's reports come close together. Undated reports stand alone."""
        return self.date[:7] if self.date else self.id


class LabelledReport(Report, frozen=True, kw_only=True):
    labels: Labels

    @classmethod
    def of(cls, report: Report, labels: Labels) -> "LabelledReport":
        return cls(id=report.id, text=report.text, title=report.title, date=report.date, labels=labels)


def read_labelled_reports(paths: Iterable[Path]) -> list[LabelledReport]:
    return [report for path in paths for report in read_rows(path, LabelledReport)]


def read_stand_off(paths: Iterable[Path], tables: Sequence[Path]) -> tuple[list[LabelledReport], list[Report]]:
    """The reports in `paths` that `tables` label, and the rest."""
    labels = {name: found for table in tables for name, found in _read_table(table)}
    reports = [report for path in paths for report in _read_reports(path)]
    labelled = [LabelledReport.of(report, labels[report.id]) for report in reports if report.id in labels]
    if labels and not labelled:
        raise TrainingError(f"{tables[0]}: none of its ids is in the unlabelled files")
    return labelled, [report for report in reports if report.id not in labels]


def _read_reports(path: Path) -> Iterable[Report]:
    """A JSON Lines file, or a folder of the Chinese Emergency Corpus's XML."""
    if not path.is_dir():
        return read_rows(path, Report)
    tagged = (report for report in read_tagged_reports(path) if report.sentences)
    return [Report(id=report.id, text="".join(each.text for each in report.sentences)) for report in tagged]


def _read_table(path: Path) -> Iterator[tuple[str, Labels]]:
    """A CSV file with the columns id, hazard (empty for none) and occurred."""
    try:
        with path.open(encoding="utf-8-sig", newline="") as lines:
            rows = csv.DictReader(lines)
            if not {"id", "hazard", "occurred"} <= set(rows.fieldnames or ()):
                raise TrainingError(f"{path}, line 1: expected the columns id, hazard and occurred")
            for row in rows:
                fields = {"hazard": row["hazard"] or None, "occurred": row["occurred"]}
                try:
                    yield row["id"], msgspec.convert(fields, Labels, strict=False)
                except msgspec.ValidationError as error:
                    raise TrainingError(f"{path}, line {rows.line_num}: {error}") from error
    except (OSError, UnicodeDecodeError, csv.Error) as error:
        raise TrainingError(f"{path}: {error}") from error
