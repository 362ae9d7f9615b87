"""What the clues of every question have in common: their place in the report, and the words around them."""

import re
from collections.abc import Collection, Sequence
from operator import add

from extractors.reports.facts.cues import QUAKES, WIDESPREAD
from extractors.reports.facts.lines import Line

NEAR_BEFORE, NEAR_AFTER = 10, 14
"""How many characters of its clause are read on each side of a mention."""
HEADLINE_REACH = 30

_POSITIONS = ("title", "first", "second", "early", "early", *["middle"] * 5, "late")
_DIGIT = re.compile("[1-9]")
_CLAUSE_END = re.compile("[,;。]")


def family(hazard: str) -> str:
    return "widespread" if hazard in WIDESPREAD else "quake" if hazard in QUAKES else "spot"


def position(line: Line) -> str:
    return _POSITIONS[min(line.rank, len(_POSITIONS) - 1)]


def held(**tests: object) -> set[str]:
    """The names of the tests that hold."""
    return {name for name, result in tests.items() if result}


def words_around(text: str, start: int, end: int) -> dict[str, Collection[str]]:
    """The characters that touch text[start:end], and the pairs of characters near it."""
    before = "^" + _DIGIT.sub("0", text[max(start - NEAR_BEFORE, 0) : start])
    after = _DIGIT.sub("0", text[end : end + NEAR_AFTER]) + "$"
    return {
        "left": (before[-1:], before[-2:], before[-3:]),
        "right": (after[:1], after[:2], after[:3]),
        "between": (before[-1] + after[0],),
        "before": _pairs(_CLAUSE_END.split(before)[-1]),
        "after": _pairs(_CLAUSE_END.split(after)[0]),
    }


def pairs(text: str) -> list[str]:
    return _pairs(_DIGIT.sub("0", text))


def _pairs(text: str) -> list[str]:
    return list(map(add, text, text[1:]))


def report_traits(lines: Sequence[Line], hazard: str) -> dict[str, float]:
    return {hazard: 1, family(hazard): 1, "sentences": lines[-1].rank if lines else 0}
