"""What a Store needs from the server behind it."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Any, Protocol

from neo4j import Record, Session

Answer = tuple[Sequence[str], Iterable[Record]]
"""Columns and rows."""


class Server(Protocol):
    description: str
    """How an error message names it."""
    shared: bool
    """True if others may keep nodes here too, so that ours must be marked."""

    def session(self) -> Session:
        """A session that may write."""

    def read(self, cypher: str, parameters: dict[str, Any], timeout: float) -> AbstractContextManager[Answer]:
        """Run a user's query, so that it can neither write, nor read files, nor outlast the time limit."""

    def prepare(self) -> None:
        """Make the server ready for this workspace's writes, or raise StoreError if it is another's."""

    def is_empty(self) -> bool: ...

    def identity(self) -> str:
        """A name for the graph that the server holds."""

    def renew_identity(self) -> None: ...

    def note_filled(self) -> None:
        """Nodes were written: if they are all gone later, the graph was wiped."""

    def close(self) -> None: ...
