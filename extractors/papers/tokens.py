"""An English sentence as word pieces, each with hints that an uncased encoder cannot see for itself."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from extractors.papers.lexicon import Lexicon
from extractors.papers.results import Role
from extractors.spans import Span, TagScheme

SCHEME = TagScheme(get_args(Role))

_SECTION_KINDS = (
    re.compile(r"abstract|^summary$", re.IGNORECASE),
    re.compile(r"introduction|background|review|related|previous", re.IGNORECASE),
    re.compile(r"result|discussion|conclu", re.IGNORECASE),
    re.compile(r"method|data|material|model|analys|design|set-?up", re.IGNORECASE),
)
_SHAPES = 5

HINT_SIZES = {"lexicon": SCHEME.size, "shape": _SHAPES, "section": len(_SECTION_KINDS) + 1}


class Tokens(NamedTuple):
    text: str
    inputs: dict[str, NDArray[np.int64]]
    """`ids` and each hint: a row for every piece, between two marker rows."""
    offsets: list[tuple[int, int]]
    """Where each piece stands in the text."""

    def to_characters(self, span: Span) -> Span:
        """Widened to whole words, since no name begins or ends between two letters."""
        start, end = self.offsets[span.start][0], self.offsets[span.end - 1][1]
        while start and self.text[start - 1 : start + 1].isalpha():
            start -= 1
        while end < len(self.text) and self.text[end - 1 : end + 1].isalpha():
            end += 1
        return Span(start, end, span.role)


def tag_pieces(spans: Iterable[Span], offsets: Sequence[tuple[int, int]]) -> NDArray[np.int64]:
    """Tags for the pieces at `offsets`, and the markers around them, from spans of characters."""

    def rows() -> Iterator[Span]:
        for start, end, role in spans:
            first = bisect_right(offsets, start, key=lambda offset: offset[1])
            stop = bisect_left(offsets, end, key=lambda offset: offset[0])
            if first < stop:
                yield Span(first + 1, stop + 1, role)

    return SCHEME.encode(rows(), len(offsets) + 2)


def tokenize(text: str, heading: str | None, tokenizer: Tokenizer, lexicon: Lexicon) -> Tokens:
    encoding = tokenizer.encode(text)
    offsets = encoding.offsets[1:-1]
    inputs = {
        "ids": np.array(encoding.ids, np.int64),
        "lexicon": tag_pieces(lexicon.find(text), offsets),
        "shape": np.array([0, *(_shape(text[start:end]) for start, end in offsets), 0], np.int64),
        "section": np.full(len(offsets) + 2, _section_kind(heading or ""), np.int64),
    }
    return Tokens(text, inputs, offsets)


def _shape(piece: str) -> int:
    if piece.islower() or not any(map(str.isalpha, piece)):
        return 0
    if piece.isupper():
        return 1 if len(piece) > 1 else 2
    return 3 if piece.istitle() else 4


@lru_cache(256)
def _section_kind(heading: str) -> int:
    return next((kind for kind, pattern in enumerate(_SECTION_KINDS, 1) if pattern.search(heading)), 0)
