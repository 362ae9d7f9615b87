"""Figures, as percentages."""

from collections.abc import Hashable, Iterable
from collections.abc import Set as AbstractSet


def percent(part: float, whole: float) -> float:
    return round(100 * part / whole, 1) if whole else 0.0


def f1(gold: AbstractSet[Hashable], found: AbstractSet[Hashable]) -> float:
    return percent(2 * len(gold & found), len(gold) + len(found))


def f1_by_class(
    gold: AbstractSet[tuple[Hashable, ...]], found: AbstractSet[tuple[Hashable, ...]], classes: Iterable[str]
) -> dict[str, float]:
    """The last field of each item is its class."""
    return {name: f1(*({item for item in side if item[-1] == name} for side in (gold, found))) for name in classes}
