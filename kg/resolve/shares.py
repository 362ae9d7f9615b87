"""What one collection's reports, alone, say of an Event's toll."""

from collections.abc import Collection
from typing import get_args

from msgspec.structs import replace

from extractors.reports.results import CountName
from kg.resolve.claims import Event, ReportClaim
from kg.resolve.events import describe_claims
from kg.resolve.testimony import testimonies_for
from kg.workspace.database import Database, decode


def resolved_event(
    db: Database, id: str, *, collection: str | None = None, corrected: Collection[str] = ()
) -> Event | None:
    """With a collection, its counts are those of that collection's reports, except for the `corrected` ones."""
    if not (blob := db.value("SELECT event FROM events WHERE id = ?", id)):
        return None
    event = decode(blob, type=Event)
    if collection is None:
        return event
    reports = [each for each in testimonies_for(db, id) if isinstance(each.claim, ReportClaim)]
    own = [each.claim for each in reports if collection in each.collections]
    if len(own) == len(reports):
        return event
    told = describe_claims(own).counts if own else {}
    counts = {name: (event.counts if name in corrected else told).get(name) for name in get_args(CountName)}
    return replace(event, counts={name: count for name, count in counts.items() if count})
