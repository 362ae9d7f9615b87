"""Chinese text as one token per character, so that a token's index is its offset."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from extractors.chinese import fold

# Chinese BERT vocabularies have no curly quotes, dashes or blanks.
_STAND_INS = {"“": '"', "”": '"', "‘": "'", "’": "'", "—": "-", "–": "-", "…": ".", " ": "_", "\n": "_"}


class Characters:
    """Looks characters up in a BERT-style vocabulary."""

    def __init__(self, vocabulary: Sequence[str]) -> None:
        self.vocabulary = list(vocabulary)
        ids = {token: index for index, token in enumerate(vocabulary)}
        self._unknown, self._first, self.separator = ids["[UNK]"], ids["[CLS]"], ids["[SEP]"]
        capitals = {letter: letter.lower() for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"}
        self._ids = {typed: ids[known] for typed, known in (_STAND_INS | capitals).items() if known in ids} | ids

    def encode(self, text: str) -> NDArray[np.int64]:
        """`[CLS]`, an id for each character, `[SEP]`."""
        ids = [self._ids.get(character, self._unknown) for character in fold(text)]
        return np.array([self._first, *ids, self.separator], np.int64)
