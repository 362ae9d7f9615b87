"""The workspace: everything that the graph is a function of."""

import logging
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Self
from urllib.parse import urlsplit

from filelock import FileLock, Timeout

from kg.errors import UsageError
from kg.settings import load_settings
from kg.workspace.database import DATABASE_FILE, FORMAT, Database
from kg.workspace.migrations import migrate

if TYPE_CHECKING:
    from kg.graph.store import Store

EMBEDDED = "embedded"
_SCHEMES = ("bolt", "bolt+s", "bolt+ssc", "neo4j", "neo4j+s", "neo4j+ssc")

log = logging.getLogger(__name__)


class Workspace:
    """Cheap to open, and for one thread at a time: open one for each."""

    def __init__(self, path: Path, neo4j: str | None) -> None:
        self.path = path
        self.settings = load_settings(path)
        _check_store(self.settings.neo4j)
        self.db = Database(path / DATABASE_FILE)
        self._lock = FileLock(path / "writer.lock", thread_local=False)
        if self.db.format < FORMAT:
            with self.writing():  # An earlier release may still be at work.
                migrate(self.db)
        self.neo4j = self._choose_store(neo4j)
        """None for the embedded store."""

    @classmethod
    def open(cls, path: Path, neo4j: str | None = None, *, create: bool = True) -> Self:
        """`neo4j` is a URI or `embedded`, and is remembered."""
        path = path.expanduser().resolve()
        _check_store(neo4j)
        if not (create or neo4j or cls.exists(path)):
            raise UsageError(f"there is no workspace at {path}: fill one with `kg ingest`, or name it with --workspace")
        try:
            path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UsageError(f"cannot make a workspace at {path}: {error.strerror}") from error
        return cls(path, neo4j)

    @staticmethod
    def exists(path: Path) -> bool:
        return (path.expanduser() / DATABASE_FILE).is_file()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.db.close()

    def _choose_store(self, given: str | None) -> str | None:
        """Of `--neo4j` and `kg.toml`, the one changed last decides."""
        remembered = self.db.recall("neo4j", [None, None])
        chosen, setting = given or remembered[0], self.settings.neo4j
        if not given and setting != remembered[1]:
            chosen = None
        if remembered != [chosen, setting]:
            self.db.remember("neo4j", [chosen, setting])
        return None if (chosen or setting) == EMBEDDED else chosen or setting

    def connect(self) -> AbstractContextManager["Store"]:
        """The store as it is, perhaps behind the workspace."""
        from kg.graph.store import open_store

        return open_store(self.path, self.neo4j)

    @contextmanager
    def store(self) -> Iterator["Store"]:
        """The store, with the writes it lacked. It does not wait for an ingest that is still making them."""
        from kg.resolve.delivery import catch_up_if_idle

        with self.connect() as store:
            catch_up_if_idle(self, store)
            yield store

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Waits until no other writer is at work. It may be nested."""
        with self.writing_if_idle() as idle:
            if not idle:
                log.warning("Waiting for another command to finish writing to %s", self.path)
            with self._lock:
                yield

    @contextmanager
    def writing_if_idle(self) -> Iterator[bool]:
        """Yields whether we are now the writer."""
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            held = False
        else:
            held = True
        try:
            yield held
        finally:
            if held:
                self._lock.release()


def _check_store(name: str | None) -> None:
    if name is None or name == EMBEDDED:
        return
    if "@" in name:
        raise UsageError("a Neo4j URI takes no credentials: set NEO4J_USERNAME and NEO4J_PASSWORD")
    try:
        parts = urlsplit(name)
        valid = parts.scheme in _SCHEMES and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise UsageError(f"{name!r} is neither `{EMBEDDED}` nor a Neo4j URI such as neo4j://localhost:7687")
