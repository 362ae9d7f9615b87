"""Connections to a workspace's embedded store."""

import os
import re
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from neo4j import Driver, GraphDatabase, Result, Session

from kg.graph import embedded
from kg.graph.clause_order import in_clause_order
from kg.graph.server import Answer


class EmbeddedServer:
    description = "The embedded store"
    shared = False

    def __init__(self, workspace: Path) -> None:
        self._workspace = workspace.resolve()
        self._directory = self._workspace / embedded.DIRECTORY
        # Beside the data, so that the two are deleted or restored together.
        self._identity_file = self._directory / "databases" / embedded.DATABASE / "identity"
        self._address = embedded.start(self._workspace)
        self._drivers: dict[str, Driver] = {}
        self._connecting = threading.Lock()

    def session(self) -> Session:
        return self._session(embedded.WRITER)

    @contextmanager
    def read(self, cypher: str, parameters: dict[str, Any], timeout: float) -> Iterator[Answer]:
        reader = next(name for name, limit in embedded.READERS.items() if limit >= timeout)
        with self._session(reader) as session:
            result = session.run(in_clause_order(cypher), parameters)
            columns = result.keys()
            yield (columns, result) if columns else (_planned_columns(session, result, cypher, parameters), ())

    def prepare(self) -> None:
        """The owner process has declared the schema."""

    def is_empty(self) -> bool:
        with self.session() as session:
            return not session.run("MATCH (n) RETURN 1 LIMIT 1").value()

    def identity(self) -> str:
        embedded.start(self._workspace)
        if not self._identity_file.exists():
            self.renew_identity()
        return f"embedded/{self._identity_file.read_text()}"

    def renew_identity(self) -> None:
        embedded.start(self._workspace)
        self._identity_file.write_text(secrets.token_hex(8))

    def note_filled(self) -> None:
        """Nobody else can write here, so only `clear` or deleting the files wipes the graph."""

    def close(self) -> None:
        while self._drivers:
            self._drivers.popitem()[1].close()

    def _session(self, user: str) -> Session:
        with suppress(FileNotFoundError):
            os.utime(self._directory / embedded.ADDRESS_FILE)  # Puts off the idle exit.
        with self._connecting:
            address = embedded.start(self._workspace)
            if address != self._address:
                self.close()
                self._address = address
            if user not in self._drivers:
                password = address.writer_password if user == embedded.WRITER else address.reader_password
                self._drivers[user] = GraphDatabase.driver(
                    f"bolt://127.0.0.1:{address.port}", auth=(user, password), telemetry_disabled=True
                )
            return self._drivers[user].session(database=embedded.DATABASE)


def _planned_columns(session: Session, result: Result, cypher: str, parameters: dict[str, Any]) -> list[str]:
    """ArcadeDB names the columns after the first row, so for an empty result they must come from the plan."""
    if result.consume().plan:  # The query itself began with EXPLAIN or PROFILE.
        return []
    plan = session.run(f"EXPLAIN {cypher}", parameters).consume().plan
    projections = re.findall(r"(?m)FINAL PROJECTION \[(.*)\]$", plan["args"]["string-representation"] if plan else "")
    return re.split(r", (?![^(\[{]*[)\]}])", projections[-1]) if projections else []
