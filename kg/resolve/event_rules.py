"""Corrections to events, as rules on the claims that the workspace holds now."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import islice, pairwise, product

from msgspec import Struct

from kg.resolve.anchors import anchored_claims, anchored_corrections
from kg.resolve.claims import Links
from kg.resolve.corrections import EventEdit, MergeEvents, RejectEvent, SplitEvent
from kg.workspace.database import Database

Pair = tuple[str, str]


class EventRules(Struct, frozen=True):
    must: set[Pair] = set()
    cannot: set[Pair] = set()
    rejected: set[str] = set()
    edits: dict[str, list[tuple[int, EventEdit]]] = {}
    """Numbered edits to whichever event a claim is part of."""

    def links_among(self, claims: Collection[str]) -> Links:
        def among(pairs: set[Pair]) -> tuple[Pair, ...]:
            return tuple(sorted((a, b) for a, b in pairs if a in claims and b in claims))

        return Links(must=among(self.must), cannot=among(self.cannot))

    def edits_of(self, claims: Iterable[str]) -> list[EventEdit]:
        """The oldest first, so that the last word stands."""
        numbered = dict(edit for claim in claims for edit in self.edits.get(claim, ()))
        return [numbered[number] for number in sorted(numbered)]

    def claims_affected_since(self, before: "EventRules") -> set[str]:
        pairs = (self.must ^ before.must) | (self.cannot ^ before.cannot)
        edited = {claim for claim in {*self.edits, *before.edits} if self.edits.get(claim) != before.edits.get(claim)}
        return {claim for pair in pairs for claim in pair} | (self.rejected ^ before.rejected) | edited


def compile_event_rules(db: Database) -> EventRules:
    """A later merge lifts an earlier split of the same documents, and the other way round."""
    must: set[Pair] = set()
    cannot: set[Pair] = set()
    rejected: set[str] = set()
    edits: dict[str, list[tuple[int, EventEdit]]] = defaultdict(list)
    for number, correction, subjects in anchored_corrections(db):
        if isinstance(correction, MergeEvents):
            one, other = (list(anchored_claims(db, subjects[event])) for event in (correction.event, correction.into))
            cannot -= _pairs(product(one, other))
            must |= _pairs(pairwise(one + other))
        elif isinstance(correction, SplitEvent):
            anchors = subjects[correction.event]
            leaving = list(anchored_claims(db, (each for each in anchors if each.id in correction.documents)))
            staying = list(anchored_claims(db, (each for each in anchors if each.id not in correction.documents)))
            must = _split(must, set(leaving)) | _pairs(pairwise(leaving)) | _pairs(pairwise(staying))
            cannot |= _pairs(product(leaving, staying))
            for claim in leaving if staying else ():
                edits[staying[0]] += edits.pop(claim, [])
        elif isinstance(correction, RejectEvent):
            rejected.update(anchored_claims(db, subjects[correction.event]))
        elif isinstance(correction, EventEdit):
            for claim in islice(anchored_claims(db, subjects[correction.event]), 1):
                edits[claim].append((number, correction))
    return EventRules(must, cannot, rejected, dict(edits))


def _pairs(pairs: Iterable[Pair]) -> set[Pair]:
    return {(min(pair), max(pair)) for pair in pairs if pair[0] != pair[1]}


def _split(must: set[Pair], leaving: set[str]) -> set[Pair]:
    """Takes claims out of the chains that join them, and closes the gaps."""
    for claim in sorted(leaving):
        touching = {pair for pair in must if claim in pair}
        neighbours = sorted({other for pair in touching for other in pair} - {claim})
        must = (must - touching) | _pairs(pairwise(neighbours))
    return must
