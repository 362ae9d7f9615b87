"""What most claims say. Ties are broken by the values alone, so that the order of the claims does not matter."""

from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from kg.resolve.events.sorts import Sort
from kg.resolve.events.traits import TRAITS

Value = TypeVar("Value", str, int, float, Sort)


def commonest(values: Iterable[Value]) -> Value | None:
    """Of equals, the least."""
    votes = Counter(values)
    return max(sorted(votes), key=votes.__getitem__, default=None)


def main_hazard(votes: Counter[str]) -> str:
    """Of equals, the one that `TRAITS` lists first."""
    return max(filter(votes.__contains__, TRAITS), key=votes.__getitem__)
