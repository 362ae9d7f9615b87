"""Rows of a JSON Lines file, checked against a type."""

import gzip
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

import msgspec

from models.errors import TrainingError

Row = TypeVar("Row")

VALIDATION_ONE_IN = 10


def read_rows(path: Path, row_type: type[Row]) -> Iterator[Row]:
    decoder = msgspec.json.Decoder(row_type)
    opener = gzip.open if path.suffix == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, 1):
                try:
                    if line.strip():
                        yield decoder.decode(line)
                except msgspec.DecodeError as error:
                    raise TrainingError(f"{path}, line {number}: {error}") from error
    except (OSError, EOFError, UnicodeDecodeError) as error:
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
        held = zlib.crc32(document(row).encode()) % VALIDATION_ONE_IN == 0
        (validation if held else training).append(row)
    return training, validation
