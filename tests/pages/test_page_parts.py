"""The parts of the pages that need neither a browser nor a store."""

import socket
from pathlib import Path

import pytest

from extractors.papers.results import PaperExtraction, PaperSentence, Study
from extractors.sections import Section
from kg.errors import UsageError
from kg.pages import server
from kg.pages.access import access
from kg.pages.highlighting import Mark, article, highlighted
from kg.pages.markup import outward_link, tag
from kg.pages.review.duplicates import similar_events, similar_methods
from kg.pages.wording import event_date_text

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("address", "headers", "hosts_checked", "changes_allowed", "expected"),
    [
        ("127.0.0.1", {"Host": "localhost:8501"}, False, False, "change"),
        ("::1", {"Host": "[::1]:8501"}, False, False, "change"),
        (None, {"Host": "localhost:8501"}, False, False, "read"),
        ("0.0.0.0", {"Host": "localhost:8501"}, False, False, "read"),
        ("0.0.0.0", {"Host": "lab.example"}, False, True, "change"),
        ("127.0.0.1", {"Host": "127.0.0.1", "X-Forwarded-For": "192.0.2.1"}, False, False, "read"),
        ("127.0.0.1", {"Host": "lab.example"}, True, False, "read"),
        ("127.0.0.1", {"Host": "lab.example"}, False, True, "none"),
    ],
)
def test_access(address, headers, hosts_checked, changes_allowed, expected):
    assert access(address, headers, hosts_checked=hosts_checked, changes_allowed=changes_allowed) == expected


def test_both_ways_of_serving_have_the_same_settings():
    settings = (ROOT / ".streamlit/config.toml").read_text()
    assert settings == (ROOT / "kg/pages/served/.streamlit/config.toml").read_text()
    assert 'address = "127.0.0.1"' in settings
    assert "gatherUsageStats = false" in settings


def test_a_busy_port_is_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy, pytest.raises(UsageError, match="another --port"):
        server.serve(tmp_path, host="127.0.0.1", port=busy.getsockname()[1], allow_changes=False, on_ready=print)


def test_markup_escapes_text_and_attributes():
    assert tag("p.note", "<b>", tag("i", 0), None, title='"') == '<p class="note" title="&#34;">&lt;b&gt;<i>0</i></p>'
    assert outward_link("Source", "javascript:alert(1)") is None


def test_marks_count_code_points_and_never_repeat_text():
    marks = [Mark(2, 4, "location"), Mark(3, 6, "trigger")]
    assert (
        highlighted("𠮷<𠮷安受灾", marks) == '𠮷&lt;<mark class="location">𠮷安</mark><mark class="trigger">受灾</mark>'
    )


def test_an_article_keeps_its_paragraphs():
    sentences = tuple(PaperSentence(text, "Methods") for text in ("One.", "Two.", "One."))
    extraction = PaperExtraction(sentences=sentences, methods=(), study=Study())
    shown = article(extraction, [Section("Methods", "One. Two.\nOne.")], linked=False)
    assert "<h3>Methods</h3><p><span>One.</span> <span>Two.</span></p><p><span>One.</span></p>" in shown


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Xinanjiang model", "Xin'anjiang", True),
        ("flood routing schemes", "Flood-routing scheme", True),
        ("FFPI", "flash flood potential index", True),
        ("Sentinel-1", "Sentinel-2", False),
        ("SWAT", "SWAT+", False),
        ("LSTM", "BiLSTM", False),
    ],
)
def test_likely_duplicate_methods(one, other, alike):
    methods = [{"id": name, "name": name, "family": None, "papers": 1} for name in (one, other)]
    assert bool(similar_methods(methods)) == alike


@pytest.mark.parametrize(
    ("date", "place", "alike"),
    [
        ("2021-07-21", "CN-410000", True),
        ("2021-07", "CN-410100", True),
        ("2021-07-28", "CN-410100", False),
        ("2021-07-20", "CN-410300", False),
        (None, "CN-410100", False),
    ],
)
def test_likely_duplicate_events(date, place, alike):
    common = {"name": "Flood", "hazard": "flood", "reports": 1, "papers": 0}
    events = [
        {"id": "a", "date": "2021-07-20", "places": ["CN-410100"], **common},
        {"id": "b", "date": date, "places": [place], **common},
    ]
    assert bool(similar_events(events)) == alike


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Typhoon Saola", "Typhoon Damrey", False),
        ("Typhoon Saola", "Cyclone Saola", True),
        ("Typhoon Saola", "2012 Fujian tropical cyclone", True),
        ("Typhoon 苏拉", "Cyclone Saola", True),
        ("2014 Flight MH17 accident", "2014 Flight GE222 accident", False),
    ],
)
def test_events_with_two_proper_names_are_not_duplicates(one, other, alike):
    common = {"hazard": "cyclone", "date": "2012-08-02", "places": ["CN"], "reports": 1, "papers": 0}
    assert bool(similar_events([{"id": name, "name": name, **common} for name in (one, other)])) == alike


@pytest.mark.parametrize(
    ("date", "is_dated", "text"),
    [("2021-07-20", True, "2021-07-20"), ("2021-07-22", False, "first reported 2021-07-22"), (None, False, None)],
)
def test_the_day_of_a_first_report_is_not_passed_off_as_an_events_date(date, is_dated, text):
    assert event_date_text({"date": date, "is_dated": is_dated}) == text
