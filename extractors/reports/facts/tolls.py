"""Chooses the report's latest total for each kind of count."""

import re
from collections.abc import Sequence
from typing import get_args

from extractors.reports.facts.figures import Figure, find_figures
from extractors.reports.facts.lines import Line
from extractors.reports.results import Count, CountName


def read_counts(lines: Sequence[Line], hazard: str) -> dict[CountName, Count]:
    figures = [figure for line in lines for figure in find_figures(line)]
    counts = {}
    for name in get_args(CountName):
        options = [f for f in figures if f.outcome == name]
        if options:
            best = max(options, key=lambda f: f.value)
            counts[name] = Count(best.value, best.precision, best.line.index)
    return counts
