"""BibTeX and BibLaTeX, from reference managers, Scopus and Web of Science."""

import logging
import re
from collections.abc import Iterator
from functools import cache

from bibtexparser.entrypoint import parse_string
from bibtexparser.library import Library
from bibtexparser.middlewares import RemoveEnclosingMiddleware
from bibtexparser.middlewares.names import split_multiple_persons_names
from bibtexparser.model import DuplicateBlockKeyBlock, DuplicateFieldKeyBlock, Entry, ParsingFailedBlock
from pylatexenc.latex2text import LatexNodes2Text

from kg.documents import Document, Failure
from kg.errors import InputError
from kg.readers.dates import find_date
from kg.readers.decoding import decode
from kg.readers.mending import join_lines
from kg.readers.options import ReadOptions
from kg.readers.records import Record, Row, to_documents
from kg.readers.values import stated_citations

_TYPES = {
    "article": "Article",
    "book": "Book",
    "conference": "Conference Paper",
    "inbook": "Book Chapter",
    "incollection": "Book Chapter",
    "inproceedings": "Conference Paper",
    "mastersthesis": "Thesis",
    "phdthesis": "Thesis",
    "techreport": "Report",
}
# Exporters seldom escape these, and to TeX a bare `%` would turn the rest of an abstract into a comment.
_BARE_SPECIAL = re.compile(r"(?<!\\)[%&#]|(?<!\\)\$(?=\s?\d[^$]*(?:$|\$\s?\d))")
_APPROXIMATELY = re.compile(r"(?<![^\s(])~(?= ?\d)")
_ESCAPE = re.compile(r"\\([%&#$_])")
_BRACE = re.compile(r"[{}]")


def read_bibtex(name: str, data: bytes, options: ReadOptions) -> Iterator[Document | Failure]:
    for library in ("bibtexparser", "pylatexenc"):  # they would print what we report as failures
        logging.getLogger(library).setLevel(logging.CRITICAL)
    return to_documents(_rows(name, decode(data)), options)


def _rows(name: str, text: str) -> Iterator[Row]:
    for block in parse_string(text).blocks:
        source = f"{name}:{(block.start_line or 0) + 1}"
        # Scopus gives every paper by Wang in 2020 one key, and may repeat a field.
        entry = block
        if isinstance(block, DuplicateBlockKeyBlock | DuplicateFieldKeyBlock) and block.ignore_error_block:
            # The parser sets such an entry aside before it takes the braces off its values.
            entry = RemoveEnclosingMiddleware().transform(Library([block.ignore_error_block])).blocks[0]
        if isinstance(entry, Entry):
            yield source, _record(entry)
        elif isinstance(entry, ParsingFailedBlock):
            yield source, InputError("not a valid BibTeX entry; look for an unclosed brace or a missing comma")


def _record(entry: Entry) -> Record:
    fields = {field.key.lower(): str(field.value) for field in entry.fields}

    def text(*names: str) -> str:
        return next((_plain(fields[name]) for name in names if fields.get(name)), "")

    year = find_date(text("year"))
    authors = split_multiple_persons_names(" ".join(fields.get("author", "").split()))
    return {
        "kind": "paper",
        "id": entry.key.strip(),
        "title": text("title"),
        "abstract": text("abstract"),
        "authors": [_plain(author) for author in authors if author != "others"],
        "journal": text("journal", "journaltitle", "booktitle"),
        "year": year and year[:4],
        "date": find_date(text("date")) or find_date(f"{text('month')} {text('day')} {year}"),
        "doi": _verbatim(fields.get("doi", "")),
        "url": _verbatim(fields.get("url", "")),
        "keywords": text("author_keywords", "keywords", "keywords-plus"),
        "type": text("document_type", "type") or _TYPES.get(entry.entry_type.lower(), entry.entry_type),
        "cited_by": text("times-cited") or stated_citations(text("note")),
    }


def _verbatim(value: str) -> str:
    return _BRACE.sub("", _ESCAPE.sub(r"\1", value))


@cache
def _converter() -> LatexNodes2Text:
    return LatexNodes2Text()


def _plain(value: str) -> str:
    """TeX's accents, braces and escapes as text."""
    text = join_lines(value.split("\n"))
    if "\\" in _ESCAPE.sub("", text) or text.count("$") > 1:
        return " ".join(
            _converter().latex_to_text(_BARE_SPECIAL.sub(r"\\\g<0>", _APPROXIMATELY.sub("∼", text))).split()
        )
    return _verbatim(text).replace("---", "—").replace("--", "–").replace("``", "“").replace("''", "”")
