"""Reads a lexicon's CSV file, as a text editor or a spreadsheet saves it."""

import csv
import io
import re
from pathlib import Path

from extractors.encodings import to_text
from extractors.papers.results import Method

_COLUMNS = ("id", "name", "kind", "family", "aliases")
_ID = re.compile(r"[a-z0-9]+(?:[-_.][a-z0-9]+)*")


def read_lexicon(path: Path) -> list[Method]:
    """Raises ValueError, with the line and the cause, for a file that is not a lexicon."""
    try:
        return _parse(to_text(path.read_bytes()), path)
    except UnicodeError as error:
        raise ValueError(f"{path} {error}") from error
    except OSError as error:
        raise ValueError(f"{path}: {error.strerror}") from error


def _parse(text: str, path: Path) -> list[Method]:
    # Spreadsheets write semicolons wherever the comma is the decimal mark.
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
    methods: dict[str, Method] = {}
    try:
        header = [cell.strip().lower() for cell in next(reader, _COLUMNS)]
        if missing := [column for column in _COLUMNS if column not in header]:
            raise ValueError(f"the header lacks {', '.join(missing)}; it must name {','.join(_COLUMNS)}")
        for cells in reader:
            if any(map(str.strip, cells[len(header) :])):
                raise ValueError(
                    "more cells than columns; put | between aliases, and quotes around a cell with a comma"
                )
            if any(map(str.strip, cells)):
                method = _parse_row(dict(zip(header, map(str.strip, cells), strict=False)))
                if methods.setdefault(method.id, method) is not method:
                    raise ValueError(f"the id {method.id!r} is used twice")
    except (ValueError, csv.Error) as error:
        raise ValueError(f"{path}, line {reader.line_num}: {error}") from error
    return list(methods.values())


def _parse_row(row: dict[str, str]) -> Method:
    identifier, name, kind = row.get("id", ""), row.get("name", ""), row.get("kind", "").lower()
    if not _ID.fullmatch(identifier):
        raise ValueError(f"the id must be lower-case letters, digits and hyphens, such as hec-ras, not {identifier!r}")
    if not name:
        raise ValueError("the name is empty")
    if kind not in ("method", "data"):
        raise ValueError(f"the kind must be method or data, not {kind!r}")
    aliases = tuple(filter(None, map(str.strip, row.get("aliases", "").split("|"))))
    return Method(identifier, name, "data" if kind == "data" else "method", row.get("family") or None, aliases)
