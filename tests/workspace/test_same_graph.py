"""The graph is a function of what the workspace holds, however it came to hold it."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kg.errors import UsageError
from kg.ingest import operations
from kg.resolve import corrections as fix
from kg.resolve import settle
from kg.resolve.review import add_correction, undo_correction
from tests.workspace.fakes import flood, paper

RECORDS = [
    paper("We ran SWAT and HEC-RAS.", title="Routing", year=2019, doi="10.1000/a", cited_by=3),
    paper("We ran SWAT and HEC-RAS. Others ran MIKE.", title="Routing", year=2019, url="https://example.org/a"),
    paper("We ran SWAT.", doi="10.1000/a", url="https://example.org/a", cited_by=7, keywords="rivers"),
    paper("We ran SWMM.", title="Routing", year=2019, doi="10.1000/b"),
    paper("We ran LSTMs.", title="Networks", year=2020, id="n"),
    paper("We ran LSTMS.", title="Networks", year=2020, url="https://example.org/a"),
    paper("We ran LSTMS."),
    paper("We study the Zhengzhou flood of 2021-07-20 with SWMM.", title="Zhengzhou", year=2022),
    paper("We study the Zhengzhou flood of 2021-07. The Zhengzhou flood of 2016 was smaller.", id="z"),
    flood(dead=12, id="r1"),
    flood(dead=12, id="r1-copy", more="完"),
    flood(dead=25, date="2021-07-21"),
    flood(day="2021-07-21", dead=33, url="https://example.org/news"),
    flood(day="2021-07-23", dead=51),
    flood("河南", dead=33),
    flood("成都", "2020-08-11", 2, url="https://example.org/news"),
    {"title": "今日天气", "text": "今天天气晴朗，适合出行。"},
]
NAMES = ["a.jsonl", "b.jsonl", "c.jsonl", "d.jsonl"]

contents = st.lists(st.integers(0, len(RECORDS) - 1), min_size=1, max_size=8)
steps = st.one_of(
    st.tuples(st.just("ingest"), st.dictionaries(st.sampled_from(NAMES), contents, min_size=1)),
    st.tuples(st.just("remove"), st.sampled_from(NAMES)),
    st.tuples(st.sampled_from(["repeat", "rebuild", "wipe", "correct and undo"]), st.none()),
)


def correct_and_undo(desk):
    events, methods, papers = (list(desk.nodes(label)) for label in ("Event", "Method", "Paper"))
    wanted = [
        *(fix.MergeEvents(event, events[0]) for event in events[1:2]),
        *(fix.MergeMethods(method, methods[0]) for method in methods[1:2]),
        *(fix.ExcludePaper(each, "off topic") for each in papers[:1]),
    ]
    for number in [add_correction(desk.workspace, correction) for correction in wanted]:
        undo_correction(desk.workspace, number)


@settings(max_examples=60, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(history=st.lists(steps, min_size=2, max_size=8), at_once=st.sampled_from([1, 3, 100]))
def test_order_batching_repeats_removal_and_rebuild_leave_the_same_graph(new_desk, history, at_once):
    desk, held = new_desk(), {}
    with pytest.MonkeyPatch.context() as patch:
        for size in ("_VERSIONS_AT_ONCE", "_DOCUMENTS_AT_ONCE", "_CLAIM_KEYS_AT_ONCE"):
            patch.setattr(settle, size, at_once)
        for step, what in history:
            if step == "ingest":
                held |= what
                desk.ingest(*(desk.write(name, *(RECORDS[n] for n in numbers)) for name, numbers in what.items()))
            elif step == "remove":
                held.pop(what, None)
                desk.remove(desk.files / what)
            elif step == "repeat":
                desk.ingest(*(desk.files / name for name in held))
            elif step == "rebuild":
                operations.rebuild(desk.workspace)
            elif step == "wipe":
                desk.store.clear()
            else:
                correct_and_undo(desk)

    fresh = new_desk()
    fresh.add("all.jsonl", *(RECORDS[n] for n in sorted(set().union(*held.values()))))
    assert desk.graph() == fresh.graph()


def test_removing_everything_leaves_nothing_behind(desk):
    desk.add("a.jsonl", *RECORDS)
    desk.remove(desk.files)
    assert desk.graph() == ([], [])
    db = desk.workspace.db
    tables = db.column("SELECT name FROM sqlite_schema WHERE type = 'table'")
    assert {table for table in tables if db.value(f"SELECT 1 FROM {table}")} == {"state", "runs", "sqlite_sequence"}


def test_only_differences_are_written(desk):
    desk.add("a.jsonl", *RECORDS, paper("We ran SWAT.", doi="10.1000/c", cited_by=1))
    desk.store.applied.clear()
    desk.add("a.jsonl", *RECORDS, paper("We ran SWAT.", doi="10.1000/c", cited_by=2))
    (changes,) = desk.store.applied
    assert [node.properties["cited_by"] for node in changes.nodes] == [2]
    assert [*changes.edges, *changes.dropped_nodes, *changes.dropped_edges] == []


def test_adding_to_a_large_workspace_takes_as_many_statements_as_to_a_small_one(new_desk):
    def statements(size):
        desk, log = new_desk(), []
        years = range(1500, 1500 + size)
        desk.add("old.jsonl", *(paper(f"We ran SWAT {n}.") for n in years), *(flood(day=f"{n}-07-20") for n in years))
        desk.workspace.db._connection.set_trace_callback(log.append)
        desk.add("new.jsonl", paper("We ran SWAT again."), flood())
        return len(log)

    assert statements(200) < 1.3 * statements(2)


@pytest.mark.parametrize("kind", ["embedded", "neo4j"])
def test_a_real_store_ends_with_the_same_graph(kind, request, new_desk, graph_of, tmp_path):
    uri = request.getfixturevalue("neo4j_uri") if kind == "neo4j" else None
    desk = new_desk(tmp_path / "real", uri)
    long_title = {"title": "洪水" * 1400, "text": "2021-07-20，郑州发生洪水。"}
    a = desk.write("a.jsonl", *RECORDS[::2])
    b = desk.write("b.jsonl", *RECORDS[1::2], long_title)
    desk.ingest(b)
    desk.ingest(a, a)
    assert desk.graph() == graph_of(a, b)
    assert desk.only("Report", title=long_title["title"])

    desk.remove(a)
    assert desk.graph() == graph_of(b)
    operations.rebuild(desk.workspace)
    assert desk.graph() == graph_of(b)

    if uri:
        request.getfixturevalue("neo4j_server").wipe()
        assert desk.graph() == graph_of(b)


def test_a_correction_of_something_absent_changes_nothing(desk):
    with pytest.raises(UsageError, match="no method 'swat'"):
        add_correction(desk.workspace, fix.RejectMethod("swat"))
    assert desk.graph() == ([], [])
