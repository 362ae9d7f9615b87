"""What goes into event resolution, and what comes out."""

from msgspec import Struct

from extractors.papers.results import StudiedEvent
from extractors.reports.results import Count, CountName, Occurrence


class ReportClaim(Struct, frozen=True, kw_only=True, tag="report"):
    """A report's word that something occurred. `id` is the report's."""

    id: str
    title: str | None
    published: str | None
    lead: str
    """The first 300 characters of the text."""
    hazard: str
    secondary_hazards: tuple[str, ...]
    occurrence: Occurrence


class PaperClaim(Struct, frozen=True, kw_only=True, tag="paper"):
    """A paper's word that it studies a disaster. `id` is the paper's, `#`, and the event's index in the paper."""

    id: str
    year: int | None
    event: StudiedEvent


Claim = ReportClaim | PaperClaim


class Links(Struct, frozen=True, kw_only=True):
    """The user's corrections, as pairs of claim ids."""

    must: tuple[tuple[str, str], ...] = ()
    cannot: tuple[tuple[str, str], ...] = ()


class ReportedCount(Struct, frozen=True):
    report: str
    count: Count
    as_of: str | None


class Event(Struct, frozen=True, kw_only=True):
    """One real occurrence. Every field is a function of its claims, whatever their order."""

    id: str
    claims: tuple[str, ...]
    name: str
    name_zh: str
    hazard: str
    secondary_hazards: tuple[str, ...] = ()
    date: str | None = None
    """An ISO day; for an event known only from papers, perhaps a month or a year."""
    first_reported: str | None = None
    last_reported: str | None = None
    place_ids: tuple[str, ...] = ()
    magnitude: float | None = None
    counts: dict[CountName, ReportedCount] = {}
