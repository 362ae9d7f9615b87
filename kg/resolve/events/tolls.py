"""Chooses, among the figures that reports give, the last total."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import get_args

from extractors.reports.results import Count, CountName
from kg.resolve.claims import ReportedCount
from kg.resolve.events.days import iso_day
from kg.resolve.events.famous import FAME_DAYS
from kg.resolve.events.names import Disaster
from kg.resolve.events.places import CITY, depth, region_of
from kg.resolve.events.reports import Report
from kg.resolve.events.sketch import Sketch

_REVISED = re.compile("[修更订]正|下[调修]|核减|[降减]至|重复[计统]|误[报计]|[经重][新过]?核[实对查]")
_RECOUNT = 0.75
"""A total may fall to this share of the one before it when the bodies are counted again."""
_OVERSTATED = 0.25
"""A first estimate may prove too high by this much; a figure still lower is that of a part."""
_LEAP = 8
"""A total that has settled does not grow by this factor, unless a headline says so."""
_SETTLED_DAYS = 7
_FIGURES_WEIGHED = 100
_MANY_PROVINCES = 3
_BREAKING_DAYS, _LEAD_SENTENCES, _GRAVE = 2, 4, 100
_SAME_ORDER = 2
"""Two counts of one toll lie within this factor of each other."""


@dataclass
class _Figure:
    report: Report
    count: Count

    @property
    def recount(self) -> bool:
        """Whether it may replace a slightly greater figure. Anniversaries quote whichever figure is to hand."""
        return self.count.precision == "exact" and not self.report.wording.retrospect

    @cached_property
    def revised(self) -> bool:
        return bool(_REVISED.search(self.report.wording.text))

    @cached_property
    def headlined(self) -> bool:
        """Then it is unlikely to be a misreading."""
        in_title = self.count.sentence == 0 and bool(self.report.claim.title)
        return in_title or bool(
            re.search(rf"(?<![\d.]){self.count.value}[余多]?[人名死伤]", self.report.wording.headline)
        )


def last_totals(news: Sketch, places: Sequence[str]) -> dict[CountName, ReportedCount]:
    """`places` are those of the whole occurrence."""
    lasting = news.lasting
    whole = [report for report in news.reports if not (lasting and _tells_of_a_corner(report, places))]
    chosen = {name: figure for name in get_args(CountName) if (figure := _last_total(whole, name, news))}
    if lasting and len(places) > 1:  # "Nobody was hurt" is said of one of them.
        chosen = {name: each for name, each in chosen.items() if each.count.value or {*places} <= {*each.report.places}}
    if (dead := chosen.get("dead")) and (missing := chosen.get("missing")):
        then = missing.report.claim.occurrence.counts.get("dead")
        found_since = dead.count.value - (then.value if then else 0)
        if (missing.report.published or 0) < (dead.report.published or 0) and found_since > 0:
            del chosen["missing"]  # Some of them are now among the dead.
    return {
        name: ReportedCount(figure.report.claim.id, figure.count, iso_day(figure.report.published))
        for name, figure in chosen.items()
    }


def _tells_of_a_corner(report: Report, places: Sequence[str]) -> bool:
    """Whether it is about one town or one province of a disaster that spans many."""
    provinces = {region_of(id) for id in places if depth(id)}
    if len(report.places) != 1 or not depth(report.places[0]):
        return False
    return len(provinces) > (1 if depth(report.places[0]) >= CITY else _MANY_PROVINCES)


def _last_total(reports: Sequence[Report], name: CountName, news: Sketch) -> _Figure | None:
    figures = [
        _Figure(report, count)
        for report in reports
        if (count := report.claim.occurrence.counts.get(name)) and not count.partial
    ]
    if name in ("dead", "injured"):
        figures = [figure for figure in figures if not _is_buried(figure, figures)]
    if name == "dead" and news.disasters:
        figures = [figure for figure in figures if not _is_another_statistic(figure, min(news.disasters))]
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
    if news.disasters and news.hazard == "epidemic":  # Every lesser figure is an earlier one, or one country's.
        return max(reversed(figures), key=lambda figure: figure.count.value)
    dated = [figure for figure in figures if figure.report.published][-_FIGURES_WEIGHED:]
    undated = [figure for figure in figures if not figure.report.published][-_FIGURES_WEIGHED:]
    if name == "dead" and news.disasters and (listed := min(news.disasters).dead):  # None of them is the last.
        undated = sorted(undated, key=lambda figure: abs(figure.count.value - listed))[:1]
    ends = [_end_of_best_series(_without_leaps(series), lasting=news.lasting) for series in (dated, undated) if series]
    return max(ends, key=lambda figure: figure.count.value)


def _is_buried(figure: _Figure, figures: Sequence[_Figure]) -> bool:
    """Breaking news leads with a grave toll. One far down the text, and in no other report, is a war's or a year's."""
    report, value = figure.report, figure.count.value
    breaking = report.published and report.onset and report.published - report.onset <= _BREAKING_DAYS
    if not breaking or value < _GRAVE or figure.count.sentence <= _LEAD_SENTENCES or figure.headlined:
        return False
    return all(other is figure or other.count.value < value * _OVERSTATED for other in figures)


def _is_another_statistic(figure: _Figure, disaster: Disaster) -> bool:
    """A look back at a famous disaster also counts one village's dead, later deaths and those of other disasters."""
    topical = figure.report.published and figure.report.published - disaster.last <= FAME_DAYS
    if topical or figure.headlined or not disaster.dead:
        return False
    return not disaster.dead / _SAME_ORDER <= figure.count.value <= disaster.dead * _SAME_ORDER


def _end_of_best_series(figures: Sequence[_Figure], *, lasting: bool) -> _Figure:
    """The longest series in which each figure could follow the last leaves out parts and misreadings."""
    support: list[float] = []
    for figure in figures:
        before = (weight for weight, earlier in zip(support, figures, strict=False) if _follows(figure, earlier))
        support.append(max(before, default=0) + 1 + figure.headlined / 2)
    best = max(range(len(figures)), key=lambda at: (support[at], figures[at].count.value))
    end = figures[best]
    if _is_outvoted(end, figures[best + 1 :]):
        return figures[-1]
    standing = [end]
    for at, figure in enumerate(figures[:best]):
        if (lasting or figure.headlined) and not _is_superseded(figure, figures[at + 1 : best + 1]):
            standing.append(figure)
    return max(standing, key=lambda figure: figure.count.value)


def _is_outvoted(figure: _Figure, later: Sequence[_Figure]) -> bool:
    """A revision may go unreported, and show only in the lower figure on which the last reports agree."""
    if len(later) < 2 or later[-1].count.value != later[-2].count.value:
        return False
    value = later[-1].count.value
    rounding = 10 ** (len(str(value)) - len(str(value).rstrip("0")))
    return value + rounding <= figure.count.value <= _SAME_ORDER * value


def _is_superseded(figure: _Figure, later: Sequence[_Figure]) -> bool:
    """Many reports of one town's few dead do not outweigh a greater total; a revision does, or a second count."""
    value, end = figure.count.value, later[-1].count
    lower = [each for each in later if value * _OVERSTATED <= each.count.value <= end.value]
    recounted = later[-1].recount and end.value >= value * _RECOUNT
    return recounted or len(lower) > 1 or any(each.revised and each.count.value <= end.value for each in later)


def _follows(later: _Figure, earlier: _Figure) -> bool:
    share = _RECOUNT if later.recount else 1
    return later.revised or later.count.value >= earlier.count.value * share


def _without_leaps(figures: Sequence[_Figure]) -> list[_Figure]:
    """Once a total has settled, a far greater figure is that of another disaster, quoted for comparison."""
    kept: list[_Figure] = []
    for figure in figures:
        top = max((each.count.value for each in kept), default=0)
        days = {each.report.published or 0 for each in kept if each.count.value == top}
        settled = top and (len(days) > 1 or max(days) - (kept[0].report.published or 0) >= _SETTLED_DAYS)
        if figure.headlined or not settled or figure.count.value <= top * _LEAP:
            kept.append(figure)
    return kept
