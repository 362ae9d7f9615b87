"""Figures, as percentages, each with its value on bootstrap resamples of the documents."""

from collections.abc import Hashable, Iterable, Sequence
from collections.abc import Set as AbstractSet
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

Items = AbstractSet[tuple[Any, ...]]
"""What is counted. An item begins with the index of its row, and ends with its class if it has one."""

Values = NDArray[np.floating]
"""The value on the documents as they are, then on each resample."""

_RESAMPLES = 2000
_INTERVAL = (2.5, 97.5)


def percent(part: float, whole: float) -> float:
    return round(100 * part / whole, 1) if whole else 0.0


class Figure(float):
    """A percentage to one decimal. Figures on the same documents share their resamples, so differences are paired."""

    values: Values

    def __new__(cls, values: Values) -> Self:
        figure = super().__new__(cls, _rounded(values[0]))
        figure.values = values
        return figure

    def __getnewargs__(self) -> tuple[Any]:
        return (self.values,)

    @property
    def interval(self) -> tuple[float, float]:
        """The central 95%."""
        low, high = np.percentile(self.values[1:], _INTERVAL)
        return _rounded(low), _rounded(high)

    def gain_over(self, other: "Figure") -> "Figure":
        return Figure(self.values - other.values)


class Bootstrap:
    """Counts items, given the document of each row. A resample draws whole documents."""

    def __init__(self, documents: Iterable[Hashable]) -> None:
        numbers: dict[Hashable, int] = {}
        self._documents = np.array([numbers.setdefault(name, len(numbers)) for name in documents], int)
        size = len(numbers)
        self._draws = np.ones((1 + _RESAMPLES, size), np.float32)
        rng = np.random.default_rng(0)
        for draws in self._draws[1:]:
            draws[:] = np.bincount(rng.integers(size, size=size), minlength=size)

    def count(self, items: Items) -> Values:
        counts = np.bincount(self._documents[[item[0] for item in items]], minlength=self._draws.shape[1])
        return (self._draws @ counts.astype(np.float32)).astype(float)

    def share(self, part: Items, whole: Items) -> Figure:
        return _percentage(self.count(part), self.count(whole))

    def f1(self, gold: Items, found: Items) -> Figure:
        return _percentage(2 * self.count(gold & found), self.count(gold) + self.count(found))

    def f1_by_class(self, gold: Items, found: Items, classes: Iterable[str]) -> dict[str, Figure]:
        return {name: self.f1(of_classes(gold, [name]), of_classes(found, [name])) for name in classes}

    def mean_f1(self, gold: Items, found: Items, *, weighted: bool = False) -> Figure:
        """Over the classes that `gold` has: alike (macro-F1), or `weighted` by their sizes."""
        by_class = self.f1_by_class(gold, found, sorted({item[-1] for item in gold}))
        sizes = np.array([self.count(of_classes(gold, [name])) for name in by_class]).reshape(-1, len(self._draws))
        weights = sizes if weighted else sizes > 0
        total = sum(weight * figure.values for weight, figure in zip(weights, by_class.values(), strict=True))
        return _percentage(total, 100 * weights.sum(0))


def of_classes(items: Items, classes: Sequence[str]) -> Items:
    return {item for item in items if item[-1] in classes}


def _rounded(value: float) -> float:
    return round(float(value), 1) or 0.0  # Never -0.0.


def _percentage(part: ArrayLike, whole: Values) -> Figure:
    return Figure(100 * np.divide(part, whole, out=np.zeros(len(whole)), where=whole > 0))
