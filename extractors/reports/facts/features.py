"""What the clues of every question have in common: their place in the report, and the words around them."""

import re
from collections.abc import Collection, Sequence

from extractors.reports.facts.cues import QUAKES, WIDESPREAD
from extractors.reports.facts.lines import Line

NEAR_BEFORE, NEAR_AFTER = 10, 14
"""How many characters of its clause are read on each side of a mention."""
HEADLINE_REACH = 30

_POSITIONS = ("title", "first", "second", "early", "early", *["middle"] * 5, "late")
_NO_DIGITS = str.maketrans("123456789", "0" * 9)
_CLAUSE_END = re.compile("[,;。]")


def family(hazard: str) -> str:
    return "widespread" if hazard in WIDESPREAD else "quake" if hazard in QUAKES else "spot"


def position(line: Line) -> str:
    return _POSITIONS[min(line.rank, len(_POSITIONS) - 1)]


def held(**tests: object) -> set[str]:
    """The names of the tests that hold."""
    return {name for name, result in tests.items() if result}


def crossed(mark: str, names: Collection[str]) -> list[str]:
    """A linear model sees that a cue means something else in a flood only as a word of its own."""
    return [mark, *(f"{mark}&{name}" for name in names)]


def words_around(text: str, start: int, end: int) -> list[str]:
    """The characters that touch text[start:end], and the pairs of characters near it."""
    before = ("^" + text[max(start - NEAR_BEFORE, 0) : start]).translate(_NO_DIGITS)
    after = (text[end : end + NEAR_AFTER] + "$").translate(_NO_DIGITS)
    return [
        *(f"<{before[-size:]}" for size in (1, 2, 3)),
        *(f">{after[:size]}" for size in (1, 2, 3)),
        f"|{before[-1]}{after[0]}",
        *pairs("(", _CLAUSE_END.split(before)[-1]),
        *pairs(")", _CLAUSE_END.split(after)[0]),
    ]


def pairs(mark: str, text: str) -> list[str]:
    text = text.translate(_NO_DIGITS)
    return [mark + text[at : at + 2] for at in range(len(text) - 1)]


def report_traits(lines: Sequence[Line], hazard: str) -> dict[str, float]:
    return {hazard: 1, family(hazard): 1, "sentences": lines[-1].rank if lines else 0}
