import csv
import json

import networkx
import pytest

from kg.errors import UsageError
from kg.export import export_graph
from kg.graph.parts import Changes, Node, NodeKey
from tests.graphs import small_graph
from tests.servers import Neo4j

TITLE = '=1+1, "洪涝" <b>&\r\nsecond\x07line\\'
AWKWARD = Node(NodeKey("Paper", "swat"), {"title": TITLE, "authors": ["Li; Wei", "王"], "retracted": True})
NODES, EDGES = len(small_graph().nodes) + 1, len(small_graph().edges)


@pytest.fixture
def graph(embedded_store):
    embedded_store.apply(Changes(nodes=[*small_graph().nodes, AWKWARD], edges=small_graph().edges))
    return embedded_store


def test_graphml(graph, tmp_path):
    assert export_graph(graph, tmp_path / "g.graphml", "graphml") == (NODES, EDGES)
    read = networkx.read_graphml(tmp_path / "g.graphml")
    assert (read.number_of_nodes(), read.number_of_edges()) == (NODES, EDGES)
    title = TITLE.replace("\x07", "\ufffd")
    expected = {
        "label": title,
        "node_type": "Paper",
        "kg_id": "swat",
        "title": title,
        "authors": "Li; Wei; 王",
        "retracted": True,
    }
    assert read.nodes["Paper:swat"] == expected
    assert read.nodes["Event:wenchuan"]["magnitude"] == 8.0
    assert {edge["label"] for edge in read["Paper:p2"]["Method:swat"].values()} == {"USES", "QUOTES"}


def test_json_lines(graph, tmp_path):
    export_graph(graph, tmp_path / "g.jsonl", "jsonl")
    lines = [json.loads(line) for line in (tmp_path / "g.jsonl").read_bytes().splitlines()]
    assert [line["type"] for line in lines] == ["node"] * NODES + ["relationship"] * EDGES
    assert {
        "type": "node",
        "id": "Paper:swat",
        "labels": ["Paper"],
        "properties": {"id": "swat", **AWKWARD.properties},
    } in lines
    mention = {"type": "relationship", "label": "MENTIONS", "source": "Sentence:p5:0", "target": "Method:insar"}
    assert {**mention, "properties": {"start": 8, "end": 13, "relation": "uses"}} in lines


def test_spreadsheets(graph, tmp_path):
    export_graph(graph, tmp_path, "csv")
    assert (tmp_path / "Paper.csv").read_bytes().startswith(b"\xef\xbb\xbfid,")
    with (tmp_path / "Paper.csv").open(encoding="utf-8-sig", newline="") as file:
        assert {row["id"]: row["title"] for row in csv.DictReader(file)}["swat"] == f"'{TITLE}"


@pytest.mark.usefixtures("neo4j_server")
def test_neo4j_admin_imports_the_same_graph(graph, tmp_path):
    server = Neo4j(tmp_path)
    export_graph(graph, tmp_path, "neo4j", force=True)
    imported = server.admin("database", "import", "full", "@import.args", "--max-off-heap-memory=256m")
    assert imported.returncode == 0, imported.stdout + imported.stderr
    server.start()
    try:
        nodes = server.run("MATCH (n) RETURN labels(n)[0], properties(n)")
        edges = server.run("MATCH (a)-[r]->(b) RETURN type(r), a.id, b.id, properties(r)")
    finally:
        server.stop()
    assert canonical(nodes) == canonical(graph.query("MATCH (n) RETURN labels(n)[0], properties(n)").rows)
    assert canonical(edges) == canonical(
        graph.query("MATCH (a)-[r]->(b) RETURN type(r), a.id, b.id, properties(r)").rows
    )


def canonical(rows):
    """The importer has no way to write an empty list."""
    return sorted(
        repr((key, sorted(item for item in properties.items() if item[1] != []))) for *key, properties in rows
    )


def test_nothing_is_overwritten_unasked(graph, tmp_path):
    mine = tmp_path / "mine.jsonl"
    mine.write_text("mine")
    for target, format, force in (
        (mine, "jsonl", False),
        (tmp_path, "csv", False),
        (mine, "csv", True),
        (tmp_path, "jsonl", True),
    ):
        with pytest.raises(UsageError):
            export_graph(graph, target, format, force=force)
    export_graph(graph, tmp_path, "csv", force=True)
    assert mine.read_text() == "mine"
    export_graph(graph, mine, "jsonl", force=True)
    assert mine.read_text(encoding="utf-8").startswith('{"type":"node"')
    assert not list(tmp_path.glob(".*"))
