"""Connections to the user's Neo4j, and the claim that ties its database to one workspace.

The claim is the name of an index, `hazardgraph_claim_<workspace>_<generation>`. A node would turn up in the user's
counts and pictures.
"""

import os
import secrets
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from filelock import FileLock
from neo4j import READ_ACCESS, GraphDatabase, Session, Transaction
from neo4j.exceptions import ConfigurationError

from kg.errors import StoreError, UsageError
from kg.graph.guard import refuse_unsafe
from kg.graph.schema import LABELS, MARK, schema_name, schema_statements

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
        if "@" in uri:
            raise UsageError("Give Neo4j's user and password in NEO4J_USERNAME and NEO4J_PASSWORD, not in its address")
        try:
            urlsplit(uri).port  # noqa: B018  Reading it checks it.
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
        return self._driver.session(database=self._database, bookmark_manager=self._bookmarks)

    def read_only_session(self, timeout: float) -> Session:
        return self._driver.session(
            database=self._database, default_access_mode=READ_ACCESS, bookmark_manager=self._bookmarks
        )

    def vet(self, transaction: Transaction, cypher: str, parameters: Mapping[str, Any]) -> None:
        refuse_unsafe(transaction, cypher, parameters)

    def check(self) -> None:
        """Fail now if Neo4j is down, refuses us, or holds another workspace's graph. Writes nothing."""
        with self.session() as session:
            self._standing_claim(session, _index_names(session))

    def identity(self) -> str:
        with self.session() as session:
            indexes = _index_names(session)
            claim = self._standing_claim(session, indexes) or self._claim_afresh(session, indexes)
            self._filled = claim in indexes and _FILLED in indexes
            if missing := [line for line in schema_statements("neo4j") if schema_name(line) not in indexes]:
                with session.begin_transaction() as transaction:
                    for statement in missing:
                        transaction.run(statement).consume()
                session.run("CALL db.awaitIndexes()").consume()
        return f"neo4j/{claim.removeprefix(_CLAIM)}"

    def renew_identity(self) -> None:
        with self.session() as session:
            indexes = _index_names(session)
            self._standing_claim(session, indexes)
            self._claim_afresh(session, indexes)

    def note_filled(self) -> None:
        if not self._filled:
            with self.session() as session:
                session.run(f"CREATE INDEX {_FILLED} IF NOT EXISTS FOR (n:Hazardgraph) ON (n.filled)").consume()

    def close(self) -> None:
        self._driver.close()

    @property
    def _bookmarks(self) -> Any:
        """In a cluster, these let each session see what the last one wrote."""
        return self._driver.execute_query_bookmark_manager

    def _standing_claim(self, session: Session, indexes: set[str]) -> str | None:
        """Our claim. None if the database is free to claim: never used, abandoned, or wiped since we filled it."""
        ours = next((name for name in indexes if name.startswith(self._our_claims)), None)
        if not session.run(_HOLDS_OUR_NODES).single(strict=True)[0]:
            return None if _FILLED in indexes else ours
        if ours is None:
            raise self._taken()
        return ours

    def _claim_afresh(self, session: Session, indexes: set[str]) -> str:
        claim = self._our_claims + secrets.token_hex(8)
        with session.begin_transaction() as transaction:
            for name in indexes:
                if name == _FILLED or name.startswith(_CLAIM):
                    transaction.run(f"DROP INDEX `{name.replace('`', '``')}` IF EXISTS").consume()
            # Neo4j keeps one index for a label and property, so of two claims made at once only one is made.
            transaction.run(f"CREATE INDEX {claim} IF NOT EXISTS FOR (n:Hazardgraph) ON (n.claim)").consume()
        for name in _index_names(session):
            if name.startswith(self._our_claims):
                return name
        raise self._taken()

    def _taken(self) -> StoreError:
        return StoreError(
            f"{self.description} holds another workspace's graph. Use that workspace, set NEO4J_DATABASE to another "
            f"database, or delete that graph in Neo4j: MATCH (n) WHERE n.{MARK} IS NOT NULL "
            "CALL (n) { DETACH DELETE n } IN TRANSACTIONS"
        )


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
