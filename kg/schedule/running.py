"""Runs sources one at a time, and records how each went."""

import logging
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from filelock import FileLock, Timeout

from kg.documents import Failure, printable
from kg.errors import KgError
from kg.ingest import operations
from kg.ingest.sources import Source
from kg.schedule.folders import run_folder
from kg.schedule.history import SourceRun, load_history, next_run, run_lock, save_history
from kg.schedule.sources import ScheduledSource
from kg.schedule.timing import parse_interval
from kg.workspace import Workspace
from kg.workspace.runs import Tally

_JITTER = timedelta(seconds=30)
"""Called each quarter of an hour, we would otherwise find a source of "15m" a moment short of due half the time."""

log = logging.getLogger(__name__)


def run_once(
    workspace: Workspace, *, only_due: bool = False, jobs: int | None = None
) -> Generator[tuple[ScheduledSource, SourceRun], None, None]:
    """Waits for a run in progress. If another call is waiting already, that one does the work and this one none."""
    with ExitStack() as stack:
        try:
            with FileLock(workspace.path / "schedule-queue.lock", blocking=False):
                stack.enter_context(taking_turn(workspace.path))
        except Timeout:
            log.warning("A run is in progress and another is waiting, which will read what is new")
            return
        for source in workspace.settings.sources:
            if not only_due or _is_due(workspace, source):
                yield source, run_source(workspace, source, jobs=jobs)


def _is_due(workspace: Workspace, source: ScheduledSource) -> bool:
    early = min(_JITTER, parse_interval(source.every) / 10) if source.every else timedelta(0)
    return next_run(workspace, source) - early <= datetime.now(UTC)


@contextmanager
def taking_turn(workspace: Path) -> Iterator[None]:
    lock = run_lock(workspace)
    try:
        lock.acquire(timeout=1)
    except Timeout:
        log.warning("Waiting for another run of the sources to finish")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def run_source(workspace: Workspace, source: ScheduledSource, *, jobs: int | None = None) -> SourceRun:
    """For the one whose turn it is. Whatever goes wrong, short of an interrupt, is in the result."""
    run = SourceRun(started=datetime.now(UTC))

    def note(tally: Tally, failure: Failure | None) -> None:
        run.tally = tally
        if failure:
            run.failures.append(Failure(printable(failure.source), printable(failure.cause)))

    def ingest(found: Iterable[Source | Failure]) -> None:
        run.tally = operations.ingest(
            workspace,
            found,
            subject=source.label,
            collections=source.collections,
            kind=source.kind,
            prune=[source.folder] if source.folder else [],
            jobs=jobs,
            progress=note,
        ).tally

    history = load_history(workspace.db, source)
    try:
        history.running_since = run.started
        save_history(workspace.db, source, history)
        if source.folder:
            run_folder(workspace, source, source.folder, run, ingest)
        elif source.feed:
            from kg.schedule.feeds import run_feed  # A run of folders has no need of HTTP.

            run_feed(workspace, source, source.feed, run, ingest)
    except (KgError, OSError) as error:
        run.error = printable(str(error))
    except Exception as error:  # Nobody is watching, and the other sources must still run.
        log.exception("Unexpected error in %s", source.label)
        run.error = printable(f"{type(error).__name__}: {error}")
    run.finished = datetime.now(UTC)
    history.last_run, history.running_since = run, None
    if not run.failed:
        history.last_success = run.finished
    try:
        save_history(workspace.db, source, history)
    except KgError as error:
        run.error = run.error or str(error)
    return run
