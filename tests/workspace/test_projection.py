from kg.graph.parts import NodeKey
from tests.workspace.fakes import flood, paper


def edges(desk, type):
    return {edge.key.target.id: edge.properties for edge in desk.graph()[1] if edge.key.type == type}


def test_a_paper_has_its_methods_with_their_sentences(desk):
    desk.add("a.jsonl", paper("We ran SWAT and SWAT. It rained. Others ran SWAT.", title="Routing"))
    found = desk.only("Paper", sentence_count=4, usage_count=1, quotation_count=1, collections=[])
    first, last = (f"{found['id']}:{position}" for position in (1, 3))
    assert list(desk.nodes("Sentence")) == [first, last]
    assert edges(desk, "USES") == {"swat": {"count": 2, "evidence": [first]}}
    assert edges(desk, "QUOTES") == {"swat": {"count": 1, "evidence": [last]}}
    mentions = [edge for edge in desk.graph()[1] if edge.key.type == "MENTIONS"]
    assert [(edge.key.start, edge.properties["end"]) for edge in mentions] == [(7, 11), (16, 20), (11, 15)]


def test_a_method_is_named_by_most_of_its_papers(desk):
    desk.add("a.jsonl", paper("We ran LSTMs."))
    desk.add("b.jsonl", paper("We ran LSTMS here."), paper("We ran LSTMS there."))
    assert desk.only("Method", name="LSTMS", aliases=["LSTMs"])
    desk.remove(desk.files / "b.jsonl")
    assert desk.only("Method", name="LSTMs", aliases=[])


def test_reports_and_papers_meet_at_an_event(desk):
    desk.add("a.jsonl", flood(dead=12, id="first"))
    desk.add("b.jsonl", flood(dead=25, date="2021-07-21", id="later"))
    desk.add("c.jsonl", paper("We study the Zhengzhou flood of 2021-07-20.", id="p", year=2022))
    event = desk.only("Event", dead=25, dead_precision="exact", as_of="2021-07-21", report_count=2)
    assert desk.pairs("REPORTS") | desk.pairs("STUDIES") == {(ref, event["id"]) for ref in ("first", "later", "p")}
    assert [desk.nodes("Sentence")[id]["text"] for id in event["evidence"]] == ["洪水造成25人死亡。"]
    assert list(edges(desk, "LOCATED_IN")) == ["CN-410100"]
    assert list(desk.nodes("Place")) == ["CN", "CN-410000", "CN-410100"]
    assert list(edges(desk, "KIND_OF")) == ["flood"]


def test_an_action_lists_its_elements(desk):
    desk.add("a.jsonl", flood())
    assert desk.only("Action", trigger="洪水", time=["2021-07-20"], location=["郑州"], participant=[], object=[])


def test_all_evidence_is_in_the_graph(desk):
    desk.add("a.jsonl", flood(), paper("It rained. We study the Zhengzhou flood of 2021-07-20. We ran SWAT."))
    nodes, links = desk.graph()
    cited = {NodeKey("Sentence", id) for part in (*nodes, *links) for id in part.properties.get("evidence", ())}
    assert cited == {node.key for node in nodes if node.key.label == "Sentence"}
