"""Sources, and the versions of documents that each holds. A source's key is a URL, `file:` for a file."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

from msgspec.structs import replace

from kg.documents import Document
from kg.urls import without_secrets
from kg.workspace.database import Database, digest, encode
from kg.workspace.identity import marks_of


class Seen(NamedTuple):
    """How a source looked when it was last read whole."""

    stamp: str | None = None
    digest: str | None = None


def locate(path: Path) -> Path:
    """One spelling for a path. A link to a file keeps its own name, which tells its format."""
    return path.resolve() if path.is_dir() else Path(os.path.normpath(path.parent.resolve() / path.name))


def feed_key(feed: str) -> str:
    """What a folder's URL is to its files, this is to a feed's entries, and to the names of its remembered state."""
    return f"feed:{digest(without_secrets(feed))}"


def file_path(key: str) -> Path:
    if sys.platform == "win32":
        from urllib.request import url2pathname

        return Path(url2pathname(key.removeprefix("file:")))
    return Path(os.fsdecode(unquote_to_bytes(key.removeprefix("file://"))))  # A name need not be UTF-8.


def has_vanished(key: str) -> bool:
    if not key.startswith("file:"):
        return False
    try:
        file_path(key).lstat()
    except OSError as error:
        return isinstance(error, FileNotFoundError)
    return False


def last_seen(db: Database, key: str) -> Seen:
    return Seen(*db.row("SELECT stamp, digest FROM sources WHERE key = ?", key) or ())


def has_source(db: Database, key: str) -> bool:
    return bool(db.value("SELECT 1 FROM sources WHERE key = ?", key))


def sources_under(db: Database, key: str) -> list[str]:
    """The source with this key, or those in the folder with it."""
    folder = key.rstrip("/")
    return db.column("SELECT key FROM sources WHERE key = ? OR key > ? AND key < ?", key, f"{folder}/", f"{folder}0")


def begin_reading(db: Database, key: str) -> None:
    db.run(
        "INSERT INTO sources (key) VALUES (?)"
        " ON CONFLICT DO UPDATE SET stamp = NULL, digest = NULL, reading = reading + 1",
        key,
    )


def hold(db: Database, key: str, document: Document, text_id: str) -> None:
    metadata = replace(document, sections=())
    version = digest((metadata, text_id))
    if not db.value("SELECT 1 FROM versions WHERE id = ?", version):
        marks = marks_of(document)
        length = sum(len(section.text) for section in document.sections)
        db.run(
            "INSERT INTO versions VALUES (?, ?, NULL, ?, ?)",
            *(version, text_id, encode((metadata, length)), encode(marks)),
        )
        db.run_many("INSERT INTO version_keys VALUES (?, ?)", [(mark, version) for mark in marks.keys])
    source, reading = db.row("SELECT id, reading FROM sources WHERE key = ?", key)
    if not db.run(
        "UPDATE holdings SET reading = ? WHERE source = ? AND version = ?", reading, source, version
    ).rowcount:
        db.run("INSERT INTO holdings VALUES (?, ?, ?)", source, version, reading)
        db.mark_stale("version", [version])


def finish_reading(db: Database, key: str, seen: Seen) -> None:
    """Lets go of what the source no longer holds. Only for a reading without failures."""
    source, reading = db.row("SELECT id, reading FROM sources WHERE key = ?", key)
    _release(db, "source = ? AND reading != ?", source, reading)
    if key.startswith("file:"):
        twins = db.column("SELECT key FROM sources WHERE digest = ? LIMIT 20", seen.digest)
        for former_name in filter(has_vanished, twins):
            names = db.column("SELECT name FROM collections JOIN sources ON id = source WHERE key = ?", former_name)
            add_to_collections(db, key, names)
            forget_source(db, former_name)
    mark_seen(db, key, seen)


def mark_seen(db: Database, key: str, seen: Seen) -> None:
    db.run("UPDATE sources SET stamp = ?, digest = ? WHERE key = ?", *seen, key)


def add_to_collections(db: Database, key: str, names: Iterable[str]) -> None:
    for name in names:
        if db.run("INSERT OR IGNORE INTO collections SELECT id, ? FROM sources WHERE key = ?", name, key).rowcount:
            db.mark_stale_where(
                "version", "SELECT version FROM holdings JOIN sources ON id = source WHERE key = ?", key
            )


def forget_source(db: Database, key: str) -> None:
    _release(db, "source = (SELECT id FROM sources WHERE key = ?)", key)
    db.run("DELETE FROM sources WHERE key = ?", key)


def forget_document(db: Database, document_id: str) -> None:
    """Its sources count as unread, so that ingesting one again brings the document back."""
    held = "version IN (SELECT id FROM versions WHERE document = ?)"
    holding = f"SELECT source FROM holdings WHERE {held}"
    db.run(f"UPDATE sources SET stamp = NULL, digest = NULL WHERE id IN ({holding})", document_id)
    emptied = db.column(holding, document_id)
    _release(db, held, document_id)
    db.run_many(
        "DELETE FROM sources WHERE id = ? AND NOT EXISTS (SELECT 1 FROM holdings WHERE source = sources.id)",
        [(source,) for source in emptied],
    )


def _release(db: Database, condition: str, *parameters: object) -> None:
    db.mark_stale_where("version", f"SELECT version FROM holdings WHERE {condition}", *parameters)
    db.run(f"DELETE FROM holdings WHERE {condition}", *parameters)
