"""One run of a folder: its files are offered, but for those still being written or known to be faulty."""

import time
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from msgspec import Struct

from kg.documents import Failure
from kg.ingest.sources import Source, file_sources
from kg.schedule.history import Ingest, SourceRun
from kg.schedule.settling import QUIET_SECONDS, settled
from kg.schedule.sources import ScheduledSource
from kg.workspace import Workspace
from kg.workspace.database import digest
from kg.workspace.sources import last_seen, locate

_RETRY_SECONDS = 3600


class _Faulty(Struct, frozen=True):
    """A file that failed. Until it changes, or an hour has passed, its failures are repeated without reading it."""

    tried: float
    failures: list[Failure]

    def holds_for(self, file: Source) -> bool:
        assert isinstance(file.content, Path)
        try:
            stat = file.content.stat()
        except OSError:
            return False
        is_unchanged = max(stat.st_mtime, stat.st_ctime) < self.tried - QUIET_SECONDS
        return is_unchanged and time.time() < self.tried + _RETRY_SECONDS


class _Memory(Struct):
    faulty: dict[str, _Faulty] = {}


def run_folder(workspace: Workspace, source: ScheduledSource, folder: Path, run: SourceRun, ingest: Ingest) -> None:
    db, name = workspace.db, f"folder {digest((locate(folder).as_uri(), source.collection, source.kind))}"
    found = list(file_sources([folder], workspace=workspace.path))
    files = {file.key: file for file in found if isinstance(file, Source)}
    known = db.recall(name, _Memory()).faulty
    faulty = {key: fault for key, fault in known.items() if key in files and fault.holds_for(files[key])}
    unsettled: list[Source] = []
    ingest(
        chain(
            (failure for failure in found if isinstance(failure, Failure)),
            (failure for fault in faulty.values() for failure in fault.failures),
            settled((file for key, file in files.items() if key not in faulty), unsettled),
        )
    )
    run.waiting = len(unsettled)
    if run.failures and not workspace.settings.grobid:  # With a server in between, the fault may not be the file's.
        unread = (file for key, file in files.items() if key not in faulty and not last_seen(db, key).digest)
        faulty.update(_faults(unread, run))
    if faulty != known:
        db.remember(name, _Memory(faulty))


def _faults(files: Iterable[Source], run: SourceRun) -> Iterator[tuple[str, _Faulty]]:
    for file in files:
        # A failure names the file, or a line, member or record in it.
        within = tuple(file.name + separator for separator in ":/,")
        if failures := [one for one in run.failures if one.source == file.name or one.source.startswith(within)]:
            yield file.key, _Faulty(run.started.timestamp(), failures)
