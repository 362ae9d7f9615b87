"""Making, listing and undoing corrections, and seeing what they and recent runs have changed."""

from datetime import datetime
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from extractors.papers.results import PaperExtraction
from extractors.places.gazetteer import all_places
from kg.errors import UsageError
from kg.graph.parts import NodeKey
from kg.ingest.models import Models
from kg.resolve import corrections as fix
from kg.resolve.anchors import Subjects, anchor
from kg.resolve.claims import Event, PaperClaim
from kg.resolve.corrections import Correction
from kg.resolve.delivery import publish
from kg.resolve.ledger import wordings_of
from kg.resolve.paper_rules import correct_paper, current_paper_rules, normal_name
from kg.resolve.shared_fragments import shared_fragment
from kg.resolve.testimony import testimonies_for
from kg.workspace import Workspace
from kg.workspace.database import Database, decode, encode, timestamp
from kg.workspace.documents import StoredDocument, load_document

T = TypeVar("T")


class MadeCorrection(Struct, frozen=True):
    id: int
    made: datetime
    summary: str
    """One line of plain text, with the names that things had then."""
    correction: Correction


class EventChange(Struct, frozen=True):
    event: str
    first_seen: datetime
    changed: datetime
    is_new: bool


def add_correction(workspace: Workspace, correction: Correction) -> int:
    """Returns its id. It is in the graph on return, unless an ingest is running, which then applies it.

    A `StoreError` means that it is saved, and that the graph will get it later.
    """
    db = workspace.db
    try:
        decode(encode(correction), type=Correction)
    except (msgspec.ValidationError, OverflowError) as error:
        raise UsageError(f"this correction is incomplete or out of range: {error}") from error
    if isinstance(correction, fix.SplitMethod) and not correction.into:
        correction = replace(correction, into=_id_after_split(workspace, correction))
    with db.transaction():
        subjects = _Subjects(db)
        summary = subjects.summarise(correction)
        insert = "INSERT INTO corrections VALUES (NULL, ?, ?, ?, ?) RETURNING id"
        number: int = db.value(insert, timestamp(), summary, encode(correction), encode(subjects.anchors))
        db.mark_stale("corrections", [str(number)])
    _publish_if_idle(workspace)
    return number


def undo_correction(workspace: Workspace, number: int) -> None:
    with workspace.db.transaction():
        if not workspace.db.run("DELETE FROM corrections WHERE id = ?", number).rowcount:
            raise UsageError(f"there is no correction {number}")
        workspace.db.mark_stale("corrections", [str(number)])
    _publish_if_idle(workspace)


def list_corrections(workspace: Workspace) -> list[MadeCorrection]:
    """The newest first."""
    rows = workspace.db.rows("SELECT id, made, summary, correction FROM corrections ORDER BY id DESC")
    return [
        MadeCorrection(number, datetime.fromisoformat(made), summary, decode(blob, type=Correction))
        for number, made, summary, blob in rows
    ]


def corrected_document(workspace: Workspace, document: str) -> StoredDocument | None:
    """A document's text and extraction, with mentions as the graph has them after corrections."""
    stored = load_document(workspace.db, document)
    if stored is None or not isinstance(stored.extraction, PaperExtraction):
        return stored
    corrected = correct_paper(document, stored.extraction, current_paper_rules(workspace.db))
    methods = {method: replace(wording, id=method) for method, wording in sorted(corrected.wordings, key=encode)}
    extraction = replace(stored.extraction, sentences=corrected.sentences, methods=tuple(methods.values()))
    return replace(stored, extraction=extraction)


def events_changed_since(workspace: Workspace, since: datetime) -> list[EventChange]:
    """The latest change first. A naive `since` is local time."""
    start, moment = timestamp(since), datetime.fromisoformat
    select = "SELECT id, first_seen, changed FROM events WHERE changed >= ? ORDER BY changed DESC"
    return [
        EventChange(event, moment(first_seen), moment(changed), first_seen >= start)
        for event, first_seen, changed in workspace.db.rows(select, start)
    ]


def _id_after_split(workspace: Workspace, split: fix.SplitMethod) -> str:
    """The linker's, unless it takes the name for the very method that the user tells it from."""
    from extractors.papers.lexicon import Lexicon
    from extractors.papers.linking import link
    from extractors.spans import Span

    try:
        lexicon = Lexicon.load(Models.of(workspace.path).lexicons)
    except ValueError as error:
        raise UsageError(str(error)) from error
    _, (named,) = link([split.name], [[Span(0, len(split.name), "method")]], lexicon)
    return normal_name(split.name) if named.id == split.method else named.id


def _publish_if_idle(workspace: Workspace) -> None:
    with workspace.writing_if_idle() as idle:
        if idle:
            publish(workspace)


class _Subjects:
    """Checks that what a correction names exists, names it in words, and gathers its anchors."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self.anchors: Subjects = {}

    def summarise(self, correction: Correction) -> str:
        match correction:
            case fix.MergeMethods(one, other) | fix.MergeEvents(one, other) if one == other:
                raise UsageError("nothing can be merged into itself")
            case fix.MergeMethods(method, into):
                return f"Merge {self._method(method)} into {self._method(into)}"
            case fix.SplitMethod(method, name, spellings, papers, into):
                if into in ("", method):
                    raise UsageError(f"what is split from {self._method(method)} needs a name of its own")
                if not (spellings or papers):
                    raise UsageError("say which spellings, or which papers, belong to the other method")
                which = ", ".join([*spellings, *map(self._paper, papers)])
                return f"Split {name} from {self._method(method)}: {which}"
            case fix.RenameMethod(method, name):
                return f"Rename {self._method(method)} to {name}"
            case fix.RejectMethod(method):
                return f"Reject the method {self._method(method)}"
            case fix.SetRelation(paper, method, relation):
                return f"{self._paper(paper)} {relation} {self._method(method)}"
            case fix.ExcludePaper(paper, reason):
                return f"Exclude {self._paper(paper)}: {reason}"
            case _:
                return self._summarise_for_event(correction, self._event(correction.event))

    def _summarise_for_event(self, correction: fix.EventCorrection, event: str) -> str:
        match correction:
            case fix.MergeEvents(into=into):
                return f"Merge {event} into {self._event(into)}"
            case fix.SplitEvent(documents=documents):
                if not set(documents) < {each.id for each in self.anchors[correction.event]}:
                    raise UsageError(f"choose some, but not all, of the documents of {event}")
                return f"Split from {event}: {', '.join(_title(self._document(each)) for each in documents)}"
            case fix.RenameEvent(name=name, name_zh=name_zh):
                if not (name or name_zh):
                    raise UsageError("give the event a name in at least one language")
                return f"Rename {event} to {' / '.join(filter(None, (name, name_zh)))}"
            case fix.RejectEvent():
                return f"Reject the event {event}"
            case fix.SetToll(count=count, value=value):
                return f"Set {count.replace('_', ' ')} of {event} to {'unknown' if value is None else value}"
            case fix.SetDate(date=date):
                return f"Set the date of {event} to {date}"
            case fix.SetPlaces(places=places):
                names = [_existing(all_places().get(place), "place", place).name_en for place in places]
                return f"Set the place of {event} to {', '.join(names) or 'unknown'}"

    def _method(self, method: str) -> str:
        key = NodeKey("Method", method)
        nodes = shared_fragment(key, wordings_of(self._db, key), current_paper_rules(self._db).names).nodes
        return str(_existing(nodes.get(key), "method", method)["name"])

    def _document(self, document: str) -> StoredDocument:
        return _existing(load_document(self._db, document), "document", document)

    def _paper(self, paper: str) -> str:
        stored = self._document(paper)
        if stored.document.kind != "paper":
            raise UsageError(f"{paper} is not a paper")
        self.anchors[paper] = [anchor(self._db, paper)]
        return _title(stored)

    def _event(self, event: str) -> str:
        blob = _existing(self._db.value("SELECT event FROM events WHERE id = ?", event), "event", event)
        reports_first = sorted(testimonies_for(self._db, event), key=lambda each: isinstance(each.claim, PaperClaim))
        self.anchors[event] = [anchor(self._db, each.document, each.claim) for each in reports_first]
        return decode(blob, type=Event).name


def _title(stored: StoredDocument) -> str:
    return f"“{stored.document.title}”" if stored.document.title else stored.id


def _existing(found: T | None, what: str, name: str) -> T:
    if found is None:
        raise UsageError(f"there is no {what} {name!r}")
    return found
