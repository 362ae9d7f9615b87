"""Connections to the user's Neo4j, and the claim that ties its database to one workspace.

The claim is the name of an index, `hazardgraph_claim_<workspace>_<generation>`. A node would turn up in the user's
counts and pictures.
"""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock
from neo4j import READ_ACCESS, WRITE_ACCESS, GraphDatabase, Session
from neo4j.exceptions import ConfigurationError

from kg.errors import StoreError, UsageError
from kg.graph.guard import refuse_unsafe
from kg.graph.schema import LABELS, MARK, schema_name, schema_statements
from kg.graph.server import Answer

_CONNECT_SECONDS = 5
_WORKSPACE_ID_FILE = "neo4j-claim"
_CLAIM = "hazardgraph_claim_"
_FILLED = "hazardgraph_filled"
_HOLDS_OUR_NODES = "RETURN " + " OR ".join(
    f"EXISTS {{ MATCH (n:{label}) WHERE n.{MARK} IS NOT NULL }}" for label in LABELS
)


class Neo4jServer:
    shared = True

    def __init__(self, workspace: Path, uri: str) -> None:
        self._database = os.environ.get("NEO4J_DATABASE") or None
        password = os.environ.get("NEO4J_PASSWORD")
        try:
            self._driver = GraphDatabase.driver(
                uri,
                auth=(os.environ.get("NEO4J_USERNAME") or "neo4j", password) if password else None,
                connection_timeout=_CONNECT_SECONDS,
                connection_acquisition_timeout=2 * _CONNECT_SECONDS,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except (ConfigurationError, ValueError) as error:
            raise UsageError(f"{uri!r} is not a Neo4j address; it should look like bolt://localhost:7687") from error
        self.description = f"Neo4j at {uri}"
        self._our_claims = f"{_CLAIM}{_workspace_id(workspace)}_"
        self._filled = False

    def session(self) -> Session:
        return self._session(WRITE_ACCESS)

    @contextmanager
    def read(self, cypher: str, parameters: dict[str, Any], timeout: float) -> Iterator[Answer]:
        with self._session(READ_ACCESS) as session:
            transaction = session.begin_transaction(timeout=timeout)  # Closing the session rolls it back.
            refuse_unsafe(transaction, cypher, parameters)
            result = transaction.run(cypher, parameters)
            yield result.keys(), result

    def check(self) -> None:
        """Fail now if Neo4j is down or refuses us."""
        with self._session(READ_ACCESS) as session:
            session.run("RETURN 1").consume()

    def prepare(self) -> None:
        with self.session() as session:
            if not self._claim(session).startswith(self._our_claims):
                raise StoreError(
                    f"{self.description} holds another workspace's graph. Use that workspace, name another database "
                    f"in NEO4J_DATABASE, or delete that graph in Neo4j: MATCH (n) WHERE n.{MARK} IS NOT NULL "
                    "CALL (n) { DETACH DELETE n } IN TRANSACTIONS"
                )
            indexes = _index_names(session)
            self._filled = _FILLED in indexes
            if missing := [line for line in schema_statements("neo4j") if schema_name(line) not in indexes]:
                with session.begin_transaction() as transaction:
                    for statement in missing:
                        transaction.run(statement).consume()
                session.run("CALL db.awaitIndexes()").consume()

    def is_empty(self) -> bool:
        with self.session() as session:
            return not session.run(_HOLDS_OUR_NODES).single(strict=True)[0]

    def identity(self) -> str:
        with self.session() as session:
            return f"neo4j/{self._claim(session).removeprefix(_CLAIM)}"

    def renew_identity(self) -> None:
        with self.session() as session:
            self._claim_afresh(session)

    def note_filled(self) -> None:
        if not self._filled:
            with self.session() as session:
                session.run(f"CREATE INDEX {_FILLED} IF NOT EXISTS FOR (n:Hazardgraph) ON (n.filled)").consume()

    def close(self) -> None:
        self._driver.close()

    def _session(self, mode: str) -> Session:
        # In a cluster, the bookmarks let each session see what the last one wrote.
        bookmarks = self._driver.execute_query_bookmark_manager
        return self._driver.session(database=self._database, default_access_mode=mode, bookmark_manager=bookmarks)

    def _claim(self, session: Session) -> str:
        """The claim in force. We make a new one if the database was never used, was abandoned, or was wiped."""
        indexes = _index_names(session)
        claim = _claim_among(indexes)
        unused_since_our_claim = claim.startswith(self._our_claims) and _FILLED not in indexes
        return claim if unused_since_our_claim or not self.is_empty() else self._claim_afresh(session)

    def _claim_afresh(self, session: Session) -> str:
        claim, indexes = self._our_claims + secrets.token_hex(8), _index_names(session)
        with session.begin_transaction() as transaction:
            for name in indexes & {_FILLED, _claim_among(indexes)}:
                transaction.run(f"DROP INDEX {name} IF EXISTS").consume()
            # Neo4j keeps one index for a label and property, so of two claims made at once only one is made.
            transaction.run(f"CREATE INDEX {claim} IF NOT EXISTS FOR (n:Hazardgraph) ON (n.claim)").consume()
        return _claim_among(_index_names(session))


def _claim_among(indexes: set[str]) -> str:
    return next((name for name in indexes if name.startswith(_CLAIM) and name.isidentifier()), "")


def _index_names(session: Session) -> set[str]:
    return set(session.run("SHOW INDEXES YIELD name").value())


def _workspace_id(workspace: Path) -> str:
    """Kept in a file, so that the workspace may be moved."""
    file = workspace / _WORKSPACE_ID_FILE
    workspace.mkdir(parents=True, exist_ok=True)
    with FileLock(file.with_suffix(".lock")):
        if not file.exists():
            file.write_text(secrets.token_hex(8))
        return file.read_text().strip()
