"""Intervals and cron expressions. What is wrong with one is raised as a `ValueError`."""

import re
from datetime import UTC, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from cronsim import CronSim, CronSimError

_SECONDS = {
    name: seconds
    for seconds, names in {
        1: "s sec second seconds",
        60: "m min minute minutes",
        3600: "h hour hours",
        86_400: "d day days",
        604_800: "w week weeks",
    }.items()
    for name in names.split()
}
_LONGEST_INTERVAL = timedelta(days=366)
_AMOUNT = re.compile(r"(\d{1,6}) ?([a-z]+) ?")
_CRON_FIELDS = ("minute", "hour", "day", "month", "weekday")
_NICKNAMES = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
}


def parse_interval(text: str) -> timedelta:
    amounts = _AMOUNT.findall(text)
    if _AMOUNT.sub("", text) or any(unit not in _SECONDS for _, unit in amounts):
        raise ValueError(f'{text!r} is not an interval such as "90s", "15m", "1h30m", "1d" or "2w"')
    interval = timedelta(seconds=sum(int(number) * _SECONDS[unit] for number, unit in amounts))
    if not timedelta(0) < interval <= _LONGEST_INTERVAL:
        raise ValueError(f"the interval {text!r} is not between a second and a year")
    return interval


def next_cron_time(expression: str, zone: str | None, after: datetime) -> datetime:
    """As cron reads it. APScheduler's own parser takes 0 for Monday, and wants both day and weekday to match."""
    fields = _NICKNAMES.get(expression, expression)
    if len(fields.split()) != len(_CRON_FIELDS):
        raise ValueError(f"the cron expression {expression!r} needs five fields: {', '.join(_CRON_FIELDS)}")
    try:
        return next(CronSim(fields, after.astimezone(_time_zone(zone)))).astimezone(UTC)
    except CronSimError as error:
        raise ValueError(f"the cron expression {expression!r} has a {str(error).lower()}") from None
    except StopIteration:
        raise ValueError(f"the cron expression {expression!r} never comes true") from None


def _time_zone(name: str | None) -> tzinfo:
    from tzlocal import get_localzone

    try:
        return get_localzone() if name is None else ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        unknown = "this machine's time zone" if name is None else f"the time zone {name!r}"
        raise ValueError(f'{unknown} is unknown; set one such as timezone = "Asia/Shanghai"') from None
