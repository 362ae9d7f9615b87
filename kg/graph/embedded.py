"""Finding, starting and stopping the process that owns a workspace's embedded store.

The owner holds `owner.lock` for as long as it lives, so a free lock means that it is gone, however it ended. It exits
when its address file is removed. No process id is kept, and so none can go stale.
"""

import importlib.util
import subprocess
import sys
import threading
import time
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from kg.errors import StoreError

DIRECTORY = "graph"
DATABASE = "graph"
ADDRESS_FILE = "address.json"
OWNER_LOCK = "owner.lock"
LOG_FILE = "owner.log"
WRITER = "root"
READERS = {f"reader{limit}": limit for limit in (1, 2, 3, 5, 10, 15, 20, 30, 60, 120, 300, 600)}
"""The read-only users, each with the seconds that its queries may take. ArcadeDB ignores a driver's time-out."""

_PATIENCE_SECONDS = 300
_POLL_SECONDS = 0.05


class Address(msgspec.Struct, frozen=True, kw_only=True):
    port: int
    writer_password: str
    reader_password: str


def start(workspace: Path) -> Address:
    """The address of the workspace's owner process, which is started unless it is running."""
    directory = workspace.resolve() / DIRECTORY
    directory.mkdir(mode=0o700, parents=True, exist_ok=True)
    with _turn(directory):
        process = None
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while time.monotonic() < deadline:
            if _has_owner(directory):
                if address := read_address(directory):
                    return address
            elif process is None:
                process = _spawn(directory)
            elif process.poll() is not None:
                raise StoreError(f"The embedded store could not start: {_last_words(directory / LOG_FILE)}")
            time.sleep(_POLL_SECONDS)
    raise StoreError(f"The embedded store did not start in {_PATIENCE_SECONDS} s; see {directory / LOG_FILE}")


def stop(workspace: Path) -> bool:
    """Stop the workspace's owner process and wait for it to end. False if none was running."""
    directory = workspace / DIRECTORY
    if not directory.is_dir():
        return False
    with _turn(directory):
        was_running = _has_owner(directory)
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while _has_owner(directory):
            if time.monotonic() > deadline:
                raise StoreError(f"The embedded store did not stop; see {directory / LOG_FILE}")
            (directory / ADDRESS_FILE).unlink(missing_ok=True)
            time.sleep(_POLL_SECONDS)
    return was_running


def read_address(directory: Path) -> Address | None:
    try:
        return msgspec.json.decode((directory / ADDRESS_FILE).read_bytes(), type=Address)
    except FileNotFoundError:
        return None


def _turn(directory: Path) -> FileLock:
    """Clients take turns, or one's look at the owner's lock would pass for an owner with the other."""
    return FileLock(directory / "start.lock")


def _has_owner(directory: Path) -> bool:
    try:
        with FileLock(directory / OWNER_LOCK, timeout=0):
            return False
    except Timeout:
        return True


def _spawn(directory: Path) -> subprocess.Popen[bytes]:
    if importlib.util.find_spec("arcadedb_embedded") is None:
        raise StoreError(
            "The embedded store needs `pip install arcadedb-embedded`, which has no build for Intel Macs, Windows on "
            "Arm or Linux with glibc before 2.34. There, use Neo4j: --neo4j bolt://HOST:7687"
        )
    (directory / ADDRESS_FILE).unlink(missing_ok=True)
    detached = 0
    if sys.platform == "win32":
        detached = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    with (directory / LOG_FILE).open("wb") as log:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "kg.graph.owner"],
            cwd=directory,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
            creationflags=detached,
        )
    threading.Thread(target=process.wait, daemon=True).start()  # A long-lived client would otherwise keep a zombie.
    return process


def _last_words(log: Path) -> str:
    lines = log.read_text(encoding="utf-8", errors="replace").strip().splitlines() or ["it was killed"]
    return f"{lines[-1].strip()} (see {log})"
