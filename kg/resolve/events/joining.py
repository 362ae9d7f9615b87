"""Joins each paper's claim to the one group of reports that it means, or else to other papers' claims.

The groups of reports are final by now, so no paper can fuse two of them.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from kg.resolve.events.days import Period, year_of
from kg.resolve.events.index import Index
from kg.resolve.events.links import Barriers
from kg.resolve.events.names import cyclones_called
from kg.resolve.events.places import CITY, COUNTY, PROVINCE, agreed_places, depth, nested, overlap
from kg.resolve.events.sketch import Sketch
from kg.resolve.events.studies import SELDOM, Study, news_keys, paper_keys
from kg.resolve.events.traits import MAGNITUDE_SPREAD, VAST_COUNTRIES

_DOMINANCE = 3
"""With this many times the reports of any other that fits, a group is the one that a paper would study."""
_NEWS_DELAY = 3
"""The days by which an undated occurrence may precede its first report."""
_NOTABLE_MAGNITUDE, _NOTABLE_TOLL, _NOTABLE_REPORTS = 6.5, 10, 4
_YEAR = 365


@dataclass(eq=False)
class _Papers:
    """Claims to one occurrence. The first is the most definite, and stands for all."""

    studies: list[Study]


def join_papers(studies: Iterable[Study], news: Index[Sketch], barriers: Barriers) -> list[list[str]]:
    """The ids in every group, whether of reports, papers or both."""
    members: dict[Sketch | _Papers, list[str]] = defaultdict(list, {group: list(group.ids()) for group in news})
    papers = Index[_Papers]()
    for study in sorted(studies, key=_turn):
        home: Sketch | _Papers | None = _reported(study, news)
        if not home:
            alike = [group for group in papers.offering(paper_keys(study)) if _same(study, group.studies[0])]
            home = alike[0] if len(alike) == 1 else None
        if not home or barriers.between([study.claim.id], members[home]):
            home = _Papers([study])
            papers.offer(home, paper_keys(study))
        members[home].append(study.claim.id)
    return list(members.values())


def _turn(study: Study) -> tuple[bool, int, int, str]:
    detail = max(map(depth, study.places), default=-1) + 2 * bool(study.name or study.region)
    return not study.definite, study.period.days if study.period else 2 * _YEAR, -detail, study.claim.id


def _reported(study: Study, news: Index[Sketch]) -> Sketch | None:
    fitting = [group for group in news.offering(news_keys(study)) if _fits(study, group)]
    if study.disaster:
        fitting = [group for group in fitting if study.disaster in group.disasters] or fitting
    if len(fitting) < 2:
        return fitting[0] if fitting else None
    # Papers study the greatest quake of a year, but any one of its floods.
    singular = study.disaster or study.hazard in SELDOM or (study.storm and study.period)
    best, second, *_ = sorted(fitting, key=lambda group: -len(group.reports))
    return best if singular and len(best.reports) >= _DOMINANCE * len(second.reports) else None


def _fits(study: Study, group: Sketch) -> bool:
    if study.disaster and group.disasters:
        return study.disaster in group.disasters
    period = _period(group)
    if study.storm:
        return study.storm in group.storms and _fits_storm(study, group, period)
    if not period or study.misses(period) or study.predates(period):
        return False
    magnitude = study.claim.event.magnitude
    if magnitude and group.magnitudes and min(abs(magnitude - each) for each in group.magnitudes) > MAGNITUDE_SPREAD:
        return False
    if study.region and study.region.chinese[0] not in group.localities:
        return False
    if not _covers(_struck(group), study):
        return False
    # The one flood that made the news in a month need not be the one that was studied, unless it was a great one.
    notable = (
        (group.magnitude or 0) >= _NOTABLE_MAGNITUDE
        or max(group.tolls, default=0) >= _NOTABLE_TOLL
        or len(group.reports) >= _NOTABLE_REPORTS
    )
    if study.hazard in SELDOM:
        # A name that the news cannot be checked against may be that of another quake.
        return study.to_the_day or study.depth >= CITY or (notable and not study.name)
    return study.to_the_day or study.depth >= PROVINCE or notable


def _fits_storm(study: Study, group: Sketch, period: Period | None) -> bool:
    if period and study.period:
        return year_of(period.first) == year_of(study.period.first) or study.period.gap(period) <= _NEWS_DELAY
    meant = {storm.year for storm in cyclones_called(study.storm or "")}
    if not period:
        return study.period is not None and meant == {year_of(study.period.first)}
    # Most names come round again, so a paper that gives no year must give the province.
    provinces = [id for id in study.places if depth(id)]
    return not study.predates(period) and (year_of(period.first) in meant or overlap(provinces, _struck(group)))


def _struck(group: Sketch) -> tuple[str, ...]:
    return agreed_places([report.places for report in group.reports], group.hazard)


def _covers(places: Sequence[str], study: Study) -> bool:
    """Reports of a whole country's or province's floods are not those of one town's in that year."""
    slack = COUNTY if study.period and study.period.days < _YEAR else 0
    return any(
        nested(theirs, ours) and depth(theirs) >= max(depth(ours) - slack, min(depth(ours), PROVINCE))
        for theirs in places
        for ours in study.places
    )


def _period(group: Sketch) -> Period | None:
    """When it happened. Reports that only look back do not tell."""
    first = group.onset
    if not first and group.reported and not all(report.wording.retrospect for report in group.reports):
        first = max(group.reported.first - _NEWS_DELAY, 1)
    if not (first and group.reported):
        return None
    return Period(first, max(first, group.reported.last) if group.lasting else group.onset or group.reported.first)


def _same(study: Study, other: Study) -> bool:
    """`other` is at least as definite."""
    if study.disaster or other.disaster:
        return study.disaster == other.disaster
    if study.period and other.period and study.misses(other.period):
        return bool(study.storm) and year_of(study.period.first) == year_of(other.period.first)
    if not study.period and other.period and study.predates(other.period):
        return False
    if study.storm:
        return bool(study.period and other.period) or not study.places or overlap(study.places, other.places)
    if study.places and other.places and not overlap(study.places, other.places):
        return False
    called, other_called = study.name or study.region, other.name or other.region
    if called and other_called:
        return called == other_called
    if study.definite:
        return True
    # Vague claims meet only their equals, and not where a year has many floods.
    equal = (study.period, study.places, called) == (other.period, other.places, other_called)
    return equal and study.countries.isdisjoint(VAST_COUNTRIES)
