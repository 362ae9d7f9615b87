"""Works out what follows from changes to the workspace: versions, then documents, then events.

Each step is a transaction that takes things off one queue of stale things and puts their consequences on the
next, so a run can stop anywhere and any later one finishes it.
"""

from collections import defaultdict

from extractors.papers.results import PaperExtraction
from kg.graph.parts import NodeKey
from kg.resolve.claims import Event
from kg.resolve.document_fragments import paper_fragment, report_fragment
from kg.resolve.event_fragments import edit_event, event_fragment, testimony_fragment
from kg.resolve.event_rules import EventRules, compile_event_rules
from kg.resolve.events import counterpart, resolve_events
from kg.resolve.fragments import Fragment
from kg.resolve.ledger import Ledger, posting
from kg.resolve.paper_rules import PaperRules, compile_paper_rules, correct_paper, current_paper_rules
from kg.resolve.testimony import (
    CLAIM_KEY,
    EVENT_KEY,
    assign_event,
    load_testimony,
    replace_testimonies,
    testimonies_in,
    testimonies_of,
)
from kg.workspace.database import Database, encode, timestamp
from kg.workspace.documents import load_document, regroup
from kg.workspace.neighbours import neighbourhood
from kg.workspace.texts import discard_unused_texts

_VERSIONS_AT_ONCE = 1000
_DOCUMENTS_AT_ONCE = 200
_CLAIM_KEYS_AT_ONCE = 500
_SHARED_AT_ONCE = 5000
_RULES = "@rules"


def settle(db: Database) -> None:
    """Only for the holder of the writer's lock."""
    while db.value("SELECT 1 FROM stale LIMIT 1"):
        settle_documents(db)
        _settle_events(db)
        _restate_shared(db)
        discard_unused_texts(db)


def settle_documents(db: Database) -> None:
    """Leaves events for later: one neighbourhood may be touched by every batch of a run."""
    while versions := db.stale("version", _VERSIONS_AT_ONCE):
        with db.transaction():
            regroup(db, versions)
            db.mark_fresh("version", versions)
            db.mark_stale("corrections", [_RULES])
    if db.stale("corrections", 1):
        _update_paper_rules(db)
    rules = current_paper_rules(db)
    while documents := db.stale("document", _DOCUMENTS_AT_ONCE):
        with posting(db, rules.names) as ledger:
            for document in documents:
                _project_document(db, ledger, document, rules)
            db.mark_fresh("document", documents)


def _update_paper_rules(db: Database) -> None:
    with db.transaction():
        before, rules = current_paper_rules(db), compile_paper_rules(db)
        db.mark_stale("document", rules.excluded ^ before.excluded)
        for method in rules.methods_affected_since(before):
            db.mark_stale_where("document", "SELECT document FROM document_methods WHERE method = ?", method)
        with posting(db, rules.names) as ledger:
            ledger.restate(NodeKey("Method", method) for method, _ in rules.names.items() ^ before.names.items())
        db.remember("paper rules", rules)
        db.run("DELETE FROM stale WHERE stage = 'corrections'")
        db.mark_stale("claim", [_RULES])


def _restate_shared(db: Database) -> None:
    while keys := db.stale("shared", _SHARED_AT_ONCE):
        with posting(db, current_paper_rules(db).names) as ledger:
            ledger.restate(NodeKey(*key.split(" ", 1)) for key in keys)
            db.mark_fresh("shared", keys)


def _project_document(db: Database, ledger: Ledger, document: str, rules: PaperRules) -> None:
    stored = load_document(db, document)
    fragment, testimonies = Fragment(), []
    db.run("DELETE FROM documents WHERE id = ?", document)
    if stored:
        db.run("INSERT INTO documents VALUES (?, ?, ?)", document, stored.document.kind, stored.document.ref)
    if stored and document not in rules.excluded:
        testimonies = testimonies_in(stored)
        if isinstance(stored.extraction, PaperExtraction):
            corrected = correct_paper(document, stored.extraction, rules)
            db.run_many("INSERT INTO document_methods VALUES (?, ?)", [(each, document) for each in corrected.passed])
            fragment = paper_fragment(stored, corrected, stored.extraction.study)
        else:
            fragment = report_fragment(stored, stored.extraction)
    ledger.write(document, fragment)
    replace_testimonies(db, document, testimonies)
    _project_testimonies(db, ledger, document)


def _project_testimonies(db: Database, ledger: Ledger, document: str) -> None:
    ledger.write(f"{document} events", testimony_fragment(testimonies_of(db, document)))


def _settle_events(db: Database) -> None:
    with db.transaction():
        rules = compile_event_rules(db)
        affected = rules.claims_affected_since(db.recall("event rules", EventRules()))
        db.mark_stale("claim", (CLAIM_KEY + claim for claim in affected))
        db.remember("event rules", rules)
    partners = defaultdict(list)
    for one, other in rules.must:
        partners[one].append(CLAIM_KEY + other)
        partners[other].append(CLAIM_KEY + one)
    while seeds := db.stale("claim", _CLAIM_KEYS_AT_ONCE):
        claims, keys = neighbourhood(db, "claim_keys", seeds, meets=counterpart, also=partners.__getitem__)
        _resolve_neighbourhood(db, claims, keys, rules)


def _resolve_neighbourhood(db: Database, claims: set[str], keys: set[str], rules: EventRules) -> None:
    testimonies = {claim: load_testimony(db, claim) for claim in sorted(claims)}
    heard = {claim: testimony.claim for claim, testimony in testimonies.items() if claim not in rules.rejected}
    events = resolve_events(list(heard.values()), rules.links_among(heard))
    event_of = {claim: event.id for event in events for claim in event.claims}
    moved = [testimony for claim, testimony in testimonies.items() if testimony.event != event_of.get(claim)]
    former = {key.removeprefix(EVENT_KEY) for key in keys if key.startswith(EVENT_KEY)}

    with posting(db, {}) as ledger:
        for found in events:
            event, corrected = edit_event(found, rules.edits_of(found.claims))
            behind = [testimonies[claim] for claim in sorted(event.claims)]
            if ledger.write(f"Event {event.id}", event_fragment(event, corrected, behind)):
                _log_event(db, event, {testimony.event for testimony in behind})
        for gone in former - {event.id for event in events}:
            ledger.write(f"Event {gone}", Fragment())
            db.run("DELETE FROM events WHERE id = ?", gone)
        for testimony in moved:
            assign_event(db, testimony.claim.id, event_of.get(testimony.claim.id))
        for document in sorted({testimony.document for testimony in moved}):
            _project_testimonies(db, ledger, document)
        db.mark_fresh("claim", keys)


def _log_event(db: Database, event: Event, predecessors: set[str | None]) -> None:
    """An event is not new just because its id is."""
    now = timestamp()
    seen = [db.value("SELECT first_seen FROM events WHERE id = ?", each) for each in predecessors]
    db.run(
        "INSERT INTO events VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE"
        " SET changed = excluded.changed, event = excluded.event WHERE event != excluded.event",
        *(event.id, min(filter(None, seen), default=now), now, encode(event)),
    )
