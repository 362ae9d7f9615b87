"""Keeps files that are still being written out of a run. Half a text file reads as well as a whole one."""

import os
import signal
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from kg.ingest.sources import Source

QUIET_SECONDS = 2.0
_PAUSE_SECONDS = 600
"""How long a program that has a file open may leave it alone and still be taken to be writing it."""


def settled(files: Iterable[Source], unsettled: list[Source]) -> Iterator[Source]:
    """Fresh files come last, once they have been still for a moment. Those that are not go to `unsettled`."""
    fresh: list[tuple[Source, Path, tuple[float, int]]] = []
    for file in files:
        assert isinstance(file.content, Path)
        look = _look(file.content)
        age = time.time() - look[0]
        if age < QUIET_SECONDS or (age < _PAUSE_SECONDS and _is_open_for_writing(file.content)):
            fresh.append((file, file.content, look))
        else:
            yield file
    if fresh:
        newest = max(changed for _, _, (changed, _) in fresh)
        time.sleep(min(max(newest + QUIET_SECONDS - time.time(), 0), QUIET_SECONDS))
    for file, path, look in fresh:
        if _look(path) == look and not _is_open_for_writing(path):
            yield file
        else:
            unsettled.append(file)


def _look(path: Path) -> tuple[float, int]:
    """When it last changed, and its size."""
    try:
        stat = path.stat()
    except OSError:
        return 0, 0  # The ingest meets the same error, and names it.
    is_postdated = stat.st_mtime > time.time() + _PAUSE_SECONDS
    return stat.st_ctime if is_postdated else stat.st_mtime, stat.st_size


def _is_open_for_writing(path: Path) -> bool:
    """Linux tells, of a user's own files, by refusing a read lease. Elsewhere the answer is no."""
    if sys.platform != "linux":
        return False
    import fcntl

    try:
        with path.open("rb", buffering=0) as file:
            # A writer that arrives while we hold the lease would otherwise end this process with SIGIO.
            fcntl.fcntl(file, fcntl.F_SETSIG, signal.SIGURG)
            fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_RDLCK)
    except OSError as error:
        return isinstance(error, BlockingIOError) and _is_local(path)
    return False


def _is_local(path: Path) -> bool:
    """NFS and SMB refuse leases on files that nobody has open."""
    device = path.stat().st_dev
    number = f"{os.major(device)}:{os.minor(device)}"
    mounts = Path("/proc/self/mountinfo").read_text(errors="replace").splitlines()
    types = (mount.partition(" - ")[2] for mount in mounts if mount.split()[2] == number)
    return not any(name.startswith(("nfs", "cifs", "smb")) for name in types)
