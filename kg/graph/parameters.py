"""Query parameters, from the text that a user typed."""

import datetime
import math
import re
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import msgspec

from kg.errors import UsageError
from kg.graph import names

if TYPE_CHECKING:
    from kg.graph.store import Store

_LARGEST_INTEGER = 2**63 - 1
_TEXT_PROPERTIES = "id|ref|doi|url|title|name|name_en|name_zh|text|section|date|as_of|first_reported|last_reported"
_NUMBER_PROPERTIES = "magnitude|confidence|lat|lon"
_COMPARED = r"\s*(?::|=|<>|<=?|>=?)"
_WANTS_TEXT = rf"(?:\b(?:{_TEXT_PROPERTIES}){_COMPARED}|\bCONTAINS|\b(?:STARTS|ENDS)\s+WITH|=~|\btoLower\()\s*"
_WANTS_NUMBER = rf"\b(?:{_NUMBER_PROPERTIES}){_COMPARED}\s*"


def typed(store: "Store", name: str, kind: str, text: str) -> Any:
    """The value of a saved query's parameter of this kind."""
    match kind:
        case "hazard":
            return names.hazard_id(text)
        case "place":
            return names.place_id(text)
        case "method":
            return names.method_id(store, text)
        case "event":
            return names.event_id(store, text)
    parse, expected = _PLAIN_KINDS[kind]
    try:
        return parse(text)
    except ValueError:
        raise UsageError(f"{name} must be {expected}, not {text!r}") from None


def guessed(cypher: str, name: str, text: str) -> Any:
    """The value of a parameter of the user's own Cypher. It stays text unless it is plainly something else.

    `2019`, `true` and `["a"]` are read as JSON, but `007` and `1.10` would not survive that, and neither does a
    number compared with `ref`.
    """
    use = rf"\${re.escape(name)}\b"
    with suppress(ValueError, msgspec.DecodeError):
        if re.search(_WANTS_TEXT + use, cypher, re.IGNORECASE):
            return msgspec.json.decode(text, type=str)
        if re.search(_WANTS_NUMBER + use, cypher, re.IGNORECASE):
            return _number(text)
        value = msgspec.json.decode(text)
        if isinstance(value, bool) or not isinstance(value, int | float):
            return value
        if str(value) == text and abs(value) <= _LARGEST_INTEGER:
            return value
    return text


def _integer(text: str, least: int = 0) -> int:
    if not least <= int(text) < 2**31:
        raise ValueError(text)
    return int(text)


def _number(text: str) -> float:
    if not math.isfinite(float(text)):
        raise ValueError(text)
    return float(text)


def _date(text: str) -> str:
    if not re.fullmatch(r"\d{4}(-\d\d){0,2}", text):
        raise ValueError(text)
    datetime.date.fromisoformat(f"{text}-01-01"[:10])
    return text


_PLAIN_KINDS: dict[str, tuple[Callable[[str], Any], str]] = {
    "text": (str, "text"),
    "integer": (_integer, "a whole number"),
    "count": (lambda text: _integer(text, least=1), "a whole number above 0"),
    "number": (_number, "a number"),
    "date": (_date, "a year, month or day such as 2021, 2021-07 or 2021-07-20"),
}
