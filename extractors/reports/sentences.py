"""Splits Chinese text into sentences."""

import re
from collections.abc import Iterator

# The name of a work and the query of a web address may hold a mark that ends nothing.
_MARK = re.compile(
    r"《[^《》。]{1,40}》|\?[A-Za-z_]+=|(?P<quote>\")|(?P<stop>[。｡！？!?][。｡！？!?”’」』）)】》〉］\]]*)"
)


def split_sentences(text: str) -> list[str]:
    """All of `text`, in order, as verbatim pieces without blanks at their ends. A line break ends a sentence."""
    pieces = (piece.strip() for line in text.splitlines() for piece in _split_line(line))
    return [piece for piece in pieces if piece]


def _split_line(line: str) -> Iterator[str]:
    start = 0
    in_straight_quotes = False
    for mark in _MARK.finditer(line):
        if mark["quote"]:
            in_straight_quotes = not in_straight_quotes
        elif mark["stop"]:
            end = mark.end()
            if in_straight_quotes and line.startswith('"', end):
                end += 1
            if not line.startswith(("，", ",", "、"), end):
                yield line[start:end]
                start = end
    yield line[start:]
