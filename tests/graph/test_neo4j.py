"""What only a server that others share and run can bring."""

import pytest

from kg.errors import StoreError
from kg.graph.parts import Changes, Edge, EdgeKey, Node, NodeKey
from kg.graph.store import open_store
from tests.servers import free_port

PAPER, METHOD = NodeKey("Paper", "p"), NodeKey("Method", "m")
USES = Edge(EdgeKey("USES", PAPER, METHOD), {"count": 1})
GRAPH = Changes(nodes=[Node(METHOD, {"name": "SWAT"}), Node(PAPER, {"title": "Ours"})], edges=[USES])


def test_the_users_nodes_are_left_alone_even_with_our_labels_and_ids(neo4j_store, neo4j_server):
    neo4j_server.run("CREATE (:Paper {id: 'p', title: 'Mine'})-[:USES]->(:Method {id: 'm'}), (:Paper {id: 'p'})")
    everything = "MATCH (n) OPTIONAL MATCH (n)-[r]->() RETURN labels(n), properties(n), type(r) ORDER BY elementId(n)"
    before = neo4j_server.run(everything)
    assert neo4j_store.is_empty()
    neo4j_store.apply(GRAPH)
    assert neo4j_store.dump() == (GRAPH.nodes, GRAPH.edges)
    neo4j_store.apply(Changes(dropped_edges=[USES.key], dropped_nodes=[PAPER]))
    neo4j_store.clear()
    assert neo4j_server.run(everything) == before


def test_the_users_relationships_on_our_nodes_outlive_removal_and_rebuild(neo4j_store, neo4j_server):
    neo4j_store.apply(GRAPH)
    neo4j_server.run("MATCH (p:Paper), (m:Method) CREATE (p)-[:USES {mine: 1}]->(m), (:Person)-[:WROTE {mine: 2}]->(p)")
    neo4j_store.apply(GRAPH)
    neo4j_store.apply(Changes(dropped_edges=[USES.key], dropped_nodes=[PAPER]))
    assert neo4j_store.query("MATCH (p:Paper) RETURN p").rows == []
    assert neo4j_server.run("MATCH (:Person)-->(n) RETURN labels(n), n.id, n.title") == [[["Withdrawn"], "p", None]]
    neo4j_store.clear()
    neo4j_store.apply(GRAPH)
    assert neo4j_store.dump() == (GRAPH.nodes, GRAPH.edges)
    mine = "MATCH (:Paper {title: 'Ours'})-[r]-() WHERE r.mine > 0 RETURN properties(r) ORDER BY r.mine"
    assert neo4j_server.run(mine) == [[{"mine": 1}], [{"mine": 2}]]


def test_another_workspaces_graph_can_be_read_but_not_mixed_or_wiped(neo4j_store, neo4j_uri, tmp_path):
    neo4j_store.apply(GRAPH)
    with open_store(tmp_path / "other", neo4j_uri) as other:
        for write in (other.clear, lambda: other.apply(Changes(dropped_nodes=[PAPER]))):
            with pytest.raises(StoreError, match="another workspace's graph"):
                write()
        assert other.dump() == (GRAPH.nodes, GRAPH.edges)
        neo4j_store.clear()
        other.apply(GRAPH)
    with pytest.raises(StoreError, match="another workspace's graph"):
        neo4j_store.apply(GRAPH)


def test_a_wipe_by_the_user_changes_the_identity(neo4j_store, neo4j_server):
    neo4j_store.apply(GRAPH)
    before = neo4j_store.identity
    neo4j_server.wipe()
    after = neo4j_store.identity
    neo4j_store.apply(GRAPH)
    assert before != after == neo4j_store.identity


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("NEO4J_PASSWORD", "wrong", "refused the login"),
        ("NEO4J_PASSWORD", "", "refused the login"),
        ("NEO4J_DATABASE", "absent", "no such database"),
    ],
)
def test_a_refusal_is_one_line(neo4j_uri, tmp_path, monkeypatch, name, value, message):
    monkeypatch.setenv(name, value)
    with pytest.raises(StoreError, match=rf"\ANeo4j at {neo4j_uri} .*{message}.*{name}\Z"):
        open_store(tmp_path, neo4j_uri)


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_a_neo4j_that_is_down_is_one_line(tmp_path, scheme):
    with pytest.raises(StoreError, match=r"\ANeo4j at .* does not answer.*\Z"):
        open_store(tmp_path, f"{scheme}://127.0.0.1:{free_port()}")
