"""The process that owns an embedded store: ArcadeDB with its Bolt plugin, serving the working directory."""

import json
import math
import os
import secrets
import shutil
import time
import traceback
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NoReturn

import msgspec
from filelock import FileLock

from kg.graph.embedded import ADDRESS_FILE, DATABASE, OWNER_LOCK, READERS, Address, read_address
from kg.graph.schema import schema_statements

IDLE_SECONDS = 900
"""Longer than the longest query. Clients touch the address file whenever they use the store."""

_POLL_SECONDS = 0.2
_LOCK_SECONDS = 10
_GRACE_SECONDS = 5
_DEFAULT_HEAP = "2g"
# With its usual inlining, the compiler takes more processor time in a first ingest than the writes themselves.
_JVM_OPTIONS = (
    "-XX:+ExitOnOutOfMemoryError",
    "-XX:+UseSerialGC",
    "-XX:MaxInlineLevel=4",
    "-XX:FreqInlineSize=80",
    "-XX:InlineSmallCode=800",
)
_SETTINGS = {
    "txWalFlush": 1,
    "opencypher.loadCsv.allowFileUrls": "false",
    "opencypher.loadCsv.allowRemoteUrls": "false",
    "support.autoRegister": "false",
    "polyglotEngineEnabled": "false",
    "serverMetrics": "false",
    # Memory is still bounded, by queryMaxHeapRAM; the default count would refuse to group a large graph's edges.
    "queryMaxHeapElementsAllowedPerOp": -1,
    # The passwords are 256 random bits, which stretching cannot strengthen.
    "server.saltIterations": 1,
}


def main() -> None:
    # The JVM's threads would keep a process alive that ended in the ordinary way.
    try:
        lock = FileLock(OWNER_LOCK, timeout=_LOCK_SECONDS)
        lock.acquire()
        _own(Path.cwd())
    except BaseException:
        traceback.print_exc()
        os._exit(1)


def _own(directory: Path) -> NoReturn:
    home = directory.stat()
    server, address = _serve(directory)
    _publish(directory, address)
    idle_seconds = float(os.environ.get("KG_STORE_IDLE", IDLE_SECONDS))
    while read_address(directory) == address and _idle_time(directory) < idle_seconds:
        _stop_late_queries(server._java_server.getRunningQueries().getRunning())
        time.sleep(_POLL_SECONDS)
    # Closing writes files by path. If the workspace was moved or deleted, that path may be another store's by now.
    if directory.exists() and os.path.samestat(home, directory.stat()):
        (directory / ADDRESS_FILE).unlink(missing_ok=True)
        server.stop()
    os._exit(0)  # From here, so that the server's finaliser cannot close it after all.


def _stop_late_queries(running: Iterable[Any]) -> None:
    """ArcadeDB's own `readTimeout` does not stop a query that computes without reading records."""
    for query in running:
        overrun = query.getElapsedMillis() / 1000 - READERS.get(str(query.getUser()), math.inf)
        if overrun > _GRACE_SECONDS:
            # Exiting is safe: commits are in the write-ahead log, and clients start the store again and retry.
            raise TimeoutError("a query could not be stopped at its time limit")
        if overrun > 0:
            query.terminate("time limit")


def _serve(directory: Path) -> tuple[Any, Address]:
    from arcadedb_embedded.server import ArcadeDBServer

    writer_password, reader_password = secrets.token_hex(), secrets.token_hex()
    shutil.rmtree(directory / "config", ignore_errors=True)  # It holds the last owner's users.
    _write_groups(directory / "config")
    server = ArcadeDBServer(
        str(directory),
        writer_password,
        config={
            "host": "127.0.0.1",
            "http_port": 0,
            "bolt_port": 0,
            "server_plugins": "Bolt:com.arcadedb.bolt.BoltProtocolPlugin",
        },
        jvm_kwargs={
            "heap_size": os.environ.get("KG_STORE_HEAP", _DEFAULT_HEAP),
            "jvm_args": [*_JVM_OPTIONS, *(f"-Darcadedb.{k}={v}" for k, v in _SETTINGS.items())],
        },
    )
    server.start()
    database = server.create_database(DATABASE)
    for statement in schema_statements("embedded"):
        database.command("opencypher", statement)
    _add_readers(server._java_server.getSecurity(), reader_password)
    (port,) = (plugin.getPort() for plugin in server._java_server.getPlugins() if plugin.getName() == "Neo4j-Bolt")
    return server, Address(port=int(port), writer_password=writer_password, reader_password=reader_password)


def _write_groups(config: Path) -> None:
    groups = {
        "reader": {"access": [], "types": {"*": {"access": ["readRecord"]}}},
        "admin": {
            "access": ["updateSecurity", "updateSchema", "updateDatabaseSettings"],
            "types": {"*": {"access": ["createRecord", "readRecord", "updateRecord", "deleteRecord"]}},
        },
    }
    config.mkdir()
    (config / "server-groups.json").write_text(json.dumps({"databases": {"*": {"groups": groups}}, "version": 2}))


def _add_readers(security: Any, password: str) -> None:
    import jpype

    for name in READERS:
        user = {"name": name, "password": str(security.encodePassword(password)), "databases": {DATABASE: ["reader"]}}
        security.createUser(jpype.JClass("com.arcadedb.serializer.json.JSONObject")(json.dumps(user)))


def _publish(directory: Path, address: Address) -> None:
    draft = directory / f"{ADDRESS_FILE}.new"
    draft.touch(mode=0o600)
    draft.write_bytes(msgspec.json.encode(address))
    draft.replace(directory / ADDRESS_FILE)


def _idle_time(directory: Path) -> float:
    try:
        return time.time() - (directory / ADDRESS_FILE).stat().st_mtime
    except FileNotFoundError:
        return math.inf


if __name__ == "__main__":
    main()
