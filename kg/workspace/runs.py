"""The log of runs, with each failure and its cause."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime

from msgspec import Struct

from kg.documents import Failure, printable
from kg.errors import KgError
from kg.workspace.database import Database, decode, encode, timestamp

INTERRUPTED = "interrupted"
_RUNS_KEPT = 200
"""For each subject, so that a busy feed never pushes out the log of a quiet folder."""


class Tally(Struct, kw_only=True):
    """What a run has done so far."""

    sources: int = 0
    """Files or feed entries dealt with, the unchanged ones included."""
    unchanged: int = 0
    records: int = 0
    extracted: int = 0
    failures: int = 0
    pruned: int = 0
    kept: list[str] = []
    """The missing or empty folders whose files were not pruned."""


class Run(Struct):
    id: int
    subject: str
    """What was asked for: paths, a feed, an upload."""
    started: datetime
    finished: datetime | None
    error: str | None
    """Why the run as a whole did not finish."""
    tally: Tally


@contextmanager
def logged_run(db: Database, subject: str) -> Iterator[Run]:
    """Only for the holder of the writer's lock: any other unfinished run must have been killed."""
    started = timestamp()
    with db.transaction():
        db.run("UPDATE runs SET error = ? WHERE finished IS NULL AND error IS NULL", INTERRUPTED)
        older = "SELECT id FROM runs WHERE subject = ? ORDER BY id DESC LIMIT -1 OFFSET ?"
        db.run(f"DELETE FROM runs WHERE id IN ({older})", subject, _RUNS_KEPT)
        insert = "INSERT INTO runs (subject, started, tally) VALUES (?, ?, ?) RETURNING id"
        run_id = db.value(insert, subject, started, encode(Tally()))
    run = Run(run_id, subject, datetime.fromisoformat(started), None, None, Tally())
    try:
        yield run
    except BaseException as error:
        run.error = printable(str(error)) or INTERRUPTED
        with suppress(KgError):  # On a full disk, the first error is the one to tell.
            _finish(db, run)
        raise
    _finish(db, run)


def _finish(db: Database, run: Run) -> None:
    run.finished = datetime.fromisoformat(timestamp())
    save_run(db, run)


def save_run(db: Database, run: Run) -> None:
    finished = run.finished and timestamp(run.finished)
    db.run(
        "UPDATE runs SET finished = ?, error = ?, tally = ? WHERE id = ?",
        finished,
        run.error,
        encode(run.tally),
        run.id,
    )


def log_failure(db: Database, run: Run, failure: Failure) -> None:
    db.run("INSERT INTO failures VALUES (?, ?, ?)", run.id, printable(failure.source), printable(failure.cause))


def list_runs(db: Database, *, subject: str | None = None, limit: int = 50) -> list[Run]:
    """The newest first."""
    rows = db.rows("SELECT * FROM runs WHERE ? IN (subject, '') ORDER BY id DESC LIMIT ?", subject or "", limit)
    moment = datetime.fromisoformat
    return [
        Run(run, about, moment(started), finished and moment(finished), error, decode(tally, type=Tally))
        for run, about, started, finished, error, tally in rows
    ]


def list_failures(db: Database, run: int) -> list[Failure]:
    return [Failure(*row) for row in db.rows("SELECT source, cause FROM failures WHERE run = ? ORDER BY rowid", run)]
