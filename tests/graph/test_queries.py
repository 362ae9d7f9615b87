import pytest

from kg.errors import QueryError
from kg.graph.parameters import guessed
from kg.graph.table import GraphNode, GraphPath, GraphRelationship


@pytest.mark.parametrize(
    "cypher",
    [
        "CREATE (:Paper {id: 'x'})",
        "CREATE (:Other)",
        "MATCH (p:Paper) SET p.year = 1",
        "MATCH (p:Paper) SET p.year = 1 RETURN p",
        "MATCH (p:Paper) DETACH DELETE p",
        "MATCH (p:Paper) CALL (p) { REMOVE p.title } RETURN p",
        "CREATE INDEX mine FOR (p:Paper) ON (p.title)",
        "DROP INDEX hazardgraph_paper_year",
        "SHOW USERS",
        "LOAD CSV FROM $file AS line RETURN line",
        "CALL () { load /* */ csv FROM $file AS line RETURN line } RETURN line",
    ],
)
def test_a_query_can_neither_write_nor_read_files(filled_store, cypher, tmp_path):
    (tmp_path / "private.csv").write_text("private\n")
    with pytest.raises(QueryError, match="read-only"):
        filled_store.query(cypher, {"file": (tmp_path / "private.csv").as_uri()})
    assert filled_store.query("MATCH (p:Paper) RETURN count(p.title), max(p.year)").rows == [(7, 2022)]


def test_text_that_only_looks_like_a_write_is_allowed(filled_store):
    assert filled_store.query("RETURN 'LOAD CSV CREATE' AS delete // CALL x()").rows == [("LOAD CSV CREATE",)]


def test_only_harmless_procedures_may_be_called(filled_store):
    assert ("Paper",) in filled_store.query("CALL db.labels()").rows
    for procedure in ("dbms.listConfig()", "db.stats.retrieve('QUERIES')"):
        with pytest.raises(QueryError):
            filled_store.query(f"CALL {procedure}")


def test_a_query_stops_at_its_time_limit(filled_store):
    endless = "UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b WITH a + b AS c WHERE c < 0 RETURN count(c)"
    with pytest.raises(QueryError, match="time limit of 1 s"):
        filled_store.query(endless, timeout=1)
    assert filled_store.query("RETURN 1").rows == [(1,)]


@pytest.mark.parametrize(("cypher", "message"), [("MATC (n)", "MATC"), ("RETURN $x", "x"), (" ", "empty")])
def test_a_wrong_query_gets_one_short_line(filled_store, cypher, message):
    with pytest.raises(QueryError, match=rf"\A.{{0,80}}{message}.{{0,80}}\Z"):
        filled_store.query(cypher)


def test_graph_values_stay_recognisable_and_show_no_bookkeeping(filled_store):
    cypher = (
        "MATCH path = (p:Paper {id: 'p5'})-[r:USES]->(m) RETURN m, r, path, {of: [properties(r)]}, date('2020-01-02')"
    )
    ((method, uses, path, nested, date),) = filled_store.query(cypher).rows
    properties = {"id": "insar", "name": "InSAR", "kind": "data", "aliases": []}
    assert method == GraphNode(method.element_id, ("Method",), properties)
    assert uses == GraphRelationship(
        uses.element_id, "USES", path.nodes[0].element_id, method.element_id, {"count": 1, "evidence": ["p5:0"]}
    )
    assert path == GraphPath((path.nodes[0], method), (uses,))
    assert (nested, date) == ({"of": [uses.properties]}, "2020-01-02")


@pytest.mark.parametrize(
    "rest",
    [
        "UNWIND u.evidence AS id MATCH (s:Sentence {id: id})",
        "UNWIND u.evidence AS id match (s:Sentence) WHERE s.id = id",
        "UNWIND u.evidence AS id /* { */ MATCH path = (p)-[:HAS_SENTENCE]->(s:Sentence {id: id})",
        "MATCH (s:Sentence {id: u.evidence[0]})",
        "OPTIONAL MATCH (s:Sentence {id: head(u.evidence)})",
        "MATCH (s:Sentence) WHERE s.id IN u.evidence AND EXISTS { MATCH (s)-->(m) MATCH (p)-->(s) }",
        ", (s:Sentence) WHERE s.id IN u.evidence",
    ],
)
def test_a_later_match_sees_what_came_before_it(filled_store, rest):
    table = filled_store.query(f"MATCH (p:Paper {{id: 'p5'}})-[u:USES]->(m) {rest} RETURN s.text, 'a MATCH (b)'")
    assert table.rows == [("p5 uses InSAR.", "a MATCH (b)")]


def test_an_empty_result_keeps_its_columns(filled_store):
    table = filled_store.query("MATCH (p:Paper {id: 'none'}) RETURN p.title AS title, coalesce(p.doi, p.url)")
    assert (table.columns, table.rows) == (("title", "coalesce(p.doi, p.url)"), [])


def test_a_row_limit_says_when_it_cut(filled_store):
    cut, whole = (filled_store.query("UNWIND range(1, 3) AS n RETURN n", max_rows=rows) for rows in (2, 3))
    assert (cut.rows, cut.truncated, whole.truncated) == ([(1,), (2,)], True, False)


@pytest.mark.parametrize(
    ("cypher", "text", "value"),
    [
        ("RETURN $x", "007", "007"),
        ("RETURN $x", "1.10", "1.10"),
        ("RETURN $x", "1e5", "1e5"),
        ("RETURN $x", "9" * 30, "9" * 30),
        ("RETURN $x", "2021-07-20", "2021-07-20"),
        ("RETURN $x", '"2019"', "2019"),
        ("RETURN $x", "true", True),
        ("RETURN $x", '["a", 1]', ["a", 1]),
        ("MATCH (p) WHERE p.year >= $x", "2019", 2019),
        ("MATCH (p {ref: $x})", "31415", "31415"),
        ("MATCH (e) WHERE e.date >= $x", "2019", "2019"),
        ("MATCH (p) WHERE p.title CONTAINS $x", "2008", "2008"),
        ("MATCH (e) WHERE e.magnitude > $x", "6.50", 6.5),
    ],
)
def test_a_parameter_is_typed_only_when_that_is_safe(cypher, text, value):
    assert repr(guessed(cypher, "x", text)) == repr(value)
