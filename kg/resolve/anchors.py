"""Ties a correction to documents, so that it outlives the ids that it was made with."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct

from extractors.papers.results import StudiedEvent
from kg.resolve.claims import Claim, PaperClaim
from kg.resolve.corrections import Correction
from kg.resolve.testimony import testimonies_of
from kg.workspace.database import Database, decode
from kg.workspace.documents import marks_of_document, recognise
from kg.workspace.identity import Marks


class Anchor(Struct, frozen=True, array_like=True):
    """A document, or its word on one event. `id` is the one it had then."""

    id: str
    marks: tuple[Marks, ...]
    studied: StudiedEvent | None = None


Subjects = dict[str, list[Anchor]]
"""For each paper or event that a correction names, what it was made of."""


class Anchored(NamedTuple):
    number: int
    correction: Correction
    subjects: Subjects


def anchored_corrections(db: Database) -> list[Anchored]:
    """The oldest first."""
    rows = db.rows("SELECT id, correction, subjects FROM corrections ORDER BY id")
    return [Anchored(n, decode(what, type=Correction), decode(about, type=Subjects)) for n, what, about in rows]


def anchor(db: Database, document: str, claim: Claim | None = None) -> Anchor:
    return Anchor(document, marks_of_document(db, document), claim.event if isinstance(claim, PaperClaim) else None)


def anchored_documents(db: Database, anchors: Iterable[Anchor]) -> Iterator[str]:
    return filter(None, (recognise(db, each.marks) for each in anchors))


def anchored_claims(db: Database, anchors: Iterable[Anchor]) -> Iterator[str]:
    """The ids that the claims have now. Those whose document has gone are left out."""
    for each in anchors:
        for document in anchored_documents(db, [each]):
            likeness = {t.claim.id: _likeness(t.claim, each.studied) for t in testimonies_of(db, document)}
            if any(likeness.values()):
                yield max(likeness, key=likeness.__getitem__)


def _likeness(claim: Claim, then: StudiedEvent | None) -> int:
    """Another extraction of a paper may list its events in another order, or know more about them."""
    if not isinstance(claim, PaperClaim) or then is None:
        return 1
    now = claim.event
    same_name = bool(now.name) and now.name == then.name
    same_year = bool(now.date and then.date and now.date[:4] == then.date[:4])
    if now.hazard != then.hazard or not (same_name or same_year or now == then):
        return 0
    return 1 + sum(getattr(now, field) == getattr(then, field) for field in StudiedEvent.__struct_fields__)
