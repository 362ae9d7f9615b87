"""One run's way from sources into the workspace."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from kg.documents import Document, Failure
from kg.ingest.models import Extractors
from kg.ingest.sources import Source
from kg.ingest.stream import Piece
from kg.readers import ReadOptions
from kg.resolve.settle import settle_documents
from kg.workspace import sources
from kg.workspace.database import Database, digest
from kg.workspace.runs import Run, Tally, log_failure, save_run
from kg.workspace.sources import Seen
from kg.workspace.texts import Extraction, Text, save_text, text_of

Progress = Callable[[Tally, Failure | None], None]
"""Told the running tally after each step, with the failure if the step was one."""

_COMMIT_SECONDS = 1.0
_COMMIT_WRITES = 500


class Intake:
    """Writes are gathered and made in short transactions, so that none is open while we wait for a model."""

    def __init__(self, db: Database, run: Run, extractors: Extractors, progress: Progress | None) -> None:
        self._db = db
        self._run = run
        self._extractors = extractors
        self._progress = progress or (lambda tally, failure: None)
        self._writes: list[Callable[[], None]] = []
        self._committed = time.monotonic()
        self._seen: dict[str, Seen] = {}
        self._reading: Source | None = None
        self._whole = True

    def changed(
        self, offered: Iterable[Source | Failure], options: ReadOptions, collections: Sequence[str]
    ) -> Iterator[Source]:
        """Those that must be read. The others only join the collections."""
        manner = digest(options)
        for source in offered:
            if isinstance(source, Failure):
                self._fail(source)
                continue
            if source.key in self._seen:
                continue
            before = sources.last_seen(self._db, source.key)
            try:
                stamp = (stamp := source.stamp()) and f"{stamp} {manner}"
                seen = before if stamp and stamp == before.stamp else Seen(stamp, f"{source.digest()} {manner}")
            except OSError as error:
                self._fail(Failure(source.name, error.strerror or str(error)))
                continue
            if seen.digest != before.digest:
                self._seen[source.key] = seen
                yield source
                continue
            if seen != before:
                self._write(sources.mark_seen, source.key, seen)
            if collections:
                self._write(sources.add_to_collections, source.key, collections)
            self._run.tally.sources += 1
            self._run.tally.unchanged += 1
            self._step()

    def take(self, piece: Piece, outcome: Extraction | Failure | None, collections: Sequence[str]) -> None:
        """What a source held before is let go only when all of it has been read and extracted."""
        source, found = piece
        if source is not self._reading:
            self._reading, self._whole = source, True
            self._write(sources.begin_reading, source.key)
            self._write(sources.add_to_collections, source.key, collections)
        problem = outcome if isinstance(outcome, Failure) else found
        if isinstance(problem, Failure):
            self._whole = False
            self._fail(problem)
        elif isinstance(found, Document):
            text = text_of(found)
            self._run.tally.records += 1
            self.keep(text, outcome)
            self._write(sources.hold, source.key, found, text.id)
        else:
            self._run.tally.sources += 1
            self._reading, seen = None, self._seen.pop(source.key)
            if self._whole:
                self._write(sources.finish_reading, source.key, seen)
            self._step()

    def keep(self, text: Text, outcome: Extraction | Failure | None) -> None:
        if isinstance(outcome, Failure):
            self._fail(outcome)
            return
        if outcome:
            self._run.tally.extracted += 1
            self._write(save_text, text, outcome, self._extractors.version(text.kind))
        self._step()

    def commit(self) -> None:
        writes, self._writes = self._writes, []
        with self._db.transaction():
            for write in writes:
                write()
            save_run(self._db, self._run)
        settle_documents(self._db)
        self._committed = time.monotonic()

    def _write(self, function: Callable[..., None], *arguments: object) -> None:
        self._writes.append(partial(function, self._db, *arguments))

    def _fail(self, failure: Failure) -> None:
        self._run.tally.failures += 1
        self._write(log_failure, self._run, failure)
        self._step(failure)

    def _step(self, failure: Failure | None = None) -> None:
        self._progress(self._run.tally, failure)
        if len(self._writes) >= _COMMIT_WRITES or time.monotonic() - self._committed > _COMMIT_SECONDS:
            self.commit()
