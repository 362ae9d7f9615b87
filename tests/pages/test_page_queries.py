"""The queries of cypher/pages, on both stores."""

from operator import itemgetter

from kg.graph.parts import Changes, Edge, EdgeKey, Node, NodeKey
from kg.graph.schema import cypher_directory
from kg.pages.site import bind_query
from tests.graphs import small_graph

SHARES = {"wenchuan": {"dead": 7, "report_count": 0, "paper_count": 1}}
# The query, its parameters, the columns to look at, and their rows in any order.
ANSWERS = [
    ("degree", {"method": "swat"}, "total", [5]),
    ("degree", {"method": "swat", "collection": "review"}, "total", [4]),
    ("document-events", {"report": "r3"}, "id", ["wenchuan"]),
    ("documents", {"limit": 1}, "id", ["p1", "r2"]),
    ("documents", {"collection": "news"}, "id", ["r3"]),
    ("event-documents", {"event": "zhengzhou"}, "id", ["p1", "r1", "r2"]),
    ("event-documents", {"event": "zhengzhou", "collection": "review"}, "id", ["p1"]),
    ("event-download", {"collection": "news", "shares": SHARES}, "id dead reports", [("wenchuan", 7, 0)]),
    ("event-gaps", {}, "undated untolled unplaced", [(0, 1, 0)]),
    ("event-ids", {"collection": "news"}, "ids", [["wenchuan"]]),
    ("event-list", {"place": "Henan", "limit": 5}, "id reports papers places", [("zhengzhou", 2, 1, ["CN-410100"])]),
    ("event-list", {"skip": 1, "limit": 1}, "id", ["emilia"]),
    ("event-list", {"order": "deadliest", "limit": 1}, "id", ["wenchuan"]),
    ("event-list", {"order": "reported", "limit": 1}, "id", ["zhengzhou"]),
    ("event-list", {"collection": "news", "shares": SHARES, "limit": 5}, "id dead", [("wenchuan", 7)]),
    ("event-list", {"collection": "news", "shares": SHARES, "limit": 5, "least_dead": 8}, "id", []),
    ("event-list", {"collection": "review", "shares": SHARES, "limit": 5}, "id dead", [("zhengzhou", 25)]),
    ("event-spread", {"hazard": "flood"}, "spread", [[[["CN-410100"], "flood", 1]]]),
    ("event-years", {"least_dead": 1}, "year events", [("2008", 1), ("2021", 1)]),
    ("events-with-ids", {"ids": ["emilia"]}, "name", ["2012 Emilia earthquake"]),
    ("filter-values", {"family": "yes"}, "known", [[]]),
    ("find", {"method": "yes", "terms": ["storm", "water"], "limit": 5}, "id documents", [("swmm", 3)]),
    ("find", {"event": "yes", "terms": ["地震"], "limit": 5, "collection": "news"}, "id", ["wenchuan"]),
    ("find", {"place": "yes", "terms": ["henan"], "limit": 5}, "name name_zh", [("Henan", "河南省")]),
    ("holdings", {}, "reports methods events joined", [(3, 5, 3, 2)]),
    ("holdings", {"collection": "news", "shares": SHARES}, "reports methods events joined", [(1, 0, 1, 0)]),
    ("joined-events", {}, "id papers reports", [("wenchuan", 1, 1), ("zhengzhou", 1, 2)]),
    ("method-pairs", {"limit": 1}, "id other papers", [("hec-ras", "swat", 2)]),
    ("method-pairs", {"method": "swmm"}, "other papers", [("swat", 1)]),
    ("method-papers", {"method": "swat", "place": "Henan", "hazard": "flood", "limit": 5}, "id", ["p1", "p2"]),
    ("method-papers", {"method": "swat", "relation": "quoted", "limit": 5}, "id sentence", [("p1", "p1:1")]),
    ("method-papers", {"method": "swat", "relation": "used", "skip": 1, "limit": 1}, "id", ["p3"]),
    ("method-ranking", {"place": "Henan", "limit": 5}, "id used quoted", [("swat", 1, 1), ("swmm", 2, 0)]),
    ("method-ranking", {"order": "quoted", "limit": 2}, "id", ["swat", "swmm"]),
    ("method-ranking", {"kind": "data", "limit": 2}, "id", ["insar"]),
    (
        "method-years",
        {"ids": ["swat"]},
        "year used papers",
        [(2019, True, 1), (2019, True, 1), (2022, False, 1), (2022, True, 1)],
    ),
    ("method-spellings", {"method": "swmm"}, "spelling times", [("SWMM", 3)]),
    (
        "neighbours",
        {"event": "zhengzhou", "limit": 1},
        "label total",
        [("Hazard", 1), ("Paper", 1), ("Place", 1), ("Report", 2)],
    ),
    (
        "node",
        {"action": "r3:a0"},
        "node",
        [{"id": "r3:a0", "trigger": "死亡", "type": "stateChange", "participant": ["900人"]}],
    ),
    ("paper-gaps", {}, "undated unplaced", [(1, 2)]),
    ("paper-methods", {"paper": "p1"}, "id used", [("swat", False), ("swmm", True)]),
    ("properties", {}, "label", ["Action", "Event", "Hazard", "Method", "Paper", "Place", "Report", "Sentence"]),
    ("report-actions", {"ids": ["r1", "r2"]}, "document position", [("r1", 0), ("r2", 0)]),
    ("shared-events", {"collection": "news"}, "id reports papers", [("wenchuan", 1, 0)]),
    ("table-preview", {"limit": 1}, "paper method evidence", [("Study p5", "InSAR", "p5 uses InSAR.")]),
    ("sentences", {"ids": ["p1:0", "r1:0"]}, "document mentions", [("p1", [[8, 12, "swmm", "uses"]]), ("r1", [])]),
]


def test_every_query_has_an_answer_here():
    assert {file.stem for file in (cypher_directory() / "pages").glob("*.cypher")} == {name for name, *_ in ANSWERS}


def test_answers(filled_store):
    found = []
    for name, given, columns, _ in ANSWERS:
        rows = filled_store.query(*bind_query(filled_store, name, given)).records()
        found.append((name, given, columns, sorted(map(itemgetter(*columns.split()), rows))))
    assert found == ANSWERS


def test_a_collection_may_have_a_toll_where_the_whole_event_has_none(embedded_store):
    """One town's dead are no total for a flood across provinces, but they are all that its collection knows."""
    event, town, overall = NodeKey("Event", "e"), NodeKey("Report", "town"), NodeKey("Report", "overall")
    nodes = [Node(event, {"report_count": 2, "paper_count": 0, "collections": ["overall", "town"]})]
    nodes += [Node(report, {"collections": [report.id]}) for report in (town, overall)]
    edges = [Edge(EdgeKey("REPORTS", town, event), {"dead": 3}), Edge(EdgeKey("REPORTS", overall, event), {})]
    embedded_store.apply(Changes(nodes=nodes, edges=edges))
    for collection, has_toll in (("town", True), ("overall", False)):
        (row,) = embedded_store.query(
            *bind_query(embedded_store, "shared-events", {"collection": collection})
        ).records()
        assert row["has_toll"] is has_toll


def test_a_users_own_event_node_neither_breaks_nor_leads_the_lists(store):
    def ask(name, **given):
        return store.query(*bind_query(store, name, given)).records()

    store.apply(small_graph())
    store.apply(Changes(nodes=[Node(NodeKey("Event", "party"), {"name": "Office party"})]))
    assert sorted(ask("event-spread")[0]["spread"]) == [
        [["CN-410100"], "flood", 1],
        [["CN-510000"], "earthquake", 1],
        [["IT"], "earthquake", 1],
    ]
    assert [row["id"] for row in ask("event-list", order="reported", limit=5)] == ["zhengzhou", "wenchuan", "emilia"]
    assert [row["documents"] for row in ask("find", event="yes", terms=[], limit=5)] == [3, 2, 0, 0]
