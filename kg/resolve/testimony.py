"""Each document's claims as the workspace keeps them, with the keys by which they find their neighbours."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import astuple

from extractors.papers.results import PaperExtraction
from kg.resolve.claims import Claim, PaperClaim, ReportClaim
from kg.resolve.events import neighbourhood_keys
from kg.workspace.database import Database, decode, encode
from kg.workspace.documents import StoredDocument

CLAIM_KEY, EVENT_KEY = "@claim ", "@event "
"""Besides those of event resolution, a claim has a key for itself and one for the Event that it is part of."""

_LEAD_LENGTH = 300


class Testimony(NamedTuple):
    document: str
    event: str | None
    claim: Claim
    hazard_evidence: dict[str, int]
    collections: tuple[str, ...] = ()


class _Said(Struct, array_like=True):
    claim: Claim
    hazard_evidence: dict[str, int]
    collections: tuple[str, ...] = ()


def testimonies_in(stored: StoredDocument) -> list[Testimony]:
    document, found = stored.document, stored.extraction
    if isinstance(found, PaperExtraction):
        return [
            Testimony(
                stored.id,
                None,
                PaperClaim(id=f"{stored.id}#{index}", year=document.year, event=event),
                {event.hazard: event.evidence[0]} if event.evidence else {},
                stored.collections,
            )
            for index, event in enumerate(found.study.events)
        ]
    if not (found.event and found.hazard):
        return []
    claim = ReportClaim(
        id=stored.id,
        title=document.title,
        published=document.date,
        lead="\n".join(section.text for section in document.sections)[:_LEAD_LENGTH],
        hazard=found.hazard,
        secondary_hazards=found.secondary_hazards,
        occurrence=found.event,
    )
    return [Testimony(stored.id, None, claim, found.hazard_evidence, stored.collections)]


def replace_testimonies(db: Database, document: str, testimonies: Sequence[Testimony]) -> None:
    """A claim keeps its Event until its neighbourhood has been resolved again."""
    events = dict(db.rows("SELECT id, event FROM claims WHERE document = ?", document))
    if events:
        keys_before = "SELECT key FROM claims JOIN claim_keys ON member = id WHERE document = ?"
        db.mark_stale_where("claim", keys_before, document)
        db.run("DELETE FROM claims WHERE document = ?", document)
    for _, _, claim, hazard_evidence, collections in testimonies:
        said = encode(_Said(claim, hazard_evidence, collections))
        db.run("INSERT INTO claims VALUES (?, ?, NULL, ?)", claim.id, document, said)
        keys = {CLAIM_KEY + claim.id, *neighbourhood_keys(claim)}
        db.run_many("INSERT INTO claim_keys VALUES (?, ?)", [(key, claim.id) for key in keys])
        db.mark_stale("claim", [CLAIM_KEY + claim.id])
        if event := events.get(claim.id):
            assign_event(db, claim.id, event)


def assign_event(db: Database, claim: str, event: str | None) -> None:
    db.run("DELETE FROM claim_keys WHERE member = ? AND key GLOB ?", claim, f"{EVENT_KEY}*")
    db.run("UPDATE claims SET event = ? WHERE id = ?", event, claim)
    if event:
        db.run("INSERT INTO claim_keys VALUES (?, ?)", EVENT_KEY + event, claim)


def load_testimony(db: Database, claim: str) -> Testimony:
    return _select(db, "id", claim)[0]


def testimonies_of(db: Database, document: str) -> list[Testimony]:
    return _select(db, "document", document)


def testimonies_for(db: Database, event: str) -> list[Testimony]:
    return _select(db, "event", event)


def _select(db: Database, column: str, value: str) -> list[Testimony]:
    rows = db.rows(f"SELECT document, event, claim FROM claims WHERE {column} = ? ORDER BY id", value)
    return [Testimony(document, event, *astuple(decode(blob, type=_Said))) for document, event, blob in rows]
