"""The workspace's SQLite file: its format, transactions, small named values and queues of stale things."""

import hashlib
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal, TypeVar

import msgspec

from kg.errors import KgError, UsageError

FORMAT = 2
DATABASE_FILE = "workspace.sqlite"
_BUSY_SECONDS = 300
_CACHE_KIB = 32_000

Stage = Literal["text", "version", "document", "claim", "corrections", "shared"]
T = TypeVar("T")

encode = msgspec.msgpack.Encoder(order="deterministic").encode
decode = msgspec.msgpack.decode


def pack(value: object) -> bytes:
    return zlib.compress(encode(value), 1)


def unpack(blob: bytes, kind: type[T]) -> T:
    return decode(zlib.decompress(blob), type=kind)


def digest(value: object) -> str:
    return hashlib.blake2b(encode(value), digest_size=12).hexdigest()


def timestamp(moment: datetime | None = None) -> str:
    """UTC, in a spelling that sorts by time."""
    return (moment or datetime.now(UTC)).astimezone(UTC).isoformat(timespec="microseconds")


class _Explaining:
    """Turns a fault of the file into our error. A class, since a generator would cost more than most statements."""

    def __init__(self, file: Path | str) -> None:
        self._file = file

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, _: object) -> None:
        if kind in (sqlite3.OperationalError, sqlite3.DatabaseError):
            raise KgError(f"cannot use {self._file}: {error}") from error


class Database:
    """One connection. Readers never wait; a transaction waits for the one before it."""

    def __init__(self, file: Path | str) -> None:
        self.file = file
        self._explained = _Explaining(file)
        with self._explained:
            self._connection = sqlite3.connect(file, _BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def _prepare(self) -> None:
        if (found := self.format) > FORMAT:
            raise UsageError(
                f"{self.file} has workspace format {found}, and this release reads format {FORMAT}: upgrade hazardgraph"
            )
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", f"cache_size = -{_CACHE_KIB}"):
            self.run(f"PRAGMA {pragma}")
        if not found:
            with self.transaction():
                for statement in files(__package__).joinpath("schema.sql").read_text("utf-8").split(";\n"):
                    self.run(statement)
                self.run(f"PRAGMA user_version = {FORMAT}")

    @property
    def format(self) -> int:
        return int(self.value("PRAGMA user_version"))

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def transaction(self, *, writing: bool = True) -> Iterator[None]:
        """All or nothing; for a reader, one unchanging view. Inside another transaction it is part of that one."""
        if self._connection.in_transaction:
            yield
            return
        with self._explained, self._connection:
            self._connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            yield

    def run(self, sql: str, *parameters: object) -> sqlite3.Cursor:
        with self._explained:
            return self._connection.execute(sql, parameters)

    def run_many(self, sql: str, rows: Iterable[tuple[object, ...]]) -> None:
        with self._explained:
            self._connection.executemany(sql, rows)

    def rows(self, sql: str, *parameters: object) -> list[Any]:
        with self._explained:
            return self._connection.execute(sql, parameters).fetchall()

    def row(self, sql: str, *parameters: object) -> Any:
        rows = self.rows(sql, *parameters)
        return rows[0] if rows else None

    def column(self, sql: str, *parameters: object) -> list[Any]:
        return [row[0] for row in self.rows(sql, *parameters)]

    def value(self, sql: str, *parameters: object) -> Any:
        rows = self.rows(sql, *parameters)
        return rows[0][0] if rows else None

    def recall(self, name: str, default: T) -> T:
        blob = self.value("SELECT value FROM state WHERE name = ?", name)
        return default if blob is None else decode(blob, type=type(default))

    def remember(self, name: str, value: object) -> None:
        self.run("REPLACE INTO state VALUES (?, ?)", name, encode(value))

    def forget(self, prefix: str) -> None:
        self.run("DELETE FROM state WHERE instr(name, ?) = 1", prefix)

    def mark_stale(self, stage: Stage, keys: Iterable[str]) -> None:
        self.run_many("INSERT OR IGNORE INTO stale VALUES (?, ?)", [(stage, key) for key in keys])

    def mark_stale_where(self, stage: Stage, select: str, *parameters: object) -> None:
        self.run(f"INSERT OR IGNORE INTO stale SELECT '{stage}', * FROM ({select})", *parameters)

    def stale(self, stage: Stage, limit: int) -> list[str]:
        return self.column("SELECT key FROM stale WHERE stage = ? LIMIT ?", stage, limit)

    def mark_fresh(self, stage: Stage, keys: Iterable[str]) -> None:
        self.run_many("DELETE FROM stale WHERE stage = ? AND key = ?", [(stage, key) for key in keys])
