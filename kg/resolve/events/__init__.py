"""Turns claims into Events: one for each real occurrence."""

from collections import defaultdict
from collections.abc import Sequence
from hashlib import sha256

from extractors.hazards import HAZARDS
from kg.resolve.claims import Claim, Event, Links, ReportClaim, ReportedCount


def _facts(claim: Claim) -> tuple[str, str | None, tuple[str, ...]]:
    if isinstance(claim, ReportClaim):
        return claim.hazard, claim.occurrence.date, claim.occurrence.place_ids
    return claim.event.hazard, claim.event.date, claim.event.place_ids


def neighbourhood_keys(claim: Claim) -> frozenset[str]:
    hazard, date, places = _facts(claim)
    return frozenset({" ".join((hazard, date, *places)) if date and places else claim.id})


def resolve_events(claims: Sequence[Claim], links: Links) -> list[Event]:
    """Claims that state the same hazard, date and places are one Event."""
    label = {claim.id: min(neighbourhood_keys(claim)) for claim in claims}
    for pair in links.cannot:
        label[min(pair)] = min(pair)
    for one, other in sorted(links.must):
        label = {id: label[one] if key == label[other] else key for id, key in label.items()}
    groups = defaultdict(list)
    for claim in sorted(claims, key=lambda claim: claim.id):
        groups[label[claim.id]].append(claim)
    return [_event(group) for group in groups.values()]


def _event(claims: Sequence[Claim]) -> Event:
    hazard, date, places = _facts(claims[0])
    reports = sorted((c for c in claims if isinstance(c, ReportClaim)), key=lambda c: c.published or "")
    published = [report.published for report in reports if report.published]
    return Event(
        id=sha256(claims[0].id.encode()).hexdigest()[:16],
        claims=tuple(claim.id for claim in claims),
        name=f"{(date or '')[:4]} {HAZARDS[hazard].name}".strip(),
        name_zh=HAZARDS[hazard].name_zh,
        hazard=hazard,
        date=date,
        first_reported=min(published, default=None),
        last_reported=max(published, default=None),
        place_ids=places,
        counts={n: ReportedCount(r.id, c, r.published) for r in reports for n, c in r.occurrence.counts.items()},
    )


def counterpart(key: str) -> str:
    """The key whose holders are neighbours of this key's holders. For a key of any other origin, itself."""
    return {"+": "?", "?": "+"}.get(key[0], key[0]) + key[1:]
