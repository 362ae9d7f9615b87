"""The words that the extractors saw, stored once with what they found."""

import zlib
from collections.abc import Callable
from typing import get_args

from msgspec import Struct

from extractors.papers.results import PaperExtraction
from extractors.reports.results import ReportExtraction
from extractors.sections import Section
from kg.documents import Document, Kind
from kg.workspace.database import Database, decode, digest, pack, unpack

Extraction = PaperExtraction | ReportExtraction


class Text(Struct, frozen=True, array_like=True):
    """All of a document that its extraction depends on."""

    kind: Kind
    title: str | None
    sections: tuple[Section, ...]
    date: str | None
    year: int | None

    @property
    def id(self) -> str:
        return digest(self)

    @property
    def length(self) -> int:
        return len(self.title or "") + sum(len(section.text) for section in self.sections)


def text_of(document: Document) -> Text:
    if document.kind == "paper":
        return Text("paper", document.title, document.sections, None, document.year)
    return Text("report", document.title, document.sections, document.date, None)


def has_text(db: Database, text: Text) -> bool:
    return bool(db.value("SELECT 1 FROM texts WHERE id = ?", text.id))


def save_text(db: Database, text: Text, extraction: Extraction, extractor: str) -> None:
    text_id = text.id
    db.run(
        "INSERT INTO texts VALUES (?, ?, ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET extractor = excluded.extractor, extraction = excluded.extraction",
        *(text_id, text.kind, extractor, pack(text), pack(extraction)),
    )
    db.mark_stale_where("document", "SELECT document FROM versions WHERE text = ? AND document NOT NULL", text_id)


def load_text(db: Database, text_id: str) -> Text:
    return unpack(db.value("SELECT text FROM texts WHERE id = ?", text_id), Text)


def load_extraction(db: Database, text_id: str) -> Extraction:
    blob = db.value("SELECT extraction FROM texts WHERE id = ?", text_id)
    extraction: Extraction = decode(zlib.decompress(blob), type=Extraction)
    return extraction


def outdated_texts(db: Database, extractor: Callable[[Kind], str]) -> list[str]:
    """The ids of texts that were extracted by another version than the present one for their kind."""
    select = "SELECT id FROM texts WHERE kind = ? AND extractor != ?"
    return [text_id for kind in get_args(Kind) for text_id in db.column(select, kind, extractor(kind))]


def count_outdated_texts(db: Database, extractor: Callable[[Kind], str]) -> int:
    """From the index alone: listing them reads every text's row."""
    select = "SELECT count(*) FROM texts WHERE kind = ? AND extractor != ?"
    return sum(db.value(select, kind, extractor(kind)) for kind in get_args(Kind))


def discard_unused_texts(db: Database) -> None:
    """Left to the end of a run, so that a record that moves between files is not extracted again."""
    with db.transaction():
        db.run(
            "DELETE FROM texts WHERE id IN (SELECT key FROM stale WHERE stage = 'text')"
            " AND NOT EXISTS (SELECT 1 FROM versions WHERE text = texts.id)"
        )
        db.run("DELETE FROM stale WHERE stage = 'text'")
