"""CSV, with commas, tabs, semicolons or bars between its cells."""

import csv
import io
from collections.abc import Iterator, Sequence

from kg.documents import Document, Failure
from kg.errors import InputError
from kg.readers.decoding import decode
from kg.readers.limits import MAX_LINE_BYTES
from kg.readers.options import ReadOptions
from kg.readers.records import to_documents
from kg.readers.tables import HEADER_ROWS, NO_HEADER, find_header, table_rows

_SEPARATORS = ",\t;|，"
_HEADER_LINES = 20
"""A spreadsheet's column names may be wrapped."""


def read_delimited(name: str, data: bytes, options: ReadOptions) -> Iterator[Document | Failure]:
    lines = io.StringIO(decode(data)).readlines()
    csv.field_size_limit(MAX_LINE_BYTES)
    # The right separator is the one that reveals the most column names; of equals, the one that gives most columns.
    best = (0, 0)
    for candidate in "\t" + _SEPARATORS if name.lower().endswith(".tsv") else _SEPARATORS:
        opening = [_row_at(lines, index, candidate) for index in range(min(len(lines), HEADER_ROWS))]
        known, index = find_header(cells for cells, _ in opening)
        if known and (known, len(opening[index][0])) > best:
            separator, (header, start) = candidate, opening[index]
            best = (known, len(header))
    if not any(best):
        raise InputError(NO_HEADER)
    rows = ((f"{name}:{number}", cells) for number, cells in _rows(lines, start, separator, len(header)))
    return to_documents(table_rows(header, rows), options)


def _row_at(lines: list[str], index: int, separator: str) -> tuple[list[str], int]:
    """The cells of a row that starts on this line, and the index of the line after it."""
    reader = csv.reader(lines[index : index + _HEADER_LINES], delimiter=separator, skipinitialspace=True)
    return next(reader), index + reader.line_num


def _rows(lines: list[str], start: int, separator: str, width: int) -> Iterator[tuple[int, Sequence[str] | InputError]]:
    """Each row, with the number of its first line. After a stray quotation mark, reading resumes on the next line."""
    while start < len(lines):
        rest = (lines[index] for index in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells, length = next(reader), reader.line_num
        except csv.Error:
            # Web of Science and many scripts never quote, so a cell may simply begin with a quotation mark.
            cells, length = lines[start].rstrip("\n").split(separator), 1
            if len(cells) != width or (separator != "\t" and lines[start].count('"') % 2):
                yield start + 1, InputError("a quotation mark is not closed, or is not doubled inside a quoted cell")
                start += 1
                continue
        if any(map(str.strip, cells[width:])):
            cause = f"{len(cells)} cells under {width} columns; put quotation marks around a cell with {separator!r}"
            yield start + 1, InputError(cause)
        else:
            yield start + 1, cells
        start += length
