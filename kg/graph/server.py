"""What a Store needs from the server behind it."""

from collections.abc import Mapping
from typing import Any, Protocol

from neo4j import Session, Transaction


class Server(Protocol):
    description: str
    """How an error message names it."""
    shared: bool
    """True if others may keep nodes here too, so that ours must be marked."""

    def session(self) -> Session:
        """A session that may write."""

    def read_only_session(self, timeout: float) -> Session:
        """A session in which the server refuses writes."""

    def vet(self, transaction: Transaction, cypher: str, parameters: Mapping[str, Any]) -> None:
        """Raise QueryError if the query would do harm that the server does not refuse by itself."""

    def identity(self) -> str:
        """Make the server ready for this workspace's writes, and name the graph that it holds."""

    def renew_identity(self) -> None: ...

    def note_filled(self) -> None:
        """Nodes were written: if they are all gone later, the graph was wiped."""

    def close(self) -> None: ...
