"""Rows of a JSON Lines file, checked against a type."""

import gzip
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from models.errors import TrainingError

Row = TypeVar("Row")

VALIDATION_ONE_IN = 10


def read_rows(path: Path, row_type: type[Row]) -> Iterator[Row]:
    adapter = TypeAdapter(row_type)
    opener = gzip.open if path.suffix == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, 1):
                if line.strip():
                    yield _validate(adapter, line, f"{path}, line {number}")
    except (OSError, EOFError, UnicodeDecodeError) as error:
        raise TrainingError(f"{path}: {error}") from error


def _validate(adapter: TypeAdapter[Row], line: str, place: str) -> Row:
    try:
        return adapter.validate_json(line)
    except ValidationError as error:
        fault = error.errors()[0]
        field = ".".join(map(str, fault["loc"]))
        raise TrainingError(": ".join(filter(None, (place, field, fault["msg"])))) from error


def hold_out(rows: Iterable[Row], document: Callable[[Row], str]) -> tuple[list[Row], list[Row]]:
    """Training and validation rows. A document stays on its side whatever else is added."""
    training: list[Row] = []
    validation: list[Row] = []
    for row in rows:
        held = zlib.crc32(document(row).encode()) % VALIDATION_ONE_IN == 0
        (validation if held else training).append(row)
    return training, validation
