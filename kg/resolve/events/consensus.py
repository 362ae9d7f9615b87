"""What the claims to one occurrence agree on."""

from collections import Counter
from collections.abc import Sequence
from hashlib import blake2b

from extractors.places.gazetteer import country_of
from kg.resolve.claims import Event
from kg.resolve.events.days import day_of, iso_day
from kg.resolve.events.places import agreed_places
from kg.resolve.events.reports import Report
from kg.resolve.events.sketch import Sketch
from kg.resolve.events.studies import Study, stated_places
from kg.resolve.events.titles import event_names
from kg.resolve.events.tolls import last_totals
from kg.resolve.events.votes import commonest, main_hazard

_FIRST_DAYS = 3
"""A later day of a long disaster is not the one on which it began."""
_SIDE_HAZARD_SHARE = 0.1
"""Of the claims; a hazard that fewer of them name is a stray reading."""


def describe(reports: Sequence[Report], studies: Sequence[Study]) -> Event:
    """The news speaks first; papers fill what it leaves open."""
    reports = sorted(reports, key=lambda report: (not report.published, report.published, report.claim.id))
    studies = sorted(studies, key=lambda study: study.claim.id)
    news = Sketch.of(reports)
    ids = [*news.ids(), *(study.claim.id for study in studies)]
    studied = Counter(study.hazard for study in studies)
    hazard = news.hazard if reports else main_hazard(studied)
    side = studied + Counter(
        each for report in reports for each in {report.claim.hazard, *report.claim.secondary_hazards}
    )
    published = [report.published for report in reports if report.published]
    first_reported = iso_day(min(published, default=None))
    date = _reported_date(news) or _studied_date(studies, whole_day=bool(published))
    places = _places(news, studies, hazard)
    # The first report of a rebuilding says nothing of the year in which the disaster struck.
    belated = bool(reports) and not news.lasting and news.wording.aftermath
    when = date or (None if belated else first_reported)
    name, name_zh = event_names(news, studies, hazard=hazard, when=when, places=places)
    studied_magnitude = commonest(filter(None, (study.claim.event.magnitude for study in studies)))
    return Event(
        # By the earliest report, so that later ones leave the id as it is.
        id=blake2b(ids[0].encode(), digest_size=8).hexdigest(),
        claims=tuple(sorted(ids)),
        name=name,
        name_zh=name_zh,
        hazard=hazard,
        secondary_hazards=tuple(sorted(h for h in side if h != hazard and side[h] >= _SIDE_HAZARD_SHARE * len(ids))),
        date=date,
        first_reported=first_reported,
        last_reported=iso_day(max(published, default=None)),
        place_ids=places,
        magnitude=news.magnitude or _aftershock_magnitude(news) or studied_magnitude,
        counts=last_totals(news, places) if reports else {},
    )


def _reported_date(news: Sketch) -> str | None:
    """Only a day that a report states, though a famous disaster's is known without."""
    stated = Counter[int]()
    for report in news.reports:
        if (report.onset or _only_aftershocks(news)) and (day := day_of(report.claim.occurrence.date)):
            # A quake's day is surest in a report that also gives its magnitude.
            stated[day] += 1 + bool(report.claim.occurrence.magnitude)
    latest = news.reported.first if news.reported else 0
    if news.storms and news.reported and news.hazard == "cyclone":
        latest = news.reported.last  # A storm is reported before it lands.
    earliest = 0
    if news.disasters:
        disaster = min(news.disasters)
        earliest, latest = disaster.first - 1, min(disaster.last, disaster.first + _FIRST_DAYS) + 1
    return iso_day(commonest(day for day in stated.elements() if earliest <= day <= latest))


def _only_aftershocks(news: Sketch) -> bool:
    """With no news of the main shock, the aftershock is the Event."""
    return not news.disasters and all(report.wording.aftershock for report in news.reports)


def _aftershock_magnitude(news: Sketch) -> float | None:
    stated = (report.claim.occurrence.magnitude for report in news.reports if _only_aftershocks(news))
    return max(filter(None, stated), default=None)


def _studied_date(studies: Sequence[Study], *, whole_day: bool) -> str | None:
    """The date that most papers' dates are part of; of equals, the most exact."""
    stated = [study.claim.event.date for study in studies if study.claim.event.date]
    dates = sorted(date for date in set(stated) if not whole_day or day_of(date))
    return max(dates, key=lambda date: sum(map(date.startswith, stated)), default=None)


def _places(news: Sketch, studies: Sequence[Study], hazard: str) -> tuple[str, ...]:
    reports = news.reports
    if news.disasters and hazard == "epidemic":
        # Most news is of one's own country, however small its part in a pandemic.
        named = Counter(country for report in reports for country in {country_of(id) for id in report.places})
        if len(countries := sorted(country for country in named if named[country] > 1)) > 1:
            return tuple(countries)
    struck = [report for report in reports if not report.only_felt] or reports
    studied = [stated_places(study.claim) for study in studies]
    return agreed_places([report.places for report in struck], hazard) or agreed_places(studied, hazard)
