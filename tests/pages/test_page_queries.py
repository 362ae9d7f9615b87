"""The queries of cypher/pages, on both stores."""

from operator import itemgetter

from kg.graph.schema import cypher_directory
from kg.pages.site import bind_query

# The query, its parameters, the columns to look at, and their rows in any order.
ANSWERS = [
    ("degree", {"method": "swat"}, "total", [5]),
    ("degree", {"method": "swat", "collection": "review"}, "total", [4]),
    ("document-events", {"report": "r3"}, "id", ["wenchuan"]),
    ("documents", {"limit": 1}, "id", ["p1", "r2"]),
    ("documents", {"collection": "news"}, "id", ["r3"]),
    ("event-documents", {"event": "zhengzhou"}, "id", ["p1", "r1", "r2"]),
    ("event-documents", {"event": "zhengzhou", "collection": "review"}, "id", ["p1"]),
    ("event-gaps", {}, "undated untolled unplaced", [(0, 1, 0)]),
    ("event-list", {"place": "Henan"}, "id reports papers places", [("zhengzhou", 2, 1, ["CN-410100"])]),
    ("event-places", {"event": "emilia"}, "id", ["IT"]),
    ("filter-values", {}, "value", ["CN", "CN-410000", "CN-410100", "CN-510000", "IT", "earthquake", "flood"]),
    ("find", {"method": "yes", "terms": ["storm", "water"], "limit": 5}, "id documents", [("swmm", 3)]),
    ("find", {"event": "yes", "terms": ["地震"], "limit": 5, "collection": "news"}, "id", ["wenchuan"]),
    ("find", {"place": "yes", "terms": ["henan"], "limit": 5}, "name name_zh", [("Henan", "河南省")]),
    ("holdings", {}, "reports methods events joined", [(3, 5, 3, 2)]),
    ("holdings", {"collection": "news"}, "reports methods events", [(1, 0, 1)]),
    ("joined-events", {}, "id papers reports", [("wenchuan", 1, 1), ("zhengzhou", 1, 2)]),
    ("method-names", {"collection": "review"}, "id", ["hec-ras", "lstm", "swat", "swmm"]),
    ("method-pairs", {"limit": 1}, "id other papers", [("hec-ras", "swat", 2)]),
    ("method-pairs", {"method": "swmm"}, "other papers", [("swat", 1)]),
    (
        "method-papers",
        {"method": "swat", "place": "Henan", "hazard": "flood"},
        "id used",
        [("p1", False), ("p2", True)],
    ),
    ("method-ranking", {"place": "Henan"}, "id used quoted", [("swat", 1, 1), ("swmm", 2, 0)]),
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
