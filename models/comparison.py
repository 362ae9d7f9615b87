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
            row[name] = float(figures[name]) if name in figures else None
            if name in (tested or known[:1]):
                row |= _tests(name, figures.get(name), rival.get(name))
        rows.append(row)
    return rows


def _tests(name: str, figure: float | None, rival: float | None) -> Row:
    gain = figure.gain_over(rival) if isinstance(figure, Figure) and isinstance(rival, Figure) else None
    return {
        f"{name}_interval": figure.interval if isinstance(figure, Figure) else None,
        f"{name}_gain": None if gain is None else float(gain),
        f"{name}_gain_interval": None if gain is None else gain.interval,
    }
