from pathlib import Path

import pytest

from kg.errors import UsageError
from kg.graph.parts import Changes, Edge, EdgeKey, Node, NodeKey
from kg.graph.saved import saved_queries, saved_query

# name, parameters, the columns compared, the rows
ANSWERS = [
    ("methods-used", {}, "method papers evidence paper", [
        ("SWAT", 3, "p2 uses SWAT.", "Study p2"), ("HEC-RAS", 2, "p3 uses HEC-RAS.", "Study p3"),
        ("LSTM", 2, "p4 uses LSTM.", "Study p4"), ("SWMM", 2, "p1 uses SWMM.", "Study p1"),
        ("InSAR", 1, "p5 uses InSAR.", "Study p5")]),
    ("methods-used", {"hazard": "洪涝", "place": "China", "to": 2020}, "method papers evidence", [
        ("HEC-RAS", 1, "p3 uses HEC-RAS."), ("SWAT", 1, "p3 uses SWAT.")]),
    ("methods-used", {"kind": "data"}, "method", [("InSAR",)]),
    ("methods-used", {"collection": "review", "limit": 2}, "method papers", [("SWAT", 2), ("SWMM", 2)]),
    ("used-vs-quoted", {"limit": 3}, "method papers used only_quoted usage quotation", [
        ("SWAT", 4, 3, 1, "p2 uses SWAT.", "p1 quotes SWAT."), ("SWMM", 3, 2, 1, "p1 uses SWMM.", "p4 quotes SWMM."),
        ("HEC-RAS", 2, 2, 0, "p3 uses HEC-RAS.", None)]),
    ("used-vs-quoted", {"place": "郑州"}, "method used only_quoted", [("SWAT", 0, 1), ("SWMM", 1, 0)]),
    ("method-trend", {"method": "SWAT"}, "year papers used percent evidence", [
        (2010, 1, 0, 0.0, None), (2019, 2, 2, 100.0, "p3 uses SWAT."), (2022, 3, 1, 33.3, "p2 uses SWAT."),
        (None, 1, 0, 0.0, None)]),
    ("method-trend", {"method": "SWAT", "place": "河南"}, "year papers used percent", [(2022, 2, 1, 50.0)]),
    ("methods-by-period", {"limit": 1}, "period method used papers percent evidence", [
        ("2010-2014", "InSAR", 1, 1, 100.0, "p5 uses InSAR."),
        ("2015-2019", "HEC-RAS", 2, 2, 100.0, "p3 uses HEC-RAS."),
        ("2020-2024", "SWMM", 2, 3, 66.7, "p1 uses SWMM."), (None, "LSTM", 1, 1, 100.0, "p7 uses LSTM.")]),
    ("methods-by-period", {"kind": "data"}, "method papers paper", [("InSAR", 1, "Study p5")]),
    ("methods-by-period", {"family": "none such"}, "method", []),
    ("papers-using", {"method": "storm water management model"}, "year paper evidence", [
        (2022, "Study p1", "p1 uses SWMM."), (2022, "Study p2", "p2 uses SWMM.")]),
    ("papers-using", {"method": "lstm"}, "year id", [(2019, "p4"), (None, "p7")]),
    ("methods-together", {}, "method used_with papers evidence", [
        ("HEC-RAS", "SWAT", 2, "p3 uses SWAT."), ("HEC-RAS", "LSTM", 1, "p4 uses LSTM."),
        ("LSTM", "SWAT", 1, "p4 uses SWAT."), ("SWAT", "SWMM", 1, "p2 uses SWMM.")]),
    ("methods-together", {"limit": 1}, "method used_with papers", [("HEC-RAS", "SWAT", 2)]),
    ("methods-together", {"hazard": "earthquake"}, "method", []),
    ("methods-together", {"method": "swat"}, "used_with papers", [("HEC-RAS", 2), ("LSTM", 1), ("SWMM", 1)]),
    ("paper-method-table", {"hazard": "floods", "from": 2022}, "ref method relation evidence", [
        ("001", "SWAT", "quotes", "p1 quotes SWAT."), ("001", "SWMM", "uses", "p1 uses SWMM."),
        ("002", "SWAT", "uses", "p2 uses SWAT."), ("002", "SWAT", "quotes", "p2 quotes SWAT."),
        ("002", "SWMM", "uses", "p2 uses SWMM."), ("006", None, None, None)]),
    ("sentences-by-year", {"from": 2022}, "year text_level papers sentences usage_percent quotation_percent", [
        (2022, "abstract", 1, 10, 0.0, 0.0), (2022, "full", 2, 20, 15.0, 10.0)]),
    ("study-areas", {}, "country papers evidence", [
        ("China", 4, "p1 is set in CN-410100."), ("Italy", 1, "p4 is set in IT.")]),
    ("events", {}, "id places dead evidence", [
        ("zhengzhou", ["郑州市"], 25, "已致25人死亡。"), ("emilia", ["意大利"], None, None),
        ("wenchuan", ["四川省"], 900, "已致900人死亡。")]),
    ("events", {"hazard": "地震", "place": "sichuan"}, "id", [("wenchuan",)]),
    ("events", {"from": "2012-05", "to": "2021-07"}, "id", [("zhengzhou",), ("emilia",)]),
    ("events", {"to": "2008-05-11"}, "id", []),
    ("events", {"magnitude": "6"}, "id", [("wenchuan",)]),
    ("events", {"collection": "news"}, "id", [("wenchuan",)]),
    ("deadliest-events", {}, "id dead reports", [("wenchuan", 900, 1), ("zhengzhou", 25, 2)]),
    ("events-by-year", {}, "year hazard events with_toll dead", [
        ("2008", "earthquake", 1, 1, 900), ("2012", "earthquake", 1, 0, None), ("2021", "flood", 1, 1, 25)]),
    ("event-reports", {"event": "郑州洪涝"}, "published dead evidence", [
        ("2021-07-21", 12, ["已致12人死亡。"]), ("2021-07-22", 25, ["已致25人死亡。"])]),
    ("event-actions", {"event": "r1"}, "trigger participant evidence", [
        ("死亡", ["12人"], "已致12人死亡。"), ("死亡", ["25人"], "已致25人死亡。")]),
    ("papers-on-event", {"event": "Wenchuan 2008"}, "paper methods evidence", [
        ("Study p5", ["InSAR"], "p5 studies wenchuan.")]),
    ("studied-events", {}, "id papers reports", [("wenchuan", 1, 1), ("zhengzhou", 1, 2)]),
    ("methods-for-event", {"event": "zhengzhou"}, "scope within method papers evidence paper", [
        ("this event", None, "SWMM", 1, "p1 uses SWMM.", "Study p1"),
        ("same hazard nearby", "province", "SWAT", 1, "p2 uses SWAT.", "Study p2"),
        ("same hazard nearby", "country", "HEC-RAS", 1, "p3 uses HEC-RAS.", "Study p3"),
        ("same hazard anywhere", None, "LSTM", 2, "p4 uses LSTM.", "Study p4")]),
    ("methods-for-event", {"event": "emilia"}, "scope method", [("same hazard anywhere", "InSAR")]),
    ("search", {"text": "ZHENG"}, "label id", [("Place", "CN-410100"), ("Event", "zhengzhou")]),
    ("search", {"text": "地震", "limit": 1}, "label id", [("Hazard", "earthquake"), ("Event", "wenchuan")]),
]  # fmt: skip


def ask(store, name, given):
    return store.query(*saved_query(name).bind(store, given))


@pytest.mark.parametrize(("name", "given", "columns", "rows"), ANSWERS, ids=[answer[0] for answer in ANSWERS])
def test_answer(filled_store, name, given, columns, rows):
    table = ask(filled_store, name, given)
    assert set(columns.split()) <= set(table.columns)
    assert [tuple(record[column] for column in columns.split()) for record in table.records()] == rows


def test_every_saved_query_is_tested_and_documented():
    assert {answer[0] for answer in ANSWERS} == set(saved_queries())
    page = Path(__file__).parents[2].joinpath("docs/graph.md").read_text(encoding="utf-8")
    assert [name for name in saved_queries() if f"| `{name}` |" not in page] == []


@pytest.mark.parametrize(
    ("name", "given", "message"),
    [
        ("method-used", {}, "did you mean methods-used"),
        ("methods-used", {"hazzard": "flood"}, "no parameter 'hazzard'"),
        ("method-trend", {}, "needs --param method="),
        ("methods-used", {"limit": "0"}, "whole number above 0"),
        ("events", {"from": "2021-13"}, "year, month or day"),
        ("events", {"hazard": "meteor"}, "not a hazard"),
        ("events", {"place": "朝阳区"}, "ambiguous.*北京市朝阳区.*长春市朝阳区"),
        ("events", {"place": "Sichuam"}, "did you mean sichuan"),
        ("papers-using", {"method": "hec"}, "did you mean HEC-RAS"),
        ("event-reports", {"event": "Katrina"}, "No event"),
        ("event-reports", {"event": "earthquake"}, "ambiguous"),
    ],
)
def test_a_wrong_call_names_the_fix(embedded_filled_store, name, given, message):
    with pytest.raises(UsageError, match=message):
        ask(embedded_filled_store, name, given)


def test_a_name_means_the_event_that_far_more_documents_tell_of(embedded_store):
    main, aftershock = NodeKey("Event", "main"), NodeKey("Event", "aftershock")
    reports = [NodeKey("Report", str(number)) for number in range(4)]
    nodes = [Node(key, {"name": "Wenchuan earthquake", "name_zh": "汶川地震"}) for key in (main, aftershock, *reports)]
    edges = [Edge(EdgeKey("REPORTS", report, main if report.id != "0" else aftershock), {}) for report in reports]
    embedded_store.apply(Changes(nodes=nodes, edges=edges))
    assert saved_query("event-reports").bind(embedded_store, {"event": "汶川"})[1] == {"event": "main"}


def test_an_event_without_a_date_goes_by_its_first_report(embedded_store):
    days = {"undated": {"first_reported": "2020-07-09"}, "earlier": {"date": "2020-06"}, "later": {"date": "2021"}}
    embedded_store.apply(Changes(nodes=[Node(NodeKey("Event", id), {"hazard": "flood", **days[id]}) for id in days]))
    assert [row["id"] for row in ask(embedded_store, "events", {"from": "2020-07"}).records()] == ["later", "undated"]
    assert [row[:3] for row in ask(embedded_store, "events-by-year", {}).rows] == [
        ("2020", "flood", 2),
        ("2021", "flood", 1),
    ]
