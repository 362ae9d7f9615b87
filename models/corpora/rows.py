"""Rows of a JSON Lines file, checked against a type."""

import codecs
import gzip
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

import msgspec

from models.errors import TrainingError

Row = TypeVar("Row")

_VALIDATION_ONE_IN = 10


def read_rows(path: Path, row_type: type[Row]) -> Iterator[Row]:
    return read_lines(path, msgspec.json.Decoder(row_type).decode)


def read_lines(path: Path, parse: Callable[[bytes], Row]) -> Iterator[Row]:
    """Whatever `parse` refuses with a ValueError is reported with its line."""
    opener = gzip.open if path.suffix == ".gz" else open
    try:
        with opener(path, "rb") as lines:
            for number, line in enumerate(lines, 1):
                try:
                    if row := line.removeprefix(codecs.BOM_UTF8).strip():
                        yield parse(row)
                except (ValueError, msgspec.DecodeError) as error:
                    raise TrainingError(f"{path}, line {number}: {error}") from error
    except (OSError, EOFError, zlib.error) as error:
        raise TrainingError(f"{path}: {error}") from error


def check_spans(bounds: Iterable[tuple[int, int]], text: str) -> None:
    cursor = 0
    for start, end in sorted(bounds):
        if not cursor <= start < end <= len(text):
            raise ValueError(f"span {start}-{end} is empty, overlaps another or leaves its sentence")
        cursor = end


def hold_out(rows: Iterable[Row], document: Callable[[Row], str]) -> tuple[list[Row], list[Row]]:
    """Training and validation rows. A document stays on its side whatever else is added."""
    training: list[Row] = []
    validation: list[Row] = []
    for row in rows:
        held = zlib.crc32(document(row).encode()) % _VALIDATION_ONE_IN == 0
        (validation if held else training).append(row)
    return training, validation
