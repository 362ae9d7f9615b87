"""The scheduler that stays running. APScheduler keeps the time; the calling thread, where signals arrive, works."""

import logging
from collections.abc import Generator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from queue import Empty, SimpleQueue

from apscheduler.schedulers.background import BackgroundScheduler
from filelock import FileLock, Timeout

from kg.errors import KgError
from kg.schedule.history import SourceRun, next_run
from kg.schedule.running import run_source, taking_turn
from kg.schedule.sources import ScheduledSource
from kg.settings import load_settings
from kg.workspace import Workspace

RELOAD_SECONDS = 5.0

log = logging.getLogger(__name__)


def serve(workspace: Path, *, jobs: int | None = None) -> Generator[tuple[ScheduledSource, SourceRun], None, None]:
    """Each run as it ends, for ever."""
    lock = FileLock(workspace / "schedule.lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise KgError(f"`kg schedule` is already running for {workspace}") from None
    timetable = _Timetable(workspace)
    try:
        while True:
            if source := timetable.wait():
                yield source, _run(workspace, source, jobs)
    finally:
        timetable.close()
        lock.release()


def _run(path: Path, source: ScheduledSource, jobs: int | None) -> SourceRun:
    """The workspace is opened anew, since its settings and its store may have changed."""
    try:
        with taking_turn(path), Workspace.open(path) as workspace:
            return run_source(workspace, source, jobs=jobs)
    except (KgError, OSError) as error:
        now = datetime.now(UTC)
        return SourceRun(started=now, finished=now, error=str(error))


class _Timetable:
    """A source has one job at a time, set when its run ends, so that times missed meanwhile never pile up."""

    def __init__(self, workspace: Path) -> None:
        self._workspace = workspace
        self._sources: Sequence[ScheduledSource] = ()
        self._complaint: str | None = None
        self._due: SimpleQueue[ScheduledSource] = SimpleQueue()
        self._taken: tuple[ScheduledSource, datetime] | None = None
        self._scheduler = BackgroundScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None})
        self._scheduler.start()

    def wait(self) -> ScheduledSource | None:
        """The next source that is due, or None after a few seconds without one."""
        if self._taken:
            source, started = self._taken
            self._set(source, source.time_after(started))
            self._taken = None
        self._follow_settings()
        try:
            source = self._due.get(timeout=RELOAD_SECONDS)
        except Empty:
            self._scheduler.wakeup()  # Its own wait does not count the time for which the machine slept.
            return None
        if source not in self._sources:
            return None
        self._taken = source, datetime.now(UTC)
        return source

    def _set(self, source: ScheduledSource, time: datetime) -> None:
        self._scheduler.add_job(self._due.put, "date", [source], id=source.label, run_date=time, replace_existing=True)

    def _follow_settings(self) -> None:
        try:
            sources = load_settings(self._workspace).sources
            if added := [source for source in sources if source not in self._sources]:
                with Workspace.open(self._workspace) as workspace:
                    for source in added:
                        self._set(source, next_run(workspace, source))
        except (KgError, OSError) as error:
            if str(error) != self._complaint:
                log.warning("%s", error)
            self._complaint = str(error)
        else:
            self._sources, self._complaint = sources, None

    def close(self) -> None:
        self._scheduler.shutdown()
