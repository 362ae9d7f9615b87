"""The table of formats, and the way from a file, through any archives, to its reader."""

import io
import pkgutil
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath
from typing import IO

from kg.documents import Document, Failure
from kg.errors import InputError
from kg.readers.archives import Allowance, open_gzip, open_zip, zip_members
from kg.readers.json_records import read_json_lines
from kg.readers.limits import MAX_ARCHIVE_DEPTH, MAX_FILE_BYTES, MEGABYTE
from kg.readers.options import ReadOptions

Reader = Callable[[str, bytes, ReadOptions], Iterator[Document | Failure]]
"""Takes the source's name and its bytes. It raises `InputError` when the whole file is at fault."""

# Readers are named, not imported, so that a run loads only the libraries of the formats it meets.
_READERS = {
    ".bib": "bibtex:read_bibtex",
    ".ciw": "tagged:read_web_of_science",
    ".csv": "delimited:read_delimited",
    ".docx": "word:read_word",
    ".htm": "webpage:read_webpage",
    ".html": "webpage:read_webpage",
    ".json": "json_records:read_json",
    ".markdown": "markdown:read_markdown",
    ".md": "markdown:read_markdown",
    ".nxml": "xml_documents:read_xml",
    ".pdf": "pdf:read_pdf",
    ".ris": "tagged:read_ris",
    ".shtml": "webpage:read_webpage",
    ".tei": "xml_documents:read_xml",
    ".tsv": "delimited:read_delimited",
    ".txt": "plain_text:read_text",
    ".xls": "excel:read_xls",
    ".xlsx": "excel:read_xlsx",
    ".xml": "xml_documents:read_xml",
}
_JSON_LINES = (".jsonl", ".ndjson")
SUFFIXES = tuple(sorted([*_READERS, *_JSON_LINES, ".gz", ".zip"]))
UNSUPPORTED = f"not a supported format; the name must end in one of {' '.join(SUFFIXES)}"

_TOO_LARGE = f"larger than the limit of {MAX_FILE_BYTES // MEGABYTE} MB; split it"


def is_supported(name: str) -> bool:
    return name.lower().removesuffix(".gz").endswith(SUFFIXES)


def is_clutter(name: str) -> bool:
    """A hidden file or folder, Office's lock file, or the folder that macOS adds to a zip."""
    return name.startswith((".", "~$")) or name == "__MACOSX"


def read(name: str, data: bytes, options: ReadOptions) -> Iterator[Document | Failure]:
    """The documents in `data`, whose format the suffix of `name` tells."""
    return _read_source(name, lambda: io.BytesIO(data), options, Allowance(len(data)))


def read_file(path: Path, options: ReadOptions) -> Iterator[Document | Failure]:
    """Like `read`, without holding a JSON Lines file or an archive in memory."""
    try:
        size = path.stat().st_size
    except OSError as error:
        yield Failure(str(path), _cause(error))
        return
    if size > MAX_FILE_BYTES and path.suffix.lower() in _READERS:
        yield Failure(str(path), _TOO_LARGE)
    else:
        yield from _read_source(str(path), lambda: path.open("rb"), options, Allowance(size))


def _read_source(
    name: str, open_stream: Callable[[], IO[bytes]], options: ReadOptions, allowance: Allowance, depth: int = 0
) -> Iterator[Document | Failure]:
    found = False
    try:
        if not is_supported(name):
            raise InputError(UNSUPPORTED)
        with open_stream() as stream:
            for result in _read_stream(name, name.lower(), stream, options, allowance, depth):
                found = True
                yield result
    except Exception as error:  # Given a damaged file, the format libraries raise errors of every type.
        yield Failure(name, _cause(error))
    else:
        if not found:
            yield Failure(name, "holds no documents")


def _read_stream(
    name: str, inner_name: str, stream: IO[bytes], options: ReadOptions, allowance: Allowance, depth: int
) -> Iterator[Document | Failure]:
    stem, _, ending = inner_name.rpartition(".")
    suffix = f".{ending}"
    if suffix in (".gz", ".zip") and depth >= MAX_ARCHIVE_DEPTH:
        raise InputError(f"archives are nested more than {MAX_ARCHIVE_DEPTH} deep")
    if suffix == ".gz":
        yield from _read_stream(name, stem, open_gzip(stream, allowance), options, allowance, depth + 1)
    elif suffix == ".zip":
        # A zip is read from its end, which an enclosing archive could reach only by unpacking again and again.
        with open_zip(io.BytesIO(_read_whole(stream)) if depth else stream, allowance) as archive:
            for member, open_member in zip_members(archive):
                if is_supported(member) and not any(map(is_clutter, PurePosixPath(member).parts)):
                    yield from _read_source(f"{name}/{member}", open_member, options, allowance, depth + 1)
    elif suffix in _JSON_LINES:
        yield from read_json_lines(name, stream, options)
    else:
        reader: Reader = pkgutil.resolve_name(f"kg.readers.{_READERS[suffix]}")
        yield from reader(name, _read_whole(stream), options)


def _read_whole(stream: IO[bytes]) -> bytes:
    whole = io.BytesIO()
    while block := stream.read(MEGABYTE):
        whole.write(block)
        if whole.tell() > MAX_FILE_BYTES:
            raise InputError(_TOO_LARGE)
    if not whole.tell():
        raise InputError("the file is empty")
    return whole.getvalue()


def _cause(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    detail = " ".join(str(error).split())
    return f"damaged, or not what its name says ({type(error).__name__}: {detail:.200})"
