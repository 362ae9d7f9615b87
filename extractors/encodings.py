"""Bytes to text, for documents and lexicons alike."""

import math
import re
from collections.abc import Sequence

from charset_normalizer import CharsetMatch, from_bytes

# What English and Chinese files are saved in. Among all code pages, short texts are often taken for the wrong one.
ENCODINGS = ("utf_8", "utf_16", "utf_32", "gb18030", "cp950", "cp1252")
_MOST_CHAOS = {"gb18030": 1.0, "cp950": 0.08}
"""By the library's measure, Big5 read as GBK is above the first, and GBK read as Big5 above the second."""
_USUAL_CHARACTER = re.compile(r"[\xa0-\u017f\u0391-\u045f\u2000-\u9fff\uff00-\uffef]")
_NOT_WESTERN = re.compile(rb"[\xa1-\xff]{3}[\xc0-\xff]|\xa1[\xa1-\xbf\xd7-\xff]|\xa8C")
"""A run of Chinese characters, or one of GBK's quotation marks, dashes and signs."""
_NOT_BIG5 = re.compile(rb"(?:[\x00-\x7f]|[\xa1-\xf7][\xa1-\xfe]|\xa8C)*+")
"""GBK's common characters and its en dash. Nearly half of Big5's end in a lower byte."""


def to_text(data: bytes, encodings: Sequence[str] = ENCODINGS) -> str:
    """The text, without a byte order mark and with `\\n` ending each line."""
    # By its own scores the library would refuse text that is rich in symbols, or take valid UTF-8 for Windows-1252.
    matches = from_bytes(data, cp_isolation=list(encodings), threshold=math.inf, preemptive_behaviour=False)
    match = min(filter(_is_sound, matches), key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    if match is None:
        raise UnicodeError("holds a damaged byte, mixes encodings, or is in an unknown one; save it again as UTF-8")
    return str(match).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _is_sound(match: CharsetMatch) -> bool:
    """One bad byte rules out a file's own encoding, and the next best would then misread all of it."""
    if match.bom or "utf_8" in match.could_be_from_charset:
        return "\0" not in str(match)[:2]  # UTF-16 without its mark is valid UTF-8
    as_utf8 = match.raw.decode(errors="replace")
    if len(_USUAL_CHARACTER.findall(as_utf8)) >= as_utf8.count("\ufffd"):
        return False
    if match.encoding == "cp1252":
        return not _NOT_WESTERN.search(match.raw)
    if match.encoding == "cp950" and _NOT_BIG5.fullmatch(match.raw):
        return False
    return match.chaos <= _MOST_CHAOS.get(match.encoding, math.inf) or match.coherence > 0
