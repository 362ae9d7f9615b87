"""RIS and Web of Science plain text: records of tagged lines, each ended by `ER`."""

import re
from collections.abc import Callable, Iterator

from kg.documents import Document, Failure
from kg.errors import InputError
from kg.readers.dates import find_date
from kg.readers.decoding import decode
from kg.readers.mending import join_lines
from kg.readers.options import ReadOptions
from kg.readers.records import Record, Row, to_documents
from kg.readers.values import stated_citations

Tags = dict[str, list[str]]
"""The lines under each tag."""

_RIS_LINE = re.compile(r"([A-Z][A-Z0-9])\s\s?[-–](?:\s|$)(.*)")
_WEB_OF_SCIENCE_LINE = re.compile(r"([A-Z][A-Z0-9])(?:\s|$)(.*)")
_RIS_TYPES = {
    "BOOK": "Book",
    "CHAP": "Book Chapter",
    "CONF": "Conference Paper",
    "CPAPER": "Conference Paper",
    "EJOUR": "Article",
    "JOUR": "Article",
    "NEWS": "News",
    "RPRT": "Report",
    "THES": "Thesis",
}


def read_ris(name: str, data: bytes, options: ReadOptions) -> Iterator[Document | Failure]:
    return to_documents(_rows(name, decode(data), _RIS_LINE, "TY", _ris_record), options)


def read_web_of_science(name: str, data: bytes, options: ReadOptions) -> Iterator[Document | Failure]:
    return to_documents(_rows(name, decode(data), _WEB_OF_SCIENCE_LINE, "PT", _web_of_science_record), options)


def _rows(
    name: str, text: str, tagged_line: re.Pattern[str], first_tag: str, to_record: Callable[[Tags], Record]
) -> Iterator[Row]:
    # Not rispy: it gives no line numbers, and drops a record that lacks its ER without a word.
    source, tag = name, ""
    tags: Tags = {}
    for number, line in enumerate(text.split("\n"), 1):
        match = tagged_line.match(line.removeprefix("\ufeff"))  # exports are often joined end to end
        if match:
            tag, line = match.groups()
        if match and tag in (first_tag, "ER") and tags:
            yield source, to_record(tags)
            tags = {}
        if match and tag == first_tag:
            source, tags = f"{name}:{number}", {tag: []}
        if tags and line.strip():
            tags.setdefault(tag, []).append(line.strip())
    if tags:
        yield source, InputError("the file ends inside this record, before its ER line")


def _joined(tags: Tags, *names: str) -> str:
    """The text under the first of these tags that has any."""
    return next((join_lines(tags[name]) for name in names if tags.get(name)), "")


def _ris_record(tags: Tags) -> Record:
    code, work_type = _joined(tags, "TY"), _joined(tags, "M3")
    year = find_date(_joined(tags, "PY", "Y1"))
    day = _joined(tags, "DA")
    return {
        "kind": "report" if code == "NEWS" else "paper",
        "id": _joined(tags, "AN", "ID"),
        "title": _joined(tags, "TI", "T1", "CT", "BT"),
        "abstract": _joined(tags, "AB", "N2"),
        "authors": tags.get("AU") or tags.get("A1"),
        "journal": _joined(tags, "JF", "T2", "JO", "JA", "J2"),
        "year": year and year[:4],
        "date": find_date(day) or find_date(f"{day} {year}" if day else None) or year,
        "doi": _joined(tags, "DO", "DI") or (work_type if "/" in work_type else None),
        "url": tags.get("UR"),
        "keywords": ";".join(tags.get("KW", [])) + ";",
        "type": work_type if work_type and "/" not in work_type else _RIS_TYPES.get(code, code),
        "cited_by": stated_citations(_joined(tags, "N1")),
    }


def _web_of_science_record(tags: Tags) -> Record:
    return {
        **{tag: _joined(tags, tag) for tag in ("UT", "TI", "AB", "SO", "PY", "PD", "DI", "DT", "TC")},
        "kind": "paper",
        "authors": tags.get("AF") or tags.get("AU"),
        "keywords": _joined(tags, "DE", "ID") + ";",
    }
