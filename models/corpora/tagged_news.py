"""Stand-off tags on sentences of unlabelled news."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct, json

from models.corpora.cec import Role, TaggedSentence, TaggedSpan
from models.corpora.rows import read_lines, read_rows
from models.errors import TrainingError


class _Item(Struct):
    text: str
    id: str | int | None = None


class _StandOffSentence(Struct, array_like=True):
    """Characters `start` to `end` of an item's text. Spans count from `start`."""

    item: str | int
    start: int
    end: int
    spans: list[tuple[int, int, Role]]


def read_tagged_news(labels: Sequence[Path], news: Sequence[Path]) -> list[TaggedSentence]:
    """The tagged sentences whose item is at hand. They have no Actions and no trigger types."""
    if not labels:
        return []
    texts = {item.id: item.text for path in news for item in read_rows(path, _Item)}

    def join(line: bytes) -> TaggedSentence | None:
        row = json.decode(line, type=_StandOffSentence)
        if (text := texts.get(row.item)) is None:
            return None
        if not 0 <= row.start < row.end <= len(text):
            raise ValueError(f"the item {row.item} has no characters {row.start}-{row.end}")
        return TaggedSentence(text[row.start : row.end], [TaggedSpan(*span) for span in row.spans])

    sentences = [sentence for path in labels for sentence in read_lines(path, join) if sentence]
    if not sentences:
        raise TrainingError(f"{labels[0]}: none of its ids is in the unlabelled files")
    return sentences
