"""JSON Lines, and JSON files that hold a record or a list of them."""

import codecs
import json
from collections.abc import Iterable, Iterator
from typing import IO

from kg.documents import Document, Failure
from kg.errors import InputError
from kg.readers.columns import CONTENT_FIELDS, known_fields
from kg.readers.decoding import decode
from kg.readers.limits import MAX_FILE_BYTES, MAX_LINE_BYTES, MEGABYTE
from kg.readers.options import ReadOptions
from kg.readers.records import Record, Row, to_documents

_DECODER = json.JSONDecoder(strict=False)  # scrapers leave tabs and line breaks in strings


def read_json_lines(name: str, stream: IO[bytes], options: ReadOptions) -> Iterator[Document | Failure]:
    """Reads line by line, so that the file may be of any size and a damaged line costs only itself."""
    first = stream.readline(MAX_LINE_BYTES)
    opening = first.removeprefix(codecs.BOM_UTF8).strip()
    # UTF-16, lines that end in CR alone and indented JSON cannot be cut at their newline bytes.
    if b"\0" in opening[:4] or b"}\r{" in opening or opening[:2] in (b"[", b"[{", b"{"):
        return read_json(name, first + stream.read(MAX_FILE_BYTES), options)
    return to_documents(_rows(name, _lines(first, stream)), options)


def read_json(name: str, data: bytes, options: ReadOptions) -> Iterator[Document | Failure]:
    text = decode(data).strip()
    try:
        value, end = _DECODER.raw_decode(text)
    except json.JSONDecodeError as error:
        yield Failure(f"{name}:{error.lineno}", _syntax_error(error))
        return
    if end < len(text):
        yield from to_documents(_rows(name, text.encode().split(b"\n")), options)
    elif (items := _listed_records(value)) is not None:
        yield from to_documents(((f"{name}, record {n}", _record(item)) for n, item in enumerate(items, 1)), options)
    else:
        yield from to_documents([(name, _record(value))], options)


def _listed_records(value: object) -> list[object] | None:
    """The list itself, or the one list of objects in an envelope such as `{"total": 2, "articles": [...]}`."""
    if isinstance(value, dict) and not known_fields(value) & CONTENT_FIELDS:
        lists = [item for item in value.values() if isinstance(item, list) and item and isinstance(item[0], dict)]
        return lists[0] if len(lists) == 1 else None
    return value if isinstance(value, list) else None


def _lines(line: bytes, stream: IO[bytes]) -> Iterator[bytes]:
    """Each line; one that is over the limit is cut there, and the rest of it is passed over."""
    while line:
        yield line
        while line and not line.endswith(b"\n"):
            line = stream.readline(MAX_LINE_BYTES)
        line = stream.readline(MAX_LINE_BYTES)


def _rows(name: str, lines: Iterable[bytes]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        if line.removeprefix(codecs.BOM_UTF8).strip():
            yield f"{name}:{number}", _parse_line(line)


def _parse_line(line: bytes) -> Record | InputError:
    if len(line) >= MAX_LINE_BYTES:
        return InputError(f"the line is longer than the limit of {MAX_LINE_BYTES // MEGABYTE} MB")
    try:
        return _record(_DECODER.decode(decode(line)))
    except json.JSONDecodeError as error:
        return InputError(_syntax_error(error))
    except (RecursionError, ValueError):
        return InputError("the JSON is nested too deeply, or holds a number that is too long")
    except InputError as error:
        return error


def _record(value: object) -> Record | InputError:
    return value if isinstance(value, dict) else InputError('not a JSON object such as {"title": ..., "text": ...}')


def _syntax_error(error: json.JSONDecodeError) -> str:
    return f"not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}"
