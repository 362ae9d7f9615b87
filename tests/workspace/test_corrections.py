from datetime import UTC, date, datetime

import pytest

from kg.errors import UsageError
from kg.ingest import operations
from kg.resolve import corrections as fix
from kg.resolve.review import (
    add_correction,
    corrected_document,
    events_changed_since,
    list_corrections,
    undo_correction,
)
from kg.workspace import Workspace
from tests.workspace.fakes import flood, paper

RECORDS = [
    paper("We ran SWAT and HEC-RAS.", id="a", title="Routing", year=2019),
    paper("We ran HECRAS. Others ran SWAT.", id="b"),
    paper("We study the Zhengzhou flood of 2021-07-20.", id="c", year=2022),
    flood(dead=12, id="z1"),
    flood(dead=25, date="2021-07-21", id="z2"),
    flood("成都", "2020-08-11", 2, id="c1"),
]


@pytest.fixture
def filled(desk):
    desk.add("a.jsonl", *RECORDS)
    desk.correct = lambda correction: add_correction(desk.workspace, correction)
    desk.event = lambda ref: dict(desk.pairs("REPORTS") | desk.pairs("STUDIES")).get(ref)
    desk.id = lambda ref: desk.only("Paper" if len(ref) == 1 else "Report", ref=ref)["id"]
    return desk


CASES = {
    "merge methods": (
        lambda d: fix.MergeMethods("hecras", "hec-ras"),
        lambda d: ("b", "hec-ras") in d.pairs("USES") and d.only("Method", name="HEC-RAS", aliases=["HECRAS"]),
    ),
    "split a method": (
        lambda d: fix.SplitMethod("swat", "SWAT+", papers=(d.id("b"),)),
        lambda d: ("a", "swat") in d.pairs("USES") and d.pairs("QUOTES") == {("b", "swat-plus")},
    ),
    "rename a method": (
        lambda d: fix.RenameMethod("swat", "Soil and Water Assessment Tool"),
        lambda d: d.only("Method", name="Soil and Water Assessment Tool", aliases=["SWAT"]),
    ),
    "reject a method": (
        lambda d: fix.RejectMethod("swat"),
        lambda d: list(d.nodes("Method")) == ["hec-ras", "hecras"],
    ),
    "a use becomes a quotation": (
        lambda d: fix.SetRelation(d.id("b"), "hecras", "quotes"),
        lambda d: (
            ("b", "hecras") in d.pairs("QUOTES") - d.pairs("USES") and d.only("Paper", ref="b", quotation_count=2)
        ),
    ),
    "a quotation becomes a use": (
        lambda d: fix.SetRelation(d.id("b"), "swat", "uses"),
        lambda d: ("b", "swat") in d.pairs("USES") and not d.pairs("QUOTES"),
    ),
    "exclude a paper": (
        lambda d: fix.ExcludePaper(d.id("a"), "off topic"),
        lambda d: len(d.nodes("Paper")) == 2 and "hec-ras" not in d.nodes("Method"),
    ),
    "merge events": (
        lambda d: fix.MergeEvents(d.event("c1"), d.event("z1")),
        lambda d: d.only("Event", report_count=3),
    ),
    "split an event": (
        lambda d: fix.SplitEvent(d.event("z1"), (d.id("z2"),)),
        lambda d: d.event("c") == d.event("z1") != d.event("z2"),
    ),
    "rename an event": (
        lambda d: fix.RenameEvent(d.event("z1"), name="The great flood"),
        lambda d: d.only("Event", name="The great flood", corrected=["name"]),
    ),
    "reject an event": (
        lambda d: fix.RejectEvent(d.event("z1")),
        lambda d: d.only("Event")["id"] == d.event("c1") and len(d.nodes("Report")) == 3,
    ),
    "set a toll": (
        lambda d: fix.SetToll(d.event("z1"), "dead", 380, date(2022, 1, 21)),
        lambda d: d.only("Event", dead=380, as_of="2022-01-21", evidence=[]),
    ),
    "unset a toll": (
        lambda d: fix.SetToll(d.event("z1"), "dead", None),
        lambda d: "dead" not in d.only("Event", report_count=2),
    ),
    "set a date": (
        lambda d: fix.SetDate(d.event("z1"), date(2021, 7, 17)),
        lambda d: d.only("Event", date="2021-07-17", report_count=2),
    ),
    "set a place": (
        lambda d: fix.SetPlaces(d.event("c1"), ("CN-510104",)),
        lambda d: {place for _, place in d.pairs("LOCATED_IN")} == {"CN-410100", "CN-510104"},
    ),
}


@pytest.mark.parametrize(("make", "holds"), CASES.values(), ids=CASES)
def test_a_correction_takes_effect_survives_and_can_be_undone(filled, make, holds):
    before = filled.graph()
    number = filled.correct(make(filled))
    corrected = filled.graph()
    assert corrected != before
    assert holds(filled)

    operations.rebuild(filled.workspace)
    assert filled.graph() == corrected
    filled.remove(filled.files)
    for n, record in enumerate(reversed(RECORDS)):
        filled.add(f"{n}.jsonl", record)
    assert filled.graph() == corrected

    undo_correction(filled.workspace, number)
    assert filled.graph() == before


def test_a_correction_follows_a_paper_whose_id_changes(filled):
    filled.correct(fix.ExcludePaper(filled.id("a"), "off topic"))
    filled.add("b.jsonl", paper("We ran SWAT and HEC-RAS and MIKE.", title="Routing", year=2019, doi="10.1000/a"))
    assert "mike" not in filled.nodes("Method")


def test_a_correction_does_not_pass_to_a_namesake(desk):
    desk.add("a.jsonl", paper("We ran SWAT.", title="Editorial", year=2019, doi="10.1000/a"))
    add_correction(desk.workspace, fix.ExcludePaper(desk.only("Paper")["id"], "no study"))
    desk.add("a.jsonl", paper("We ran SWMM.", title="Editorial", year=2019, doi="10.1000/b"))
    assert desk.only("Paper", doi="10.1000/b")


@pytest.mark.parametrize("leaving", ["z1", "z2"])
def test_a_toll_stays_with_its_event_when_a_report_leaves(filled, leaving):
    filled.correct(fix.SetToll(filled.event("z1"), "dead", 380))
    split = filled.correct(fix.SplitEvent(filled.event("z1"), (filled.id(leaving),)))
    assert filled.only("Event", dead=380)["id"] == filled.event("c")
    undo_correction(filled.workspace, split)
    filled.remove(leaving)
    assert filled.only("Event", dead=380)["id"] == filled.event("c")


def test_the_later_of_a_merge_and_a_split_stands(filled):
    for _ in range(2):
        filled.correct(fix.MergeEvents(filled.event("c1"), filled.event("z1")))
        assert filled.event("c1") == filled.event("z1") == filled.event("z2")
        filled.correct(fix.SplitEvent(filled.event("z1"), (filled.id("c1"),)))
        assert filled.event("c1") != filled.event("z1") == filled.event("z2")


def test_method_corrections_chain_and_reach_later_papers(filled):
    filled.correct(fix.MergeMethods("hecras", "hec-ras"))
    filled.correct(fix.MergeMethods("hec-ras", "swat"))
    filled.correct(fix.SplitMethod("swat", "RAS", spellings=("HECRAS",), into="ras"))
    filled.add("b.jsonl", paper("We ran HECRAS and HEC-RAS.", id="d"))
    assert filled.pairs("USES") == {("a", "swat"), ("b", "ras"), ("d", "ras"), ("d", "swat")}
    shown = corrected_document(filled.workspace, filled.id("d")).extraction
    assert [span.method for span in shown.sentences[0].spans] == [m.id for m in shown.methods] == ["ras", "swat"]


def test_a_split_names_the_fault_in_a_bad_lexicon(filled):
    (filled.workspace.path / "lexicon.csv").write_text("kriging")
    with pytest.raises(UsageError, match="line 1: the header lacks"):
        filled.correct(fix.SplitMethod("swat", "ArcSWAT", spellings=("ArcSWAT",)))


def test_a_correction_made_during_an_ingest_neither_waits_nor_is_lost(filled):
    with Workspace.open(filled.workspace.path) as other, other.writing():
        filled.correct(fix.RejectMethod("swat"))
        assert "swat" in filled.nodes("Method")
    assert "swat" not in filled.nodes("Method")


@pytest.mark.parametrize(
    "make",
    [
        lambda d: fix.MergeMethods("swat", "swat"),
        lambda d: fix.RenameMethod("swat", " "),
        lambda d: fix.SplitMethod("swat", "SWAT", spellings=("SWAT",)),
        lambda d: fix.ExcludePaper(d.id("a"), ""),
        lambda d: fix.ExcludePaper(d.id("z1"), "not a paper"),
        lambda d: fix.SplitEvent(d.event("c1"), (d.id("c1"),)),
        lambda d: fix.SetToll(d.event("z1"), "dead", -1),
        lambda d: fix.SetPlaces(d.event("z1"), ("Atlantis",)),
        lambda d: fix.RejectEvent("nothing"),
    ],
)
def test_a_senseless_correction_is_refused(filled, make):
    with pytest.raises(UsageError):
        filled.correct(make(filled))
    assert list_corrections(filled.workspace) == []


def test_a_place_given_twice_counts_once(filled):
    filled.correct(fix.SetPlaces(filled.event("c1"), ("CN-510104", "CN-510104")))
    assert filled.only("Event", corrected=["place"])["places"] == ["CN-510104"]


def test_corrections_are_listed_in_words(filled):
    filled.correct(fix.MergeMethods("hecras", "hec-ras"))
    filled.correct(fix.ExcludePaper(filled.id("a"), "off topic"))
    summaries = [made.summary for made in list_corrections(filled.workspace)]
    assert summaries == ["Exclude “Routing”: off topic", "Merge HECRAS into HEC-RAS"]


def test_new_and_changed_events_are_told_apart_and_a_rebuild_is_no_change(filled):
    since = datetime.now(UTC)
    filled.add("b.jsonl", flood(dead=51, date="2021-07-23"), flood("成都", "2018-07-11", 3))
    operations.rebuild(filled.workspace)
    dates = {id: event["date"] for id, event in filled.nodes("Event").items()}
    changes = {dates[change.event]: change.is_new for change in events_changed_since(filled.workspace, since)}
    assert changes == {"2021-07-20": False, "2018-07-11": True}
