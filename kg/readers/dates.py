"""Dates of publication, in the spellings of people, databases and spreadsheets."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo

from msgspec import Struct

from kg.errors import InputError

CHINA = timezone(timedelta(hours=8))
YEARS = range(1500, 2101)
ORDERS = frozenset({"dmy", "mdy", "ymd"})
"""The ways to read three small numbers as day, month and year."""

_LONGEST_DATE = 120
_CENTURY_PIVOT = 69  # as in POSIX: 68 is 2068, 69 is 1969
_EXCEL_EPOCH = date(1899, 12, 30)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_CHINESE_DIGITS = str.maketrans("〇○零一二三四五六七八九", "000123456789")

_TENS = re.compile(r"(\d?)十(\d?)")
_CLOCK = re.compile(r"t?(?<!\d)([01]?\d|2[0-3]):(\d\d)(?::\d\d(?:\.\d+)?)?\s*(?:([ap])\.?m\b\.?)?\s*")
_ZONE = re.compile(r"(?:(?:gmt|utc)?[+-]\d\d(?::?\d\d)?|z\b|gmt|utc)")
_UNIVERSAL = re.compile(r"z|gmt|utc|(?:gmt|utc)?[+-]00(?::?00)?")
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(?:(\d\d)(?:t?\d{4}|t?\d{6})?z?)?")
_EXCEL_SERIAL = re.compile(r"([1-6]\d{4})(?:\.\d+)?")
_UNIX_TIME = re.compile(r"(\d{9,10})(?:\d{3})?(?:\.\d+)?")
_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4}|\d\d(?= ?年)) ?[-/.年_ ] ?(\d\d?)(?!\d)(?: ?[-/.月_ ] ?(\d\d?)(?!\d))?")
_YEAR_LAST = re.compile(r"(?<![\d/.-])(\d\d?)[-/. ] ?(\d\d?)[-/. ] ?(\d{4}|\d\d)(?!\d)")
_MONTH_AND_YEAR = re.compile(r"(\d\d?)[-/.](\d{4})")
_MONTH_NAME = re.compile(
    r"(?<![a-z])(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|"
    r"sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])"
)
_NUMBER = re.compile(r"\d+")


class Published(Struct, frozen=True):
    year: int | None = None
    day: str | None = None
    """ISO text, where the source goes down to the day."""


def parse_date(text: str, *, orders: frozenset[str] = ORDERS, zone: tzinfo = UTC) -> Published:
    """The year and day in `text`, or an `InputError` if it has none or can be read in two ways.

    `orders` are those that its column allows. A moment in universal time falls on the day that it is in `zone`.
    """
    plain, universal_time = _split_clock(text)
    try:
        found = _read(plain, orders, zone)
    except ValueError:
        found = set()
    if len(found) > 1:
        choices = " or ".join(sorted(map(str, found)))
        raise InputError(f"the date {text!r} is ambiguous: {choices}; write it as YYYY-MM-DD")
    when = found.pop() if found else 0
    if (when if isinstance(when, int) else when.year) not in YEARS:
        raise InputError(f"{text[:_LONGEST_DATE]!r} is not a date with a year; write it as YYYY-MM-DD")
    if isinstance(when, int):
        return Published(when)
    if universal_time is not None:
        when = (datetime(when.year, when.month, when.day, tzinfo=UTC) + universal_time).astimezone(zone).date()
    return Published(when.year, when.isoformat())


def find_date(text: str | None) -> str | None:
    """The day, or else the year, in a byline or a citation. There an unclear date is no fault in the document."""
    try:
        published = parse_date(text or "")
    except InputError:
        return None
    return published.day or str(published.year)


def depends_on_order(text: str) -> bool:
    """Whether the date is three numbers that do not start with a full year."""
    return bool(_readings(_split_clock(text)[0]))


def possible_orders(texts: Iterable[str]) -> frozenset[str]:
    """The orders in which all these dates can be read: one `20/07/2021` settles a column of `01/02/2024`."""
    orders = ORDERS
    for text in texts:
        if readings := _readings(_split_clock(text)[0]):
            orders = orders.intersection(readings)
    return orders


def _split_clock(text: str) -> tuple[str, timedelta | None]:
    """The text without its time of day, and that time if it is universal time."""
    plain = " ".join(unicodedata.normalize("NFKC", text[:_LONGEST_DATE]).lower().split())
    plain = _TENS.sub(lambda tens: (tens[1] or "1") + (tens[2] or "0"), plain.translate(_CHINESE_DIGITS))
    if not (clock := _CLOCK.search(plain)):
        return plain, None
    zone = _ZONE.match(plain, clock.end())
    rest = f"{plain[: clock.start()]} {plain[(zone or clock).end() :]}".strip()
    if not zone or not _UNIVERSAL.fullmatch(zone[0]):
        return rest, None
    hour = int(clock[1]) % 12 + 12 * (clock[3] == "p") if clock[3] else int(clock[1])
    return rest, timedelta(hours=hour, minutes=int(clock[2]))


def _read(plain: str, orders: frozenset[str], zone: tzinfo) -> set[date | int]:
    """Every day, or year alone, that the text can mean."""
    if match := _EXCEL_SERIAL.fullmatch(plain):
        return {_EXCEL_EPOCH + timedelta(days=int(match[1]))}
    if match := _COMPACT.fullmatch(plain):
        return {_day_or_year(*match.groups())}
    if match := _UNIX_TIME.fullmatch(plain):
        return {datetime.fromtimestamp(int(match[1]), zone).date()}
    if match := _MONTH_AND_YEAR.fullmatch(plain):
        return {_day_or_year(match[2], match[1], None)}
    if months := _MONTH_NAME.findall(plain):
        return _read_named_month(months, _NUMBER.findall(plain))
    if readings := _readings(plain):
        return {readings[order] for order in orders.intersection(readings) or readings}
    if match := _YEAR_FIRST.search(plain):
        return {_day_or_year(*match.groups())}
    numbers = _NUMBER.findall(plain.removesuffix(".0"))
    return {int(numbers[0])} if len(numbers) == 1 else set()


def _read_named_month(months: list[str], numbers: list[str]) -> set[date | int]:
    years = [number for number in numbers if len(number) == 4]
    if not years and len(numbers) == 2 and len(numbers[1]) == 2:  # a spreadsheet's 20-Jul-21
        years = numbers[1:]
    if len(years) != 1:
        return set()
    numbers.remove(years[0])
    is_one_day = len(numbers) == len(months) == 1
    return {_day_or_year(years[0], str(_MONTHS.index(months[0][:3]) + 1), numbers[0] if is_one_day else None)}


def _readings(plain: str) -> dict[str, date | int]:
    """The valid days that three numbers with no leading four-digit year can mean, by order."""
    readings: dict[str, date | int] = {}
    if match := _YEAR_LAST.search(plain):
        for order in ORDERS:
            year, month, day = (match[order.index(part) + 1] for part in "ymd")
            if len(year) > 1:
                with suppress(ValueError):
                    readings[order] = _day_or_year(year, month, day)
    return readings


def _day_or_year(year: str, month: str, day: str | None) -> date | int:
    full_year = int(year) if len(year) > 2 else int(year) + (1900 if int(year) >= _CENTURY_PIVOT else 2000)
    when = date(full_year, int(month), int(day or 1))
    return when if day else full_year
