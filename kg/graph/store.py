"""One graph store, embedded or Neo4j, behind the neo4j driver."""

import logging
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, Self, TypeVar

from neo4j.exceptions import (
    DriverError,
    Neo4jError,
    ServiceUnavailable,
    SessionExpired,
    TransientError,
)

from kg.errors import QueryError, StoreError, UsageError
from kg.graph.embedded import READERS
from kg.graph.embedded_server import EmbeddedServer
from kg.graph.neo4j_server import Neo4jServer
from kg.graph.parts import Changes, Edge, EdgeKey, Node, NodeKey
from kg.graph.refusals import met_a_deletion, query_error, store_error
from kg.graph.schema import LABELS, MARK, RELATIONSHIPS
from kg.graph.server import Server
from kg.graph.table import Table
from kg.graph.values import plain
from kg.graph.writer import Writer

DEFAULT_TIMEOUT = 30.0
LONGEST_TIMEOUT = max(READERS.values())
_ATTEMPTS = 3

T = TypeVar("T")


class _GraphChangedError(StoreError):
    pass


_PASSING_FAULTS = (ServiceUnavailable, SessionExpired, TransientError, _GraphChangedError)


def open_store(workspace: Path, neo4j: str | None) -> "Store":
    """The workspace's embedded store, started if need be, or else the Neo4j at that address."""
    logging.getLogger("neo4j").setLevel(logging.CRITICAL)  # It would log each failure that we also report.
    if neo4j is None:
        return Store(EmbeddedServer(workspace))
    server = Neo4jServer(workspace, neo4j)
    try:
        with _reporting(server):
            server.check()
    except StoreError:
        server.close()
        raise
    return Store(server)


class Store:
    """Threads may share one. It outlasts a restart of its server. Only one writer may use a graph at a time."""

    def __init__(self, server: Server) -> None:
        self._server = server

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._server.close()

    @property
    def identity(self) -> str:
        """Changes when the graph was cleared or wiped, or when this is another store."""
        return self._retrying(self._server.identity)

    def is_empty(self) -> bool:
        """True if it holds no workspace's nodes. It may hold the user's."""
        return self._retrying(self._server.is_empty)

    def apply(self, changes: Changes) -> None:
        """Not one transaction: after a failure, apply the same changes again."""

        def write() -> None:
            self._server.prepare()
            with self._server.session() as session:
                Writer(session, shared=self._server.shared).apply(changes)
            if changes.nodes:
                self._server.note_filled()

        self._retrying(write)

    def clear(self) -> None:
        """Delete every node and edge that we created."""

        def delete() -> None:
            self._server.prepare()
            with self._server.session() as session:
                Writer(session, shared=self._server.shared).clear()
            self._server.renew_identity()

        self._retrying(delete)

    def query(
        self,
        cypher: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        timeout: float = DEFAULT_TIMEOUT,
        max_rows: int | None = None,
    ) -> Table:
        """Run a query that can neither write nor read files, for at most `timeout` seconds."""
        values = dict(parameters or {})
        if not cypher.strip():
            raise QueryError("The query is empty")
        if not 0 < timeout <= LONGEST_TIMEOUT:
            raise UsageError(f"A query's time limit must be above 0 and at most {LONGEST_TIMEOUT} seconds")

        def read() -> Table:
            started = time.monotonic()
            try:
                with self._server.read(cypher, values, timeout) as (columns, records):
                    wanted = islice(records, None if max_rows is None else max_rows + 1)
                    rows = [tuple(map(plain, record)) for record in wanted]
            except (DriverError, Neo4jError) as error:
                if time.monotonic() - started >= timeout:
                    raise QueryError(f"The query was stopped at its time limit of {timeout:g} s") from error
                if met_a_deletion(error):
                    raise _GraphChangedError("The graph kept changing under the query. Ask again") from error
                if refusal := query_error(error):
                    raise refusal from error
                raise
            return Table(tuple(columns), rows[:max_rows], truncated=max_rows is not None and len(rows) > max_rows)

        return self._retrying(read)

    def nodes(self) -> Iterator[Node]:
        """Every node that we created, label by label, as a stream."""
        for label in LABELS:
            for (properties,) in self._stream(f"MATCH (n:{label}) {self._only_ours('n')} RETURN properties(n)"):
                yield Node(NodeKey(label, properties.pop("id")), properties)

    def edges(self) -> Iterator[Edge]:
        """Every edge that we created, type by type, as a stream."""
        for type, (sources, (target,)) in RELATIONSHIPS.items():
            for source in sources:
                match = f"MATCH (a:{source})-[r:{type}]->(b:{target}) {self._only_ours('r')}"
                for a, b, properties in self._stream(f"{match} RETURN a.id, b.id, properties(r)"):
                    key = EdgeKey(type, NodeKey(source, a), NodeKey(target, b), properties.pop("start", None))
                    yield Edge(key, properties)

    def dump(self) -> tuple[list[Node], list[Edge]]:
        """The whole graph, sorted by key. What a key holds (`id`, `start`) is not repeated among the properties."""
        return sorted(self.nodes(), key=lambda node: node.key), sorted(self.edges(), key=lambda edge: edge.key)

    def _only_ours(self, variable: str) -> str:
        return f"WHERE {variable}.{MARK} IS NOT NULL" if self._server.shared else ""

    def _stream(self, cypher: str) -> Iterator[list[Any]]:
        with _reporting(self._server), self._server.session() as session:
            for record in session.run(cypher):
                yield [plain(value) for value in record]

    def _retrying(self, work: Callable[[], T]) -> T:
        """Try again after a lost connection, a deadlock or a deletion. Connecting anew restarts an embedded store."""
        with _reporting(self._server):
            for _ in range(_ATTEMPTS - 1):
                try:
                    return work()
                except _PASSING_FAULTS:
                    continue
            return work()


@contextmanager
def _reporting(server: Server) -> Iterator[None]:
    try:
        yield
    except (DriverError, Neo4jError) as error:
        raise store_error(error, server.description) from error
