from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.errors import InputError
from kg.readers.dates import CHINA, Published, parse_date, possible_orders

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)
days = st.dates(date(1970, 1, 1), date(2060, 12, 31))

SPELLINGS = [
    "{0:%Y-%m-%d}",
    "{0.year}/{0.month}/{0.day} 8:05",
    "{0:%Y.%m.%d}",
    "{0:%Y%m%d}",
    "{0:%Y-%m-%d}T23:59:59+08:00",
    "{0:%Y-%m-%d}T00:00:00.000Z",
    "{0.year}年{0.month}月{0.day}日 星期一",
    "{0:%Y}年{0:%m}月{0:%d}日08:30",
    "{0:%B} {0.day}, {0.year} 9:15 PM",
    "{0.day} {0:%b} {0.year}",
    "{0:%d-%b-%y}",
    "{0:%a, %d %b %Y} 10:00:00 +0800",
    "{0:%Y %b %d}",
]


@seeded
@given(days)
def test_every_spelling_gives_the_day(day):
    serial = str((day - date(1899, 12, 30)).days)
    for text in [serial, *(spelling.format(day) for spelling in SPELLINGS)]:
        assert parse_date(text) == Published(day.year, day.isoformat()), text


@seeded
@given(days, st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%m-%d-%Y %H:%M"]))
def test_day_and_month_are_never_guessed(day, spelling):
    text = day.strftime(spelling)
    if day.day > 12 or day.day == day.month:
        assert parse_date(text).day == day.isoformat()
    else:
        with pytest.raises(InputError, match="ambiguous"):
            parse_date(text)


@seeded
@given(st.lists(days, max_size=5), st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%m/%d/%y"]))
def test_one_clear_date_settles_its_column(column, spelling):
    column = [*column, date(2021, 7, 20)]
    orders = possible_orders(day.strftime(spelling) for day in column)
    assert [parse_date(day.strftime(spelling), orders=orders).day for day in column] == list(map(str, column))


@settings(seeded, max_examples=300)
@given(st.text("0123456789-/.: TZ+年月日十二mayjun²", max_size=24) | st.text(max_size=20))
def test_any_text_gives_a_real_day_or_a_clear_error(text):
    try:
        published = parse_date(text)
    except InputError as error:
        message = str(error)
    else:
        assert published.day is None or date.fromisoformat(published.day).year == published.year
        return
    assert "YYYY-MM-DD" in message


@pytest.mark.parametrize(
    "text", ["二〇二一年七月二十日", "２０２１－０７－２０", "July 20th, 2021", "1626739200000", "21年7月20日"]
)
def test_rarer_spellings(text):
    assert parse_date(text).day == "2021-07-20"


@pytest.mark.parametrize("text", ["2021", "2021-07", "07/2021", "July 2021", "Spring 2021", "2021年7月", "2021///"])
def test_no_day_is_made_up(text):
    assert parse_date(text) == Published(2021)


@pytest.mark.parametrize("text", ["2021-02-30", "昨天", "07-20", "3小时前", "0001-01-01"])
def test_what_is_not_a_date_is_refused(text):
    with pytest.raises(InputError, match="not a date"):
        parse_date(text)


def test_universal_time_falls_on_the_local_day():
    assert parse_date("Mon, 19 Jul 2021 17:00:00 GMT", zone=CHINA).day == "2021-07-20"
