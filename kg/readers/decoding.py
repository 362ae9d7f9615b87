"""A document's bytes as text."""

from collections.abc import Sequence

from extractors.encodings import ENCODINGS, to_text
from kg.errors import InputError


def decode(data: bytes, *, encodings: Sequence[str] = ENCODINGS) -> str:
    try:
        return to_text(data, encodings)
    except UnicodeError as error:
        raise InputError(str(error)) from error
