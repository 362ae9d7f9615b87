"""An Event as nodes and edges, and the edges that lead to it from documents."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, get_args

from msgspec.structs import replace

from extractors.hazards import FLOOD_TYPES
from extractors.reports.results import Count, CountName
from kg.graph.parts import NodeKey
from kg.resolve.claims import Event, PaperClaim, ReportedCount
from kg.resolve.corrections import EventEdit, RenameEvent, SetDate, SetPlaces, SetToll
from kg.resolve.document_fragments import occurrence_evidence
from kg.resolve.fragments import FLOOD, Fragment, hazard_roles, sentence_id
from kg.resolve.testimony import Testimony

_EVIDENCE_SHOWN = 5
"""For an event's place or hazard; hundreds of reports may agree on one."""
_THE_USER = ""
"""In place of a report, behind a toll that was set by a correction."""


def edit_event(event: Event, edits: Iterable[EventEdit]) -> tuple[Event, list[str]]:
    """The event as corrected, and the names of the corrected properties."""
    fields: dict[str, Any] = {}
    counts, corrected = dict(event.counts), set[str]()
    for edit in edits:
        match edit:
            case RenameEvent():
                names = {"name": edit.name, "name_zh": edit.name_zh}
                fields |= {field: name.strip() for field, name in names.items() if name}
            case SetDate():
                fields["date"] = edit.date.isoformat()
            case SetPlaces():
                fields["place_ids"] = tuple(dict.fromkeys(edit.places))
            case SetToll():
                corrected.add(edit.count)
                counts.pop(edit.count, None)
                if edit.value is not None:
                    as_of = edit.as_of.isoformat() if edit.as_of else None
                    counts[edit.count] = ReportedCount(_THE_USER, Count(edit.value, "exact", 0), as_of)
    corrected.update(field.removesuffix("_ids") for field in fields)
    return replace(event, counts=counts, **fields), sorted(corrected)


def event_fragment(event: Event, corrected: Sequence[str], testimonies: Sequence[Testimony]) -> Fragment:
    fragment = Fragment()
    key = fragment.node(
        "Event",
        event.id,
        **{
            name: getattr(event, name)
            for name in ("name", "name_zh", "hazard", "date", "first_reported", "last_reported", "magnitude")
        },
        **toll_properties(event),
        places=sorted(event.place_ids),
        report_count=sum(not isinstance(testimony.claim, PaperClaim) for testimony in testimonies),
        paper_count=len({testimony.document for testimony in testimonies if isinstance(testimony.claim, PaperClaim)}),
        collections=sorted({name for testimony in testimonies for name in testimony.collections}),
        corrected=corrected or None,
    )

    evidence: dict[str, list[str]] = defaultdict(list)
    for document, _, claim, hazard_evidence, _ in testimonies:
        if isinstance(claim, PaperClaim):
            shown = {place: position for place in claim.event.place_ids for position in claim.event.evidence[:1]}
        else:
            position = claim.occurrence.evidence.get("place")
            shown = {} if position is None else dict.fromkeys(claim.occurrence.place_ids, position)
        for subject, position in (shown | hazard_evidence).items():
            if len(evidence[subject]) < _EVIDENCE_SHOWN:
                evidence[subject].append(sentence_id(document, position))

    floods = FLOOD.id in (event.hazard, *event.secondary_hazards)
    flood_types = [hazard for hazard in FLOOD_TYPES if floods and hazard in evidence]
    fragment.about(key, hazard_roles([event.hazard], event.secondary_hazards, flood_types), evidence)
    for place in event.place_ids:
        fragment.edge(key, "LOCATED_IN", fragment.place(place), evidence=evidence[place])
    return fragment


def toll_properties(event: Event) -> dict[str, Any]:
    counts = [event.counts[name] for name in get_args(CountName) if name in event.counts]
    reported = (sentence_id(each.report, each.count.sentence) for each in counts if each.report != _THE_USER)
    return {
        **_count_properties({name: each.count for name, each in event.counts.items()}),
        "as_of": counts[0].as_of if counts else None,
        "evidence": list(dict.fromkeys(reported)),
    }


def testimony_fragment(testimonies: Sequence[Testimony]) -> Fragment:
    """One document's REPORTS or STUDIES edges."""
    fragment = Fragment()
    positions = defaultdict[str, set[int]](set)
    for document, event, claim, hazard_evidence, _ in testimonies:
        if event is None:
            continue
        if isinstance(claim, PaperClaim):
            source, relation, facts = NodeKey("Paper", document), "STUDIES", {}
            positions[event].update(claim.event.evidence)
        else:
            source, relation, occurrence = NodeKey("Report", document), "REPORTS", claim.occurrence
            facts = {"date": occurrence.date, "magnitude": occurrence.magnitude, **_count_properties(occurrence.counts)}
            showing_hazard = {at for hazard, at in hazard_evidence.items() if hazard == claim.hazard}
            positions[event] = occurrence_evidence(occurrence) or showing_hazard
        evidence = [sentence_id(document, position) for position in sorted(positions[event])]
        fragment.edge(source, relation, NodeKey("Event", event), **facts, evidence=evidence)
    return fragment


def _count_properties(counts: dict[CountName, Count]) -> dict[str, Any]:
    return {
        **{name: count.value for name, count in counts.items()},
        **{f"{name}_precision": count.precision for name, count in counts.items()},
    }
