"""The dates in a sentence that could be a disaster's: no quantity, bound of a period or future year."""

import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?"
    r"|(?:Nov|Dec)(?:ember)?)\b\.?"
)
_DAY = r"\b[0-3]?\d(?:st|nd|rd|th)?\b"
_TO = r" ?(?:[-–—/]|to|and|until|through) ?(?:the )?"
_DAYS = rf"{_DAY}(?:{_TO}{_DAY})?"
_DAY_AND_MONTH = rf"(?:{_DAYS}(?: of)? {_MONTH}|{_MONTH}(?: (?:the )?{_DAYS})?)"
_LEAD_IN = re.compile(rf"{_DAY_AND_MONTH}(?:{_TO}{_DAY_AND_MONTH})?(?:,| of)? ?\(?$")
_ISO_TAIL = re.compile(r"-(\d\d)-(\d\d)\b")
_LONGEST_LEAD_IN = 45
_MOST_MONTHS = 4
_LAST_YEAR = 2028
"""Later ones are projections, in a paper of unknown year. The clock is not asked, so that results can be repeated."""

_YEAR = re.compile(r"[12](?<![\w.][12])(?:(?<=1)[3-9]|(?<=2)0)\d\d(?!\w|[.,]\d)")
_QUANTITY = re.compile(
    r"[ -]?(?:%|(?:to (?:the )?)?present\b"
    r"|(?:[ckm]?m|km2|m3|ha|cfs|yr|year|hour|h|s|kg|t|BP|BC|UTC|cal|cubic|square)s?\b)"
    r"| (?:people|persons|deaths|fatalities|houses|homes|buildings|samples|stations|points|sites|met(?:er|re)s)\b"
)
_BOUND = re.compile(
    r"(?:\b(?:since|through|end of|until|till|by|before|to|as of|about|over|than|around|approximately|total of|pre"
    r"|(?:start|beginn)ing (?:in|from)|records|contains|includes|comprises|identified|mapped|triggered|based on)"
    r"(?:(?: the)? years?| early| late)?[ -]|[$=<>~] ?)$",
    re.IGNORECASE,
)
_CITED = re.compile(r"(?:et al\.?,? [(\[]?|[(\[;][^()\[\];]*[A-Z][\w.-]+,? |(?:[A-Z]\w+|\d) [(\[])$")
_RANGE = re.compile(rf" ?(?:[-–—/]+|to|through(?: to)?|until|till) ?(?:the )?(?:{_DAY_AND_MONTH},? )?(\d{{4}}|\d\d)\b")
_RANGE_AND = re.compile(rf" and (?:{_DAY_AND_MONTH},? )?(\d{{4}})\b")
_BETWEEN = re.compile(r"\b[Bb]etween (?:the )?(?:years? )?$")


class Date(NamedTuple):
    start: int
    end: int
    iso: str
    cited: bool
    """Set as the year of a citation is. `Hurricane Irene (2011)` is set in the same way."""
    years: int = 0
    """How many years later a range ends."""


def dates_in(text: str, published: int | None) -> Iterator[Date]:
    reached = 0
    for found in _YEAR.finditer(text):
        start, end = found.span()
        if start < reached or _QUANTITY.match(text, end):
            continue
        year = int(found[0])
        lead_in = _LEAD_IN.search(text, max(0, start - _LONGEST_LEAD_IN), start)
        start = lead_in.start() if lead_in else start
        before = text[max(0, start - _LONGEST_LEAD_IN) : start]
        iso = _iso(year, lead_in[0]) if lead_in else str(year)
        years = 0
        between = _BETWEEN.search(before)
        if tail := _ISO_TAIL.match(text, end):
            iso, end = _valid(year, int(tail[1]), int(tail[2])), tail.end()
        elif last := _RANGE.match(text, end) or (between and _RANGE_AND.match(text, end)):
            end = reached = last.end()
            years = (int(last[1]) - year) % 10 ** len(last[1])
            if between or (years and lead_in):
                continue
        if iso and year <= (published or _LAST_YEAR) + 1 and not _BOUND.search(before):
            yield Date(start, end, iso, not lead_in and bool(_CITED.search(before)), years)


def _iso(year: int, lead_in: str) -> str | None:
    """The first day of `7-12 September` or `June 28 to July 2`; None for `February to December`."""
    months = [_MONTHS.index(name[:3].lower()) + 1 for name in re.findall(_MONTH, lead_in)]
    if (months[-1] - months[0]) % len(_MONTHS) > _MOST_MONTHS and " and " not in lead_in:
        return None
    day = re.search(r"\d+", lead_in)
    return _valid(year - (months[0] > months[-1]), months[0], int(day[0]) if day else 0)


def _valid(year: int, month: int, day: int) -> str:
    """As much of the date as exists."""
    try:
        return date(year, month, day).isoformat()
    except ValueError:
        return f"{year}-{month:02}" if 1 <= month <= len(_MONTHS) else str(year)
