"""One run of a feed: its new and changed entries go in, with their articles. None ever goes out."""

import time

import httpx
from msgspec import Struct
from msgspec.structs import replace

from kg.documents import Document, Failure, Kind
from kg.errors import InputError
from kg.ingest.sources import Source
from kg.readers.records import EnglishReportError
from kg.schedule.entries import Entry, entry_document, parse_feed
from kg.schedule.fetching import Fetcher, RefusedError, UnavailableError
from kg.schedule.history import Ingest, SourceRun
from kg.schedule.sources import ScheduledSource
from kg.workspace import Workspace
from kg.workspace.database import digest
from kg.workspace.sources import feed_key, last_seen

FETCHING_SECONDS = 600
"""Articles that are not fetched by then wait for the next run, so that other sources get their turn."""
_ATTEMPTS = 3
_OUTAGE_SECONDS = 3 * 86_400
"""For this long, the attempts that find a server down or busy are not counted."""
_ENTRIES_REMEMBERED = 5000
"""Besides those in the feed now."""
_CONDITIONS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}


class _Pending(Struct):
    entry: Entry
    since: float
    attempts: int = 0


class _Memory(Struct):
    conditions: dict[str, str] = {}
    """The headers that make the next request conditional."""
    seen: dict[str, str] = {}
    """By id, the digest of each entry that is in, refused or pending."""
    recent: list[str] = []
    """The ids in `seen`, the most recently listed first."""
    pending: dict[str, _Pending] = {}
    """Whole entries, since the feed may be unchanged, or have dropped them, by their next attempt."""
    resting: dict[str, float] = {}


def run_feed(workspace: Workspace, source: ScheduledSource, feed: str, run: SourceRun, ingest: Ingest) -> None:
    db, name = workspace.db, f"{feed_key(feed)}/{digest((feed, source.collection, source.kind))}"
    memory = db.recall(name, _Memory())
    memory.resting = {host: until for host, until in memory.resting.items() if until > time.time()}
    try:
        fetcher = Fetcher(feed, memory.resting)
        _poll(fetcher, feed, memory)
    except InputError as error:
        db.remember(name, memory)
        ingest([Failure(source.label, str(error))])
        return

    deadline = time.monotonic() + FETCHING_SECONDS
    offered: list[Source | Failure] = []
    whole: dict[str, _Pending] = {}
    for pending in list(memory.pending.values()):
        if time.monotonic() > deadline:
            break
        entry = pending.entry
        label = entry.link or f"{source.label}, {entry.title or entry.text:.60}"
        document, obstacle = _read_entry(entry, source.kind, fetcher)
        key = f"{feed_key(feed)}/{digest(entry.id)}"
        if obstacle:
            retried = _count_attempt(memory, pending, obstacle)
            failure = Failure(label, _explain(obstacle, has_summary=bool(document), retried=retried))
            # With a failure in it, a source only adds to what it held: a summary never replaces an article.
            offered.append(Source(key, label, [document, failure]) if document else failure)
        elif document:
            whole[key] = pending
            offered.append(Source(key, label, [document]))
    ingest(offered)

    for key, pending in whole.items():
        if last_seen(db, key).digest:
            del memory.pending[pending.entry.id]
        else:
            _count_attempt(memory, pending)
    run.waiting = len(memory.pending)
    db.remember(name, memory)  # Only now, so that a run that breaks off is given the whole feed again.


def _poll(fetcher: Fetcher, feed: str, memory: _Memory) -> None:
    """Makes the new and changed entries pending. On an error `memory` has none of the answer."""
    reply = fetcher.get(feed, memory.conditions)
    if reply.body is None:
        return
    base = str(reply.url.copy_with(query=None, fragment=None))  # A link such as `#top` would inherit the query's key.
    entries = parse_feed(reply.body, url=base, content_type=reply.headers.get("Content-Type", ""))
    for entry in entries:
        fingerprint = digest(replace(entry, publisher=""))  # Some feeds have today's date in their title.
        if memory.seen.get(entry.id) != fingerprint:
            memory.seen[entry.id] = fingerprint
            memory.pending[entry.id] = _Pending(entry, time.time())
    listed = [entry.id for entry in entries]
    memory.recent = list(dict.fromkeys([*listed, *memory.recent]))[: len(listed) + _ENTRIES_REMEMBERED]
    memory.seen = {entry_id: memory.seen[entry_id] for entry_id in memory.recent}
    memory.conditions = _conditions(reply.headers)


def _conditions(headers: httpx.Headers) -> dict[str, str]:
    return {asked: value for told, asked in _CONDITIONS.items() if (value := headers.get(told)) and value.isascii()}


def _read_entry(entry: Entry, kind: Kind | None, fetcher: Fetcher) -> tuple[Document | None, InputError | None]:
    """The fullest document that could be had, and what stood in the way of a fuller one."""
    link = entry.link if entry.is_summary else None
    summary = None
    if entry.title or entry.text or not link:
        try:
            summary = entry_document(entry, kind)
        except InputError as error:
            is_unmarked = isinstance(error, EnglishReportError) and kind is None
            hint = '; for a feed of papers, not English news, set kind = "paper"' if is_unmarked else ""
            return None, RefusedError(f"{error}{hint}")
    try:
        return _with_article(entry, kind, link, fetcher) if link else summary, None
    except InputError as error:
        return summary, error


def _with_article(entry: Entry, kind: Kind | None, link: str, fetcher: Fetcher) -> Document:
    reply = fetcher.get(link)
    if "html" not in reply.headers.get("Content-Type", "html").lower():
        raise RefusedError("the link is not a web page")
    if not reply.body:
        raise InputError("the page is empty")
    try:
        return entry_document(entry, kind, reply.body)
    except InputError:
        raise
    except Exception as error:  # Given a damaged page, the HTML libraries raise errors of every type.
        raise InputError(f"the page cannot be read ({type(error).__name__})") from error


def _count_attempt(memory: _Memory, pending: _Pending, error: InputError | None = None) -> bool:
    """Whether there will be another."""
    is_outage = isinstance(error, UnavailableError) and time.time() < pending.since + _OUTAGE_SECONDS
    pending.attempts += not is_outage
    if isinstance(error, RefusedError) or pending.attempts >= _ATTEMPTS:
        del memory.pending[pending.entry.id]
    return pending.entry.id in memory.pending


def _explain(error: InputError, *, has_summary: bool, retried: bool) -> str:
    return f"{error}{'; its summary is kept' * has_summary}{'; the next run tries again' * retried}"
