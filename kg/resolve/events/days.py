"""Days as ordinals, and the periods that a day, a month or a year stands for."""

from calendar import monthrange
from datetime import date
from typing import NamedTuple


class Period(NamedTuple):
    first: int
    last: int

    def gap(self, other: "Period") -> int:
        """The days between the two; 0 when they overlap."""
        return max(self.first - other.last, other.first - self.last, 0)

    @property
    def days(self) -> int:
        return self.last - self.first + 1


def period_of(iso: str | None) -> Period | None:
    """For `2012`, `2012-07` or `2012-07-21`, with or without a time. None for anything else."""
    try:
        year, *rest = map(int, (iso or "")[:10].split("-"))
        first_month, last_month = (rest[0], rest[0]) if rest else (1, 12)
        first_day, last_day = (rest[1], rest[1]) if rest[1:] else (1, monthrange(year, last_month)[1])
        return Period(date(year, first_month, first_day).toordinal(), date(year, last_month, last_day).toordinal())
    except ValueError:
        return None


def day_of(iso: str | None) -> int | None:
    period = period_of(iso)
    return period.first if period and period.days == 1 else None


def year_of(day: int) -> int:
    return date.fromordinal(day).year


def day_of_year(day: int) -> int:
    return date.fromordinal(day).timetuple().tm_yday


def day_name(day: int) -> str:
    """As Chinese reports name a disaster: `8·12`."""
    then = date.fromordinal(day)
    return f"{then.month}·{then.day}"


def iso_day(day: int | None) -> str | None:
    return date.fromordinal(day).isoformat() if day else None
