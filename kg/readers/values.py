"""One field's value, from whatever a cell or a JSON member holds."""

import math
import re
import unicodedata
from collections.abc import Mapping
from urllib.parse import unquote

_PLACEHOLDER = re.compile(
    r"[-—/?]{0,2}|#?n/?a|na[nt]|null|none|\\n|n\.?d\.?|no date|undated|unknown|in press|forthcoming|暂?无|未知|不详|"
    r"0000-00-00(?: 00:00:00)?|\[no [a-z ]+ available\]|\[anonymous\]",
    re.IGNORECASE,
)
_YES = frozenset({"true", "yes", "y", "1", "retracted", "是"})
_NO = frozenset({"false", "no", "n", "0", "否"})

_SURROGATE = re.compile(r"[\ud800-\udfff]")
_DOI = re.compile(r"\b10\.\d{4,9}/[!#-~]+")
_COUNT = re.compile(r"(\d{1,3}(?:[,. \xa0\u202f']\d{3}){1,2}|\d{1,9})(?:[.,]0{1,2})?")
_SCIENTIFIC = re.compile(r"\d(?:\.\d+)?[eE]\+?0?\d")
_CITATIONS = re.compile(r"(?:cited by|times cited[a-z ]{0,40}) ?:? *(\d+)", re.IGNORECASE)
_LIST_SEPARATOR = re.compile(r"[;；|\n]")
_COMMA = re.compile(r"[,，、]")
_BETWEEN_NAMES = re.compile(r",? (?:and|&) |[，、]|, ?+(?!(?:[A-Z]\.?[ -]?){1,4}(?:,|$)|Jr\b)")


def as_text(value: object) -> str:
    """A text or a number as it was written; anything else is empty."""
    if isinstance(value, str):
        # JSON can hold half of an emoji, which no file or database can.
        return _SURROGATE.sub("\ufffd", value)
    if isinstance(value, float):
        return "" if math.isnan(value) else str(value).removesuffix(".0")
    return str(value) if isinstance(value, int) else ""


def as_line(value: object) -> str | None:
    """One line of metadata; None for a blank and for what people write in place of one."""
    if isinstance(value, Mapping):
        parts = (as_text(value.get(key)) for key in ("family", "given"))
        value = value.get("name") or value.get("display_name") or ", ".join(filter(None, parts))
    elif isinstance(value, list | tuple):
        value = value[0] if value else None
    line = " ".join(unicodedata.normalize("NFC", as_text(value)).split())
    return None if _PLACEHOLDER.fullmatch(line) else line


def as_doi(value: object) -> str | None:
    """The first DOI in the value, bare and in lower case."""
    if not (match := _DOI.search(unquote(as_line(value) or ""))):
        return None
    doi = match[0].lower().rstrip(".,;")
    for opening, closing in ("()", "[]", "<>"):
        if doi.count(closing) > doi.count(opening):
            doi = doi.rpartition(closing)[0]
    return doi


def as_url(value: object) -> str | None:
    """Only a web address counts: documents that share a URL are merged."""
    line = as_line(value) or ""
    return line.split()[0].rstrip(";") if line.lower().startswith(("http://", "https://", "www.")) else None


def as_count(value: object) -> int | None:
    line = as_line(value) or ""
    if _SCIENTIFIC.fullmatch(line):
        return round(float(line))
    match = _COUNT.fullmatch(line)
    return int("".join(filter(str.isdecimal, match[1]))) if match else None


def stated_citations(note: str) -> str | None:
    """The count in a note such as Scopus's `Cited By :12`."""
    match = _CITATIONS.search(note)
    return match[1] if match else None


def as_flag(value: object) -> bool | None:
    word = (as_line(value) or "").lower()
    return word in _YES if word in _YES | _NO else None


def as_keywords(value: object) -> tuple[str, ...]:
    if isinstance(value, str):
        value = (_LIST_SEPARATOR if _LIST_SEPARATOR.search(value) else _COMMA).split(value)
    return tuple(dict.fromkeys(_lines(value)))


def as_authors(value: object) -> tuple[str, ...]:
    """Names as the source spells them. A comma parts two names, except in `Okoro, A.` and `Okoro, Ada`."""
    if not isinstance(value, str):
        return _lines(value)
    if _LIST_SEPARATOR.search(value):
        return _lines(_LIST_SEPARATOR.split(value))
    if " and " in value and all(name.count(",") == 1 for name in value.split(" and ")):
        return _lines(value.split(" and "))
    names = _lines(_BETWEEN_NAMES.split(value))
    is_inverted = len(names) == 2 and value.count(", ") == 1 and not all(" " in name for name in names)
    return _lines([value]) if is_inverted else names


def _lines(value: object) -> tuple[str, ...]:
    return tuple(filter(None, map(as_line, value if isinstance(value, list | tuple) else [value])))
