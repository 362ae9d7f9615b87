"""Connections to a workspace's embedded store."""

import os
import secrets
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from neo4j import Driver, GraphDatabase, Session, Transaction

from kg.graph import embedded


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

    def read_only_session(self, timeout: float) -> Session:
        limit = next((limit for limit in embedded.TIME_LIMITS if limit >= timeout), embedded.TIME_LIMITS[-1])
        return self._session(embedded.reader_name(limit))

    def vet(self, transaction: Transaction, cypher: str, parameters: Mapping[str, Any]) -> None:
        """The read-only users' rights and the owner's settings leave nothing to check."""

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
