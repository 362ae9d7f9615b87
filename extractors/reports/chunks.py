"""Dependency segmentation: a sentence is cut into chunks by its tree, and the network sees a separator at each cut."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from extractors.reports.characters import Characters
from extractors.reports.granularity import DEPTHS, Granularity
from extractors.reports.parsers import Word

_CLAUSE_MARKS = frozenset("，。；：！？,;:!?")


class Separated(NamedTuple):
    ids: NDArray[np.int64]
    rows: NDArray[np.int64]
    """Where the characters and the two markers lie in `ids`. Taking these rows of an output drops the separators'."""


def chunk_boundaries(text: str, words: Sequence[Word], granularity: Granularity) -> list[int]:
    """The offsets at which one chunk ends and the next begins.

    A Chinese sentence strings many clauses together, so depth is counted within each clause. Every subtree
    at the granularity's depth is a chunk, and so is every word above: coarse chunks are a clause's head and
    its whole dependants. A clause's closing mark parts chunks by itself, and gets no boundaries.
    """
    marks = [text[word.start : word.end] in _CLAUSE_MARKS for word in words]
    clauses = list(accumulate(marks))

    def chunk_head(index: int) -> int:
        path = [index]
        while (head := words[path[-1]].head) is not None and clauses[head] == clauses[index] and not marks[head]:
            path.append(head)
        return path[max(len(path) - 1 - DEPTHS[granularity], 0)]

    return [
        words[right].start
        for left, right in pairwise(range(len(words)))
        if not (marks[left] or marks[right]) and chunk_head(left) != chunk_head(right)
    ]


def separate(text: str, boundaries: Sequence[int], characters: Characters) -> Separated:
    """The network's input, with a separator before the character at each boundary."""
    ids = characters.encode(text)
    places = np.array(boundaries, np.int64) + 1  # Token 0 is `[CLS]`.
    kept = np.insert(np.ones(len(ids), bool), places, False)
    return Separated(np.insert(ids, places, characters.separator), np.flatnonzero(kept))
