"""Finds the days that a report names, and puts them on the calendar."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from extractors.reports.facts.lines import Line
from extractors.reports.facts.patterns import SMALL_NUMBER, read_number

LOOK_AHEAD = timedelta(days=3)
"""A day without a month or year is a coming one if it is this near; else it is the last that bore its number."""
MAX_DATELINE_AGE = timedelta(days=7)

DAY_NAME = (
    r'(?<=["“「])\d\d?[·.•・‧]\d\d?(?=["”」]|[^\d级万亿%])|(?<=["“])\d\d?-\d\d?(?=["”])|\d\d?[·•・‧]\d\d?(?![\d级])'
)
"""A pattern for the likes of 8·12, by which an occurrence is called after its day."""

_YEARS_AGO = {"今": 0, "本": 0, "去": 1, "上": 1, "前": 2}
_DAYS_AGO = {"今": 0, "昨": 1, "前": 2, "大前": 3}
_WEEKDAYS = "一二三四五六日"
_YEAR = r"(?:19|20)\d\d|[一二][〇零○一二三四五六七八九]{3}|[今本去上前]"
_DAY = re.compile(
    rf"""(?=[\d一二三四五六七八九十两元今昨前大本去上当同此这周星礼])(?<![\d第])(?<!\d[.:])(?:
      (?P<iso>(?:19|20)\d\d(?P<mark>[-/.])\d\d?(?P=mark)\d\d?)(?!\d)
    | (?:(?P<year>{_YEAR})年的?\s?["“「]?)?
      (?: (?P<name>{DAY_NAME})
        | (?:(?P<month>{SMALL_NUMBER}|元)\s?月份?\s?|(?P<which_month>[本上当同])个?月)?
          (?P<day>{SMALL_NUMBER})\s?(?:[日号]|(?=[-—~至到、和]{SMALL_NUMBER}[日号])))
    | (?P<days_ago>[今昨](?=[天日晨早晚夜(])|(?<![目此日之以提年月生震])大?前(?=[天日晚]))[天日晨早晚夜]?
    | (?P<week>上个?|本|这个?)?(?:周|星期|礼拜)(?P<weekday>[一二三四五六日天])(?![次直些个])
    | (?P<same>当[天日晚夜]|同一?[天日])
    | (?P<years>\d{{1,3}}|{SMALL_NUMBER}|两)周年
    | (?P<eve>此?前一[天日晚])
    )""",
    re.VERBOSE,
)
# 3号 is also how lines, buildings, storms and houses are numbered.
_NUMBERED_THING = re.compile(
    r"线|楼|跑道|[机锅]?[组炉]|[强超]{0,2}台风|热带|洪[峰水]|公路|国道|高速|州际|井|矿|车厢|仓库|罐|桥|隧道|坑|码头|院|门|风球|反应堆"
    r"|文件?|令|病|在建|床|工作面|[客货渔油]?[船轮]|航站|馆|厂?房|墩|洞|店|[柴汽]油|\d+(?:[楼室层幢栋]|单元)|[\"”]"
)
_ADDRESS = re.compile(r"(?:(?<![铁公道线])路|[街巷弄苑]|大道|胡同|外滩|[小社]区|[花家]园|新村)$")
_OF_THE_OCCURRENCE = ("事发", "发生", "事故", "地震", "火灾", "暴发")
_NOT_LOCAL = re.compile("(?:北京|格林[尼威]治|世界标准)时间$")
_JUBILEE = re.compile("周年|[\\d一两二三四五六七八九十]年[前后来]")
_DURATION = re.compile("[每终有这那前后同]一日|日(?:[内游均]|之[内间]|三餐)")
_GLOSS = re.compile(r"[早晚上下午凌晨夜间]{0,2}\s?\(")


class Day(NamedTuple):
    line: Line
    start: int
    end: int
    date: date | None
    """None where the report does not fix it."""
    is_name: bool
    """True for the likes of 8·12 and 五周年."""


def find_days(lines: Sequence[Line], published: date | None) -> list[Day]:
    days: list[Day] = []
    today = published
    jubilee = any(_JUBILEE.search(line.text) for line in lines if line.opens)
    previous: Day | None = None
    for line in lines:
        if line.dateline and published:
            written = _latest(published, *(read_number(part) or 0 for part in line.dateline))
            today = written if written and published - written <= MAX_DATELINE_AGE else today
        for match in _matches(line.text):
            day = Day(
                line,
                *match.span(),
                _resolve(match, today, previous, jubilee=jubilee),
                bool(match["name"] or match["years"]),
            )
            if days and days[-1].line is line and _GLOSS.fullmatch(line.text, days[-1].end, day.start):
                # 昨天（6月26日） is one day, and the bracket is the surer unless it holds a mere weekday.
                glossed = days.pop()
                surest = glossed.date if match["weekday"] else day.date
                day = day._replace(start=glossed.start, end=day.end + 1, date=surest or glossed.date or day.date)
            days.append(day)
            if line.rank and not day.is_name:
                previous = day
    return days


def month_and_day(name: str) -> tuple[int, int]:
    """The two numbers of a match of DAY_NAME."""
    month, day = re.split(r"\D", name)
    return int(month), int(day)


def _matches(text: str) -> Iterator[re.Match[str]]:
    for match in _DAY.finditer(text):
        if _NOT_LOCAL.search(text, max(match.start() - 6, 0), match.start()) and "当地时间" in text:
            continue
        if match["same"] and text.endswith(_OF_THE_OCCURRENCE, 0, match.start()):
            continue
        if text.startswith(("出生", "生,", "生)"), match.end()):
            continue
        if match["day"] and not (match["month"] or match["which_month"]):
            start, end = match.span()
            numbers_a_thing = _NUMBERED_THING.match(text, end) or _ADDRESS.search(text, max(start - 3, 0), start)
            if match[0].endswith("号") and (numbers_a_thing or not match["day"].isdecimal()):
                continue
            if (
                match["year"]
                or text.endswith(("拘", "拘留"), 0, start)
                or _DURATION.search(text, max(start - 1, 0), end + 2)
            ):
                continue
        yield match


def _resolve(match: re.Match[str], today: date | None, previous: Day | None, *, jubilee: bool) -> date | None:
    before = previous.date if previous else None
    if match["iso"]:
        return _calendar(*map(int, match["iso"].split(match["mark"])))
    if match["same"]:
        return before
    if match["eve"]:
        return before - timedelta(days=1) if before else None
    if match["years"]:
        # The papers write of an anniversary for a week, so only a day in the text fixes it.
        years = read_number(match["years"]) or 0
        return _calendar(before.year - years, before.month, before.day) if before else None
    if match["name"]:
        month, day = month_and_day(match["name"])
        # A jubilee's 5·12 is not this year's.
        return None if jubilee and not match["year"] else _in_year(match["year"], month, day, today)
    if match["day"]:
        return _numbered_day(match, today, before)
    if not today:
        return None
    if match["days_ago"]:
        return today - timedelta(days=_DAYS_AGO[match["days_ago"]])
    gap = today.weekday() - _WEEKDAYS.index(match["weekday"].replace("天", "日"))
    return today - timedelta(days=gap + 7 if (match["week"] or "").startswith("上") else gap % 7)


def _numbered_day(match: re.Match[str], today: date | None, before: date | None) -> date | None:
    day = read_number(match["day"]) or 0
    month = read_number(match["month"].replace("元", "一")) if match["month"] else None
    if month is not None and (today or match["year"]):
        return _in_year(match["year"], month, day, today)
    if match["which_month"] in ("当", "同") or not today:
        # Without a publication date, only an earlier day of the text can give the year.
        known = before and match["which_month"] not in ("本", "上")
        return _calendar(before.year, month or before.month, day) if before and known else None
    last_month = today.replace(day=1) - timedelta(days=1)
    if match["which_month"]:
        base = last_month if match["which_month"] == "上" else today
        return _calendar(base.year, base.month, day)
    next_month = today.replace(day=28) + timedelta(days=4)
    options = (_calendar(base.year, base.month, day) for base in (next_month, today, last_month))
    return next((option for option in options if option and option <= today + LOOK_AHEAD), None)


def _in_year(year: str | None, month: int, day: int, today: date | None) -> date | None:
    if year and year not in _YEARS_AGO:
        return _calendar(read_number(year) or 0, month, day)
    if not today:
        return None
    return _calendar(today.year - _YEARS_AGO[year], month, day) if year else _latest(today + LOOK_AHEAD, month, day)


def _latest(limit: date, month: int, day: int) -> date | None:
    """The last such day up to `limit`."""
    options = (_calendar(year, month, day) for year in (limit.year, limit.year - 1))
    return next((option for option in options if option and option <= limit), None)


def _calendar(year: int, month: int, day: int) -> date | None:
    with suppress(ValueError):
        return date(year, month, day)
    return None
