from datetime import UTC, datetime, timedelta

import pytest

from kg.schedule.timing import next_cron_time, parse_interval

THURSDAY = datetime(2026, 1, 1, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("0 6 * * 0", "01-04 06:00"),
        ("0 6 * * 7", "01-04 06:00"),
        ("0 6 * * 1", "01-05 06:00"),
        ("0 6 * * sat", "01-03 06:00"),
        ("0 6 * * 1-5", "01-02 06:00"),
        ("0 6 * * */3", "01-03 06:00"),
        ("0 6 20 * 1", "01-05 06:00"),
        ("*/20 * * * *", "01-01 12:20"),
        ("@weekly", "01-04 00:00"),
    ],
)
def test_cron_expressions_mean_what_they_do_to_cron(expression, expected):
    assert f"{next_cron_time(expression, 'UTC', THURSDAY):%m-%d %H:%M}" == expected


def test_cron_follows_its_zone_and_runs_once_when_the_clocks_change():
    assert next_cron_time("0 6 * * *", "Asia/Shanghai", THURSDAY) == THURSDAY.replace(hour=22)
    first = next_cron_time("30 2 * * *", "Europe/Berlin", datetime(2026, 10, 24, 12, tzinfo=UTC))
    assert next_cron_time("30 2 * * *", "Europe/Berlin", first) - first == timedelta(hours=25)


@pytest.mark.parametrize(("text", "seconds"), [("90s", 90), ("15m", 900), ("1h30m", 5400), ("2 days", 172_800)])
def test_intervals(text, seconds):
    assert parse_interval(text).total_seconds() == seconds


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ({"folder": None}, "either `folder` or `feed`"),
        ({"feed": "http://news.test/"}, "either `folder` or `feed`"),
        ({"folder": ""}, "Expected a path"),
        ({"every": None}, "either `every`"),
        ({"cron": "* * * * *"}, "either `every`"),
        ({"every": "15"}, "not an interval"),
        ({"every": "1.5h"}, "not an interval"),
        ({"every": "1 month"}, "not an interval"),
        ({"every": "0m"}, "between a second and a year"),
        ({"every": None, "cron": "0 6 * *"}, "five fields"),
        ({"every": None, "cron": "0 25 * * *"}, "has a bad hour"),
        ({"every": None, "cron": "0 0 30 2 *"}, "has a bad day-of-month"),
        ({"every": None, "cron": "@daily", "timezone": "Asia/Nowhere"}, "'Asia/Nowhere' is unknown"),
        ({"timezone": "UTC"}, "goes with `cron`"),
        ({"collection": " "}, "`collection` is empty"),
        ({"kind": "news"}, "'news'"),
        ({"evry": "1h"}, "unknown field `evry`"),
        ({"folder": None, "feed": "file:///feed.xml"}, "http or https"),
        ({"folder": None, "feed": "http://me:secret/x@news.test/"}, "http or https"),
    ],
)
def test_a_wrong_source_is_named_in_one_line(home, source, cause):
    home.configure({"folder": "good"}, {"folder": "inbox", **source})
    assert home.run() == 2
    (line,) = home.errors.splitlines()
    assert cause in line
    assert "sources[1]" in line
    assert "secret" not in line


def test_no_sources_and_two_of_one_name_are_wrong_calls(home):
    assert (home.run(), "lists no sources" in home.errors) == (2, True)
    home.configure({"folder": "a"}, {"folder": "a", "every": "1h"})
    assert (home.run(), "two sources are called" in home.errors) == (2, True)
