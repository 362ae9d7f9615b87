"""Labelled sentences of papers, unlabelled papers, and stand-off labels on those."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from msgspec import Struct, json

from extractors.papers.results import Label, Role
from extractors.sections import Section
from models.corpora.rows import check_spans, hold_out, read_lines, read_rows
from models.errors import TrainingError


class LabelledSpan(Struct):
    start: int
    end: int
    role: Role


class LabelledSentence(Struct):
    text: str
    label: Label
    spans: list[LabelledSpan]

    def __post_init__(self) -> None:
        check_spans(((span.start, span.end) for span in self.spans), self.text)


class Passage(Struct):
    """Neighbouring sentences of one paper."""

    id: str
    sentences: list[LabelledSentence]
    paper: str | None = None
    section: str | None = None
    title: str | None = None

    @property
    def document(self) -> str:
        """The unit to hold out and to resample."""
        return self.paper or self.id


class UnlabelledPaper(Struct):
    id: str
    abstract: str | None = None
    sections: list[Section] = []
    split: str | None = None


class StandOffSentence(Struct, array_like=True):
    """The label of characters `start` to `end` in one section of an unlabelled paper."""

    paper: str
    section: int
    start: int
    end: int
    label: Label
    spans: list[tuple[int, int, Role]]


def read_passages(paths: Sequence[Path]) -> list[Passage]:
    return [passage for path in paths for passage in read_rows(path, Passage)]


def sentences_of(passages: Iterable[Passage]) -> list[LabelledSentence]:
    return [sentence for passage in passages for sentence in passage.sentences]


def split_classified(paths: Sequence[Path]) -> tuple[list[Passage], list[Passage]]:
    """Training and validation passages for a classifier of sentences."""
    training, validation = hold_out(read_passages(paths), lambda passage: passage.document)
    if len({sentence.label for sentence in sentences_of(training)}) < 2:
        raise TrainingError(f"{paths[0]}: training needs sentences of at least two classes")
    return training, validation


def read_papers(paths: Sequence[Path]) -> dict[str, list[Section]]:
    """Sections by paper id. Rows marked as `test` are left out."""
    return {
        paper.id: paper.sections or [Section("Abstract", paper.abstract or "")]
        for path in paths
        for paper in read_rows(path, UnlabelledPaper)
        if paper.split != "test"
    }


def join_labels(paths: Sequence[Path], papers: dict[str, list[Section]]) -> Iterator[Passage]:
    """A passage of one sentence for each stand-off label whose paper is at hand."""

    def join(line: bytes) -> Passage | None:
        row = json.decode(line, type=StandOffSentence)
        if (sections := papers.get(row.paper)) is None:
            return None
        if not 0 <= row.section < len(sections) or not 0 <= row.start < row.end <= len(sections[row.section].text):
            raise ValueError(f"the paper {row.paper} has no characters {row.start}-{row.end} in section {row.section}")
        section, spans = sections[row.section], [LabelledSpan(*span) for span in row.spans]
        sentence = LabelledSentence(section.text[row.start : row.end], row.label, spans)
        return Passage(f"{row.paper}:{row.section}:{row.start}", [sentence], row.paper, section.heading)

    return (passage for path in paths for passage in read_lines(path, join) if passage)
