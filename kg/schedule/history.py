"""How each source's last run went, when its next is due, and the lock that keeps runs apart."""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from filelock import BaseFileLock, FileLock, Timeout
from msgspec import Struct, field

from kg.documents import Failure
from kg.schedule.sources import ScheduledSource
from kg.settings import SETTINGS_FILE
from kg.workspace import Workspace
from kg.workspace.database import Database
from kg.workspace.runs import INTERRUPTED, Tally

if TYPE_CHECKING:
    from kg.ingest.sources import Source

_GRACE = timedelta(minutes=10)
_GRACE_BEHIND_A_RUN = timedelta(hours=6)
"""A source waits its turn behind a long run, but a monitor must hear of one that hangs."""

Ingest = Callable[[Iterable["Source | Failure"]], None]
"""Takes what one run of a source found into the graph, and what has left a folder out of it."""
State = Literal["new", "ok", "running", "failed", "overdue"]


class SourceRun(Struct, kw_only=True):
    started: datetime
    finished: datetime | None = None
    error: str | None = None
    """Why it broke off."""
    tally: Tally = field(default_factory=Tally)
    waiting: int = 0
    """Files still being written, and articles still to be fetched."""
    failures: list[Failure] = []

    @property
    def failed(self) -> bool:
        return bool(self.error or self.failures)


class History(Struct, kw_only=True):
    last_run: SourceRun | None = None
    last_success: datetime | None = None
    running_since: datetime | None = None
    """It stays set when a run is killed."""


class SourceStatus(Struct, frozen=True, kw_only=True):
    name: str
    type: Literal["folder", "feed"]
    schedule: str
    state: State
    next_run: datetime
    last_success: datetime | None
    last_run: SourceRun | None

    @property
    def healthy(self) -> bool:
        return self.state != "overdue" and not (self.last_run and self.last_run.failed)


def load_history(db: Database, source: ScheduledSource) -> History:
    return db.recall(f"source {source.label}", History())


def save_history(db: Database, source: ScheduledSource, history: History) -> None:
    db.remember(f"source {source.label}", history)


def next_run(workspace: Workspace, source: ScheduledSource) -> datetime:
    """In the past for a source that is new, was cut short or has missed its time."""
    history = load_history(workspace.db, source)
    if history.running_since:
        return history.running_since
    if history.last_run:
        return source.time_after(history.last_run.started)
    return datetime.fromtimestamp((workspace.path / SETTINGS_FILE).stat().st_mtime, UTC)


def run_lock(workspace: Path) -> BaseFileLock:
    """Held for the whole of a run. The writer's lock is not: a slow feed must not hold up `kg ingest`."""
    return FileLock(workspace / "schedule-run.lock")


def source_statuses(workspace: Workspace) -> list[SourceStatus]:
    if not (sources := workspace.settings.sources):
        return []
    try:
        with run_lock(workspace.path).acquire(blocking=False):
            return [_status(workspace, source, busy=False) for source in sources]
    except Timeout:
        return [_status(workspace, source, busy=True) for source in sources]


def _status(workspace: Workspace, source: ScheduledSource, *, busy: bool) -> SourceStatus:
    history, due = load_history(workspace.db, source), next_run(workspace, source)
    run = history.last_run
    if history.running_since and not busy:
        run = SourceRun(started=history.running_since, error=INTERRUPTED)
    state: State
    if datetime.now(UTC) > due + (_GRACE_BEHIND_A_RUN if busy else _GRACE):
        state = "overdue"
    elif history.running_since and busy:
        state, due = "running", source.time_after(history.running_since)
    else:
        state = "new" if run is None else "failed" if run.failed else "ok"
    return SourceStatus(
        name=source.label,
        type="feed" if source.feed else "folder",
        schedule=f"every {source.every}" if source.every else f"cron {source.cron} {source.timezone or ''}".strip(),
        state=state,
        next_run=due,
        last_success=history.last_success,
        last_run=run,
    )
