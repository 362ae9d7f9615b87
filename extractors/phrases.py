"""Finds any number of fixed phrases in one pass over a text (Aho and Corasick, 1975)."""

from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from ahocorasick import Automaton

T = TypeVar("T")

Match = tuple[int, int, T]
"""Start, end and meaning."""


class PhraseFinder(Generic[T]):
    """Of the meanings given for one phrase, the last holds."""

    def __init__(self, phrases: Iterable[tuple[str, T]]) -> None:
        self._automaton = Automaton()
        for phrase, meaning in phrases:
            self._automaton.add_word(phrase, (len(phrase), meaning))
        self._automaton.make_automaton()

    def find_all(self, text: str) -> Iterator[Match[T]]:
        """Overlapping matches too, and those inside words."""
        for last, (length, meaning) in self._automaton.iter(text) if self._automaton else ():
            yield last + 1 - length, last + 1, meaning


def leftmost_longest(matches: Iterable[Match[T]]) -> Iterator[Match[T]]:
    """In order; of matches that overlap, the first and longest."""
    reached = 0
    for match in sorted(matches, key=lambda match: (match[0], -match[1])):
        if match[0] >= reached:
            reached = match[1]
            yield match
