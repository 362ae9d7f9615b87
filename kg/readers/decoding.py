"""Bytes to text."""

from kg.errors import InputError

# What English and Chinese files are saved in. Among all code pages, short texts are often taken for the wrong one.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "gb18030", "cp950", "cp1252"]


def decode(data: bytes) -> str:
    """The text, without a byte order mark and with `\\n` ending each line."""
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=_ENCODINGS).best()
    if match is None:
        raise InputError("not text in a known encoding; save it as UTF-8")
    return str(match).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
