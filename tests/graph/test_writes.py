import pytest

from kg.graph import writer
from kg.graph.parts import Changes, Edge, EdgeKey, Node, NodeKey
from tests.graphs import Builder, small_graph

PAPER, METHOD, SENTENCE = NodeKey("Paper", "p"), NodeKey("Method", "m"), NodeKey("Sentence", "p:0")


def contents(changes):
    return sorted(changes.nodes, key=lambda node: node.key), sorted(changes.edges, key=lambda edge: edge.key)


def test_both_stores_hold_the_same_graph(embedded_store, neo4j_store):
    for store in (embedded_store, neo4j_store):
        store.apply(small_graph())
    assert embedded_store.dump() == neo4j_store.dump() == contents(small_graph())


def test_applying_again_or_after_a_part_changes_nothing(store):
    graph = small_graph()
    store.apply(Changes(nodes=graph.nodes, edges=graph.edges[::2]))
    store.apply(graph)
    store.apply(graph)
    assert store.dump() == contents(graph)


def test_properties_are_replaced_and_keep_their_values(store):
    first = {"title": "洪" * 2800, "abstract": "𠮷\n'\"`\\ $x" * 5000, "ref": "007", "year": 2019, "retracted": False}
    second = {"authors": [], "keywords": ["a;b", "2020-01-01"], "cited_by": 2**40, "share": 0.1, "title": "#1:0"}
    for properties, on_edge in ((first, {"count": 2}), (second, {"evidence": ["p:0"]})):
        changes = Changes(
            nodes=[Node(PAPER, properties), Node(METHOD, {})], edges=[Edge(EdgeKey("USES", PAPER, METHOD), on_edge)]
        )
        store.apply(changes)
        assert store.dump() == contents(changes)


def test_mentions_of_one_method_in_one_sentence_stay_apart(store):
    nodes = [Node(METHOD, {}), Node(SENTENCE, {})]
    first, second = (Edge(EdgeKey("MENTIONS", SENTENCE, METHOD, start), {"end": start + 4}) for start in (0, 9))
    store.apply(Changes(nodes=nodes, edges=[first]))
    store.apply(Changes(edges=[first, second]))
    store.apply(Changes(dropped_edges=[first.key, first.key]))
    assert store.dump() == (nodes, [second])


def test_dropping_a_node_takes_its_edges_and_nothing_else(store):
    graph, dropped = small_graph(), [NodeKey("Method", "swat"), NodeKey("Paper", "p2"), NodeKey("Paper", "absent")]
    store.apply(graph)
    store.apply(Changes(dropped_nodes=dropped))
    nodes, edges = contents(graph)
    assert store.dump() == (
        [node for node in nodes if node.key not in dropped],
        [edge for edge in edges if edge.key.source not in dropped and edge.key.target not in dropped],
    )


def test_clearing_empties_the_store_and_renews_its_identity(store):
    identity = store.identity
    store.apply(small_graph())
    assert (store.identity, store.is_empty()) == (identity, False)
    store.clear()
    assert store.identity != identity
    assert store.is_empty()
    assert store.query("MATCH (n) RETURN count(n)").rows == [(0,)]


def test_a_hub_is_loaded_and_dropped_in_bounded_transactions(store, monkeypatch):
    graph, sizes, commit = Builder(), [], writer.Writer._commit
    hub = graph.node("Method", "hub")
    for number in range(130):
        graph.edge(graph.node("Sentence", str(number)), "MENTIONS", hub, start=0)
    monkeypatch.setattr(writer, "BATCH_ROWS", 50)
    store.apply(graph.changes())
    assert store.dump() == contents(graph.changes())

    def counting(self, statement, rows):
        result = commit(self, statement, rows)
        sizes.extend(result)
        return result

    monkeypatch.setattr(writer.Writer, "_commit", counting)
    store.apply(Changes(dropped_nodes=[hub]))
    assert sizes == [50, 50, 30]
    assert store.query("MATCH ()-[r]->() RETURN count(r)").rows == [(0,)]


def test_long_texts_are_sent_in_messages_that_the_store_takes(embedded_store):
    embedded_store.apply(
        Changes(nodes=[Node(NodeKey("Paper", str(n)), {"abstract": "x" * 50_000}) for n in range(400)])
    )
    assert embedded_store.query("MATCH (p:Paper) RETURN sum(size(p.abstract))").rows == [(20_000_000,)]


def test_neo4j_plans_every_write_with_an_index(neo4j_store, monkeypatch):
    operators, commit = set(), writer.Writer._commit

    def explaining(self, statement, rows):
        plans = [self._session.run(f"EXPLAIN UNWIND $rows AS row {statement}", rows=rows).consume().plan]
        for plan in plans:
            operators.add(plan["operatorType"])
            plans += plan.get("children", [])
        return commit(self, statement, rows)

    monkeypatch.setattr(writer.Writer, "_commit", explaining)
    edge = Edge(EdgeKey("USES", PAPER, METHOD), {})
    for _ in range(2):
        neo4j_store.apply(Changes(nodes=[Node(PAPER, {}), Node(METHOD, {})], edges=[edge]))
    neo4j_store.apply(Changes(dropped_edges=[edge.key], dropped_nodes=[PAPER]))
    assert any("IndexSeek" in operator for operator in operators)
    assert [operator for operator in operators if "Scan" in operator] == []


def test_a_label_cannot_carry_cypher(embedded_store):
    with pytest.raises(ValueError, match="unknown label"):
        embedded_store.apply(Changes(nodes=[Node(NodeKey("Paper) DETACH DELETE n //", "p"), {})]))
