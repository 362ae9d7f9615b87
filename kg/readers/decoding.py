"""Bytes to text."""

import math
from collections.abc import Sequence

from charset_normalizer import from_bytes

from kg.errors import InputError

# What English and Chinese files are saved in. Among all code pages, short texts are often taken for the wrong one.
_ENCODINGS = ("utf_8", "utf_16", "utf_32", "gb18030", "cp950", "cp1252")


def decode(data: bytes, *, encodings: Sequence[str] = _ENCODINGS) -> str:
    """The text, without a byte order mark and with `\\n` ending each line."""
    # By its own scores the library would refuse text that is rich in symbols, or take valid UTF-8 for Windows-1252.
    matches = from_bytes(data, cp_isolation=list(encodings), threshold=math.inf, preemptive_behaviour=False)
    match = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    if match is None:
        raise InputError("not text in a known encoding; save it as UTF-8")
    return str(match).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
