"""Trained models side by side."""

from collections.abc import Mapping, Sequence

from models.errors import TrainingError
from models.scores import Figure

Row = dict[str, object]


def compare(models: Sequence[Mapping[str, float]], tested: Sequence[str], *, baseline: int | None) -> list[Row]:
    """A row of figures for each model. Those `tested` get an interval, and a gain with its own.

    Gains are over the model with the index `baseline`, or else over the one before.
    """
    known = list(dict.fromkeys(name for figures in models for name in figures))
    if unknown := [name for name in tested if name not in known]:
        raise TrainingError(f"there is no figure {unknown[0]}; there are {', '.join(known)}")
    rows = []
    for index, figures in enumerate(models):
        other = max(index - 1, 0) if baseline is None else baseline
        rival = {} if other == index else models[other]
        row: Row = {}
        for name in known:
            ours, theirs = figures.get(name), rival.get(name)
            if name in (tested or known[:1]):
                gain = ours.gain_over(theirs) if isinstance(ours, Figure) and isinstance(theirs, Figure) else None
                row |= _with_interval(name, ours) | _with_interval(f"{name}_gain", gain)
            else:
                row[name] = _plain(ours)
        rows.append(row)
    return rows


def _with_interval(name: str, figure: float | None) -> Row:
    low, high = figure.interval if isinstance(figure, Figure) else (None, None)
    return {name: _plain(figure), f"{name}_low": low, f"{name}_high": high}


def _plain(figure: float | None) -> float | None:
    return None if figure is None else float(figure)
