"""Chooses, among the figures that reports give, the last total."""

import re
from collections.abc import Sequence
from typing import NamedTuple, get_args

from extractors.reports.results import Count, CountName
from kg.resolve.claims import ReportedCount
from kg.resolve.events.days import iso_day
from kg.resolve.events.sketch import Report

_REVISED = re.compile("[修更订]正|下[调修]|核减|[降减]至|重复[计统]|误[报计]|[经重][新过]?核[实对查]")
_RECOUNT = 0.75
"""A total may fall to this share of the one before it when the bodies are counted again."""
_LEAP = 8
"""A total that has settled does not grow by this factor, unless a headline says so."""
_SETTLED_DAYS = 7
_FIGURES_WEIGHED = 200


class _Figure(NamedTuple):
    report: Report
    count: Count

    @property
    def headlined(self) -> bool:
        return (
            self.count.sentence == 0
            and bool(self.report.claim.title)
            or bool(re.search(rf"(?<![\d.]){self.count.value}[余多]?[人名死伤]", self.report.wording.headline))
        )


def last_totals(reports: Sequence[Report]) -> dict[CountName, ReportedCount]:
    chosen = {name: figure for name in get_args(CountName) if (figure := _last_total(reports, name))}
    if (dead := chosen.get("dead")) and (missing := chosen.get("missing")):
        then = missing.report.claim.occurrence.counts.get("dead")
        found_since = dead.count.value - (then.value if then else 0)
        if (missing.report.published or 0) < (dead.report.published or 0) and found_since > 0:
            del chosen["missing"]  # Some of them are now among the dead.
    return {
        name: ReportedCount(figure.report.claim.id, figure.count, iso_day(figure.report.published))
        for name, figure in chosen.items()
    }


def _last_total(reports: Sequence[Report], name: CountName) -> _Figure | None:
    figures = [
        _Figure(report, count)
        for report in reports
        if (count := report.claim.occurrence.counts.get(name)) and not count.partial
    ]
    # Within a day, and without one, tolls are taken to have risen, and the missing to have been found.
    rising = -1 if name == "missing" else 1
    figures.sort(
        key=lambda figure: (
            figure.report.published or 0,
            rising * figure.count.value,
            figure.count.precision == "exact",
            figure.report.claim.id,
        )
    )
    if name == "missing" or not figures:
        return figures[-1] if figures else None
    dated = [figure for figure in figures if figure.report.published][-_FIGURES_WEIGHED:]
    undated = [figure for figure in figures if not figure.report.published][-_FIGURES_WEIGHED:]
    ends = [_end_of_best_series(series) for series in (dated, undated) if series]
    return max(ends, key=lambda figure: figure.count.value)


def _end_of_best_series(figures: Sequence[_Figure]) -> _Figure:
    """The longest series in which each figure could follow the last leaves out parts and misreadings."""
    support: list[float] = []
    for figure in figures:
        before = (
            weight for weight, earlier in zip(support, figures, strict=False) if _follows(figure, earlier, figures[0])
        )
        support.append(max(before, default=0) + 1 + figure.headlined / 2)
    best = max(range(len(figures)), key=lambda at: (support[at], figures[at].count.value))
    # Many reports of one town's few dead do not outweigh an earlier, greater total in a headline.
    greater = (each for each in figures[:best] if each.headlined and not _follows(figures[best], each, figures[0]))
    revised = any(_REVISED.search(each.report.wording.text) for each in figures[: best + 1])
    return figures[best] if revised else max([figures[best], *greater], key=lambda figure: figure.count.value)


def _follows(later: _Figure, earlier: _Figure, first: _Figure) -> bool:
    if later.count.value < earlier.count.value:
        recounted = later.count.precision == "exact" and later.count.value >= earlier.count.value * _RECOUNT
        return recounted or bool(_REVISED.search(later.report.wording.text))
    settled = (earlier.report.published or 0) - (first.report.published or 0) >= _SETTLED_DAYS
    return later.headlined or not settled or later.count.value <= max(earlier.count.value, 1) * _LEAP
