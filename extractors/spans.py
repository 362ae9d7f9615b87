"""A span of text, and its spelling as one BIOES tag per token."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

OUTSIDE = 0
BEGIN, INSIDE, END, SINGLE = range(4)


class Span(NamedTuple):
    """A half-open range of code points or tokens, with what it stands for."""

    start: int
    end: int
    role: str


def mask_text(text: str, stretches: Iterable[tuple[int, int]], mask: str) -> str:
    """With `mask` for each character of the stretches, so that offsets hold."""
    characters = list(text)
    for start, end in stretches:
        characters[start:end] = mask * (end - start)
    return "".join(characters)


class TagScheme:
    """Tag 0 is outside; then begin, inside, end and single for each role."""

    def __init__(self, roles: Sequence[str]) -> None:
        self.roles = tuple(roles)
        self.size = 1 + 4 * len(roles)
        place = np.array([SINGLE, *list(range(4)) * len(roles)])
        role = (np.arange(self.size) + 3) // 4
        self.may_start = np.isin(place, (BEGIN, SINGLE))
        self.may_end = np.isin(place, (END, SINGLE))
        continues = np.outer(~self.may_end, ~self.may_start) & np.equal.outer(role, role)
        self.may_follow = np.outer(self.may_end, self.may_start) | continues

    def encode(self, spans: Iterable[Span], length: int) -> NDArray[np.int64]:
        tags = np.full(length, OUTSIDE, np.int64)
        for start, end, role in spans:
            first = 1 + 4 * self.roles.index(role)
            tags[start:end] = first + INSIDE
            tags[start] = first + BEGIN
            tags[end - 1] = first + (END if end - start > 1 else SINGLE)
        return tags
