"""Finds the days that a report names, and puts them on the calendar."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from extractors.reports.facts.lines import Line
from extractors.reports.facts.numbers import read_number

LOOK_AHEAD = timedelta(days=3)
"""A day without a month or year is a coming one if it is this near; else it is the last that bore its number."""
MAX_DATELINE_AGE = timedelta(days=7)

_SMALL = r"(?:\d{1,2}|[一二三]?十[一二三四五六七八九]?|[一二三四五六七八九])"
_YEARS_AGO = {"今年": 0, "本年": 0, "去年": 1, "上年": 1, "前年": 2}
_DAYS_AGO = {"今": 0, "昨": 1, "前": 2, "大前": 3}
_WEEKDAYS = "一二三四五六日"
_DAY = re.compile(
    rf"""(?<![\d.:第])(?:
      (?P<iso>(?:19|20)\d\d(?P<mark>[-/.])\d\d?(?P=mark)\d\d?)(?!\d)
    | (?:(?:(?P<year>\d{{4}}|[一二][〇零○一二三四五六七八九]{{3}})年|(?P<years_ago>[今本去上前]年)的?)?\s?
         (?P<month>{_SMALL}|元)\s?月份?\s?|(?P<which_month>[本上当同]个?月))?
      (?P<day>{_SMALL})\s?(?:[日号]|(?=[-—~至到、]{_SMALL}[日号]))
    | (?P<name>(?<=["“「])\d\d?[·.•・‧]\d\d?(?=["”」])|\d\d?[·•・‧]\d\d?(?!\d))
    | (?P<days_ago>[今昨](?=[天日晨早晚夜(])|(?<![目此日之以提年月生震])大?前(?=天|日|晚))[天日晨早晚夜]?
    | (?P<week>上个?|本|这个?)?(?:周|星期|礼拜)(?P<weekday>[一二三四五六日天])(?![次直些个])
    | (?P<same>当[天日晚夜]|同一?[天日])
    | (?P<eve>此?前一[天日晚])
    )""",
    re.VERBOSE,
)
# 3号 is also how lines, buildings, storms and players are numbered.
_NUMBERED_THING = re.compile(
    r"线|楼|[机锅]?[组炉]|台风|[强超]{1,2}台风|热带|洪[峰水]|公路|国道|高速|州际|井|矿|车厢|仓库|罐|桥|隧道|坑|码头|院|门|风球|反应堆"
    r"|文件?|令|病|床|工作面|[客货渔油]?[船轮]|航站|馆|房|厂房|墩|洞|店|柴油|汽油"
)
_ADDRESS = re.compile(r"(?:[路街巷弄道村]|大街|胡同)$")
_GLOSS = re.compile(r"[早晚上下午凌晨夜间]{0,2}\s?\(")


class Day(NamedTuple):
    line: Line
    start: int
    end: int
    date: date | None
    """None where the report does not fix it."""
    is_name: bool = False
    """True for the likes of 8·12."""


def find_days(lines: Sequence[Line], published: date | None) -> list[Day]:
    days: list[Day] = []
    today = published
    for line in lines:
        if line.dateline and published:
            written = _latest(published, *line.dateline)
            today = written if written and published - written <= MAX_DATELINE_AGE else today
        for match in _matches(line.text):
            previous = next((day for day in reversed(days) if day.line.rank and not day.is_name), None)
            day = Day(line, *match.span(), _resolve(match, today, previous), bool(match["name"]))
            if previous and previous.line is line and _GLOSS.fullmatch(line.text, previous.end, day.start):
                # 昨天（6月26日） is one day, and the bracket is the surer.
                days.remove(previous)
                day = day._replace(start=previous.start, end=day.end + 1, date=day.date or previous.date)
            days.append(day)
    return days


def _matches(text: str) -> Iterator[re.Match[str]]:
    for match in _DAY.finditer(text):
        if match["day"] and not (match["month"] or match["which_month"]):
            numbers_a_thing = _NUMBERED_THING.match(text, match.end()) or _ADDRESS.search(text[: match.start()][-2:])
            if match[0].endswith("号") and (numbers_a_thing or not match["day"].isdecimal()):
                continue
            if match["day"] == "一" or text.startswith(("内", "游", "均"), match.end()):
                continue
        yield match


def _resolve(match: re.Match[str], today: date | None, previous: Day | None) -> date | None:
    before = previous.date if previous else None
    if match["iso"]:
        return _calendar(*map(int, match["iso"].split(match["mark"])))
    if match["same"]:
        return before if previous else today
    if match["eve"]:
        return before - timedelta(days=1) if before else None
    if match["day"]:
        return _numbered_day(match, today, before)
    if not today:
        return None
    if match["name"]:
        return _latest(today, *map(int, re.split(r"\D", match["name"])))
    if match["days_ago"]:
        return today - timedelta(days=_DAYS_AGO[match["days_ago"]])
    gap = today.weekday() - _WEEKDAYS.index(match["weekday"].replace("天", "日"))
    return today - timedelta(days=gap + 7 if (match["week"] or "").startswith("上") else gap % 7)


def _numbered_day(match: re.Match[str], today: date | None, before: date | None) -> date | None:
    day = read_number(match["day"]) or 0
    month = read_number(match["month"].replace("元", "一")) if match["month"] else None
    if month is not None and match["year"]:
        return _calendar(read_number(re.sub("[〇○]", "零", match["year"])) or 0, month, day)
    if not today:
        # Without a publication date, only an earlier day of the text can give the year.
        known = before and not match["years_ago"] and not match["which_month"]
        return _calendar(before.year, month or before.month, day) if before and known else None
    if month is not None and match["years_ago"]:
        return _calendar(today.year - _YEARS_AGO[match["years_ago"]], month, day)
    if month is not None:
        return _latest(today + LOOK_AHEAD, month, day)
    last_month = today.replace(day=1) - timedelta(days=1)
    if match["which_month"] and match["which_month"][0] in "本上":
        base = last_month if match["which_month"][0] == "上" else today
        return _calendar(base.year, base.month, day)
    next_month = today.replace(day=28) + timedelta(days=4)
    options = (_calendar(base.year, base.month, day) for base in (next_month, today, last_month))
    return next((option for option in options if option and option <= today + LOOK_AHEAD), None)


def _latest(limit: date, month: int, day: int) -> date | None:
    """The last such day up to `limit`."""
    options = (_calendar(year, month, day) for year in (limit.year, limit.year - 1))
    return next((option for option in options if option and option <= limit), None)


def _calendar(year: int, month: int, day: int) -> date | None:
    with suppress(ValueError):
        return date(year, month, day)
    return None
