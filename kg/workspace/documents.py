"""Documents: the groups that versions form, and what each group says when pooled."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, get_args

from msgspec import Struct

from kg.documents import Document, TextLevel
from kg.workspace.database import Database, decode
from kg.workspace.identity import Marks, document_id, group_versions, keys_called
from kg.workspace.neighbours import neighbourhood
from kg.workspace.texts import Extraction, load_extraction, load_text


class StoredDocument(Struct, frozen=True):
    """The text and extraction of the fullest version, with the metadata of all."""

    id: str
    document: Document
    extraction: Extraction
    collections: tuple[str, ...]


class _Version(NamedTuple):
    id: str
    text: str
    metadata: Document
    length: int


def regroup(db: Database, changed: Collection[str]) -> None:
    """Works out again the documents around versions that a source has taken up or let go."""
    seeds = set()
    for version in changed:
        seeds.update(db.column("SELECT key FROM version_keys WHERE member = ?", version))
        db.mark_stale_where("document", "SELECT document FROM versions WHERE id = ? AND document NOT NULL", version)
        if not db.value("SELECT 1 FROM holdings WHERE version = ? LIMIT 1", version):
            db.mark_stale("text", db.column("DELETE FROM versions WHERE id = ? RETURNING text", version))
    versions = _versions_around(db, seeds)
    ids = {}
    for group in group_versions(marks for marks, _ in versions.values()):
        ids.update(dict.fromkeys(group, document_id(group)))
    for version, (marks, before) in versions.items():
        if ids[marks] != before:
            db.run("UPDATE versions SET document = ? WHERE id = ?", ids[marks], version)
            db.mark_stale("document", filter(None, (before, ids[marks])))


def _versions_around(db: Database, keys: Collection[str]) -> dict[str, tuple[Marks, str | None]]:
    rows = {
        version: db.row("SELECT marks, document FROM versions WHERE id = ?", version)
        for version in neighbourhood(db, "version_keys", keys)[0]
    }
    return {version: (decode(marks, type=Marks), document) for version, (marks, document) in rows.items()}


def marks_of_document(db: Database, document: str) -> tuple[Marks, ...]:
    blobs = db.column("SELECT DISTINCT marks FROM versions WHERE document = ?", document)
    return tuple(decode(blob, type=Marks) for blob in blobs)


def recognise(db: Database, remembered: Sequence[Marks]) -> str | None:
    """The document that versions with these marks would be part of now, whatever its id has become."""
    versions = dict(_versions_around(db, [key for marks in remembered for key in marks.keys]).values())
    groups = [group for group in group_versions([*versions, *remembered]) if not group.isdisjoint(remembered)]
    return min(filter(None, (versions.get(marks) for group in groups for marks in group)), default=None)


def find_documents(db: Database, name: str) -> list[str]:
    """The documents that have `name` as their id, else as their DOI or URL, else as their record's own id."""
    by_key = "SELECT DISTINCT document FROM version_keys JOIN versions ON id = member WHERE key = ?"
    return (
        db.column("SELECT id FROM documents WHERE id = ?", name)
        or sorted({document for key in keys_called(name) for document in db.column(by_key, key)})
        or db.column("SELECT id FROM documents WHERE ref = ?", name)
    )


def load_document(db: Database, document: str) -> StoredDocument | None:
    with db.transaction(writing=False):
        rows = db.rows("SELECT id, text, metadata FROM versions WHERE document = ?", document)
        versions = [_Version(version, text, *decode(blob, type=tuple[Document, int])) for version, text, blob in rows]
        if not versions:
            return None
        versions.sort(key=_fullness, reverse=True)
        pooled = _pool([version.metadata for version in versions])
        pooled["sections"] = load_text(db, versions[0].text).sections
        collections = db.column(
            "SELECT DISTINCT name FROM versions JOIN holdings ON version = id JOIN collections USING (source)"
            " WHERE document = ? ORDER BY name",
            document,
        )
        return StoredDocument(document, Document(**pooled), load_extraction(db, versions[0].text), tuple(collections))


def _fullness(version: _Version) -> tuple[int, int, int, str]:
    metadata = version.metadata
    context = bool(metadata.title) + bool(metadata.date or metadata.year)
    return get_args(TextLevel).index(metadata.text_level), version.length, context, version.id


def _pool(fullest_first: Sequence[Document]) -> dict[str, Any]:
    """Each field comes from the fullest version that has it, except where the versions add up."""
    known = {
        name: [value for version in fullest_first if (value := getattr(version, name)) not in (None, ())]
        for name in Document.__struct_fields__
    }
    return {
        **{name: values[0] for name, values in known.items() if values},
        "authors": max(known["authors"], key=len, default=()),
        "keywords": tuple(dict.fromkeys(keyword for keywords in known["keywords"] for keyword in keywords)),
        "cited_by": max(known["cited_by"], default=None),
        "retracted": max(known["retracted"], default=None),
    }
