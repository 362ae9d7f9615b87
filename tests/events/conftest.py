import pytest

from extractors.papers.results import StudiedEvent
from extractors.reports.results import Count, Occurrence
from kg.resolve.claims import Links, PaperClaim, ReportClaim
from kg.resolve.events import resolve_events


@pytest.fixture(scope="session")
def report():
    def build(id, hazard, published, title, *places, lead="", side=(), dead=None, missing=None, **facts):
        counts = {
            name: count if isinstance(count, Count) else Count(count, "exact", 1)
            for name, count in {"dead": dead, "missing": missing}.items()
            if count is not None
        }
        occurrence = Occurrence(place_ids=places, counts=counts, **facts)
        return ReportClaim(
            id=id,
            title=title,
            published=published,
            lead=lead,
            hazard=hazard,
            secondary_hazards=side,
            occurrence=occurrence,
        )

    return build


@pytest.fixture(scope="session")
def paper():
    def build(id, hazard, date, *places, year=2024, **facts):
        country = places[0][:2] if places else None
        event = StudiedEvent(hazard=hazard, date=date, country=country, place_ids=places, **facts)
        return PaperClaim(id=id, year=year, event=event)

    return build


@pytest.fixture(scope="session")
def grouping():
    """The Events as one string, such as `ab c`, for claims whose ids are letters."""

    def resolve(*claims, **links):
        return " ".join(sorted("".join(event.claims) for event in resolve_events(claims, Links(**links))))

    return resolve


@pytest.fixture(scope="session")
def event():
    def resolve(*claims):
        (only,) = resolve_events(claims, Links())
        return only

    return resolve
