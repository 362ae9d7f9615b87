"""Each page through Streamlit's AppTest."""

import csv
import datetime
import html
import io
import json
import re

import pytest
from streamlit.testing.v1 import AppTest

from kg import samples
from kg.graph import embedded
from kg.ingest.operations import ingest, remove
from kg.ingest.sources import upload
from kg.pages import downloads
from kg.pages.access import ALLOW_CHANGES
from kg.pages.exploration import PAGE_SIZE
from kg.pages.frame import PAGES
from kg.pages.pasting import MOST_CHARACTERS
from kg.resolve.review import list_corrections
from kg.workspace.runs import logged_run
from tests.pages.records import AWKWARD_COLLECTION


@pytest.fixture
def visit(workspace, monkeypatch):
    monkeypatch.setenv("KG_WORKSPACE", str(workspace.path))
    monkeypatch.setenv(ALLOW_CHANGES, "1")

    def visit(path, /, **parameters):
        app = AppTest.from_string(f"from kg.pages.frame import show_page\nshow_page({path!r})", default_timeout=300)
        app.query_params.update(parameters)
        return app.run()

    return visit


def words(app):
    assert not app.exception
    markup = " ".join(element.proto.body for element in app.get("html"))
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", re.sub("</?mark[^>]*>", "", markup))).split())


def labelled(elements, label):
    return next(element for element in elements if element.label == label)


def press(app, label):
    return labelled(app.button, label).click().run()


def picture(app):
    (canvas,) = (each.proto for each in app.get("bidi_component") if each.proto.component_name.endswith("canvas"))
    return json.loads(canvas.json)


def test_demo_answers_with_evidence_in_a_workspace_of_its_own(demo):
    folder, output = demo
    assert "69,227 dead as of 2008-09-25" in output
    assert "地震已造成69227人遇难" in output
    assert ": this event" in output
    assert output.endswith("kg ui --workspace kg-demo\n")
    assert not (folder / "own").exists()


@pytest.mark.parametrize("path", PAGES)
def test_every_page_has_the_collection_filter(visit, path):
    app = visit(path, collection="samples")
    assert words(app).startswith(PAGES[path][0])
    assert labelled(app.selectbox, "Collection").value == "samples"


def test_an_empty_workspace_says_how_to_fill_it(visit, tmp_path, monkeypatch):
    monkeypatch.setenv("KG_WORKSPACE", str(tmp_path))
    assert "kg ingest PATH" in words(visit("overview"))
    assert "Nothing has been ingested" in words(visit("ingest"))
    assert not (tmp_path / embedded.DIRECTORY).exists()


def test_overview_keeps_text_levels_apart_and_counts_what_it_cannot_draw(visit):
    text = words(visit("overview"))
    assert "Full texts 6 papers" in text
    assert "Abstracts 14 papers" in text
    assert "1 paper without a year is not drawn" in text
    assert "1 event without a date is not drawn" in text


def test_bare_titles_are_counted_and_get_no_panel_beside_other_papers():
    def page():
        from kg.pages.charts import show_shares

        rows = [{"year": 2020, "text_level": level, "papers": 2, "Used": 50} for level in ("abstract", "title")]
        show_shares(rows, {"Used": "red"}, of="papers")

    text = words(AppTest.from_function(page, default_timeout=300).run())
    assert text == "Used Abstracts 2 papers 2 papers without an abstract or text are not drawn."


def test_a_collection_narrows_every_view(visit, wenchuan):
    within = {"collection": AWKWARD_COLLECTION}
    assert "Papers 1 1 abstract" in words(visit("overview", **within))
    assert "HEC-RAS" not in words(visit("methods", **within))
    assert "Wenchuan" not in words(visit("events", **within))
    assert "Wenchuan" not in words(visit("document", **within))
    assert "2008" not in words(visit("explore", search="Wenchuan", **within))
    labels = {node["label"] for node in picture(visit("explore", node=f"Event:{wenchuan}", **within))["nodes"]}
    assert labels == {"Event", "Place", "Hazard"}


@pytest.mark.parametrize("text", ["wenchuan 2008", "汶川地震"])
def test_search_in_either_language(visit, text):
    assert "Events 2008 Wenchuan earthquake" in words(visit("explore", search=text))


def test_a_hub_expands_a_page_at_a_time(visit):
    app = visit("explore", node="Hazard:flood")
    first = picture(app)
    assert len(first["edges"]) == PAGE_SIZE
    assert {"Paper", "Report", "Event"} <= {node["label"] for node in first["nodes"]}
    more = picture(next(button for button in app.button if button.label.endswith("more")).click().run())
    assert PAGE_SIZE < len(more["edges"]) <= 2 * PAGE_SIZE
    assert all(node in more["nodes"] for node in first["nodes"])
    assert picture(press(app, "Collapse")) == first


def test_a_changed_filter_goes_into_the_url(visit):
    app = visit("methods")
    labelled(app.selectbox, "Hazard").set_value("drought").run()
    assert app.query_params["hazard"] in ("drought", ["drought"])
    assert "Mann-Kendall" in words(app)
    assert "SWMM" not in words(app)


def test_methods_filters_and_views(visit):
    assert "1 paper without a year is left out" in words(visit("methods", **{"from": "2015"}))
    in_henan = words(visit("methods", place="CN-410000", family="hydraulic model"))
    assert "SWMM" in in_henan
    assert "Sentinel-1" not in in_henan
    assert "Full texts 6 papers" in words(visit("methods", view="trend"))
    assert "LISFLOOD-FP" in words(visit("methods", method="swmm", view="together"))
    assert "We simulated design storms with SWMM" in words(visit("methods", method="swmm"))
    assert "HEC-RAS has been widely used" in words(visit("methods", method="hec-ras", view="quoted"))


def test_the_review_table_keeps_papers_without_methods_and_holds_no_formula(visit, monkeypatch):
    offered = {}
    monkeypatch.setattr(downloads, "_offer", lambda label, name, content: offered.update({name: content}))
    visit("methods", view="table")
    rows = list(csv.DictReader(io.StringIO(offered["paper-method-table.csv"]().decode("utf-8-sig"))))
    assert [row["method"] for row in rows if row["paper"].startswith("Who should pay")] == [""]
    assert any(row["paper"].startswith("'=1+1") for row in rows)


def test_events_say_as_of_and_count_what_is_left_out(visit):
    text = words(visit("events", hazard="earthquake", place="CN-510000"))
    assert "2 events" in text
    assert "69,227 as of 2008-09-25" in text
    assert "1 event without a date is not drawn" in words(visit("events", view="timeline"))
    assert "1 event without a date is left out" in words(visit("events", to="2010"))


def test_one_event(visit, wenchuan):
    text = words(visit("events", event=wenchuan))
    assert "Dead 69,227 as of 2008-09-25" in text
    assert "Fault slip of the 2008 Wenchuan earthquake" in text
    assert re.search("Methods used on this event.*InSAR", text)
    assert re.search("32,476.*60,560.*69,227", words(visit("events", event=wenchuan, view="reports")))
    assert "Trigger" in words(visit("events", event=wenchuan, view="actions"))


def test_a_collection_has_the_toll_that_its_own_reports_give(visit, workspace, wenchuan):
    (line,) = (line for line in samples.FILES[1].read_text("utf-8").splitlines() if '"sample-report-2"' in line)
    source = upload("early.jsonl", line.encode())
    ingest(workspace, [source], subject="early", collections=["early"])
    try:
        assert "Dead 32,476" in words(visit("events", event=wenchuan, collection="early"))
        assert re.search(r"32,476 as of \S+ 1 0", words(visit("events", collection="early")))
        assert "No event fits" in words(visit("events", collection="early", dead="40000"))
        assert "Dead 69,227" in words(visit("events", event=wenchuan, collection="samples"))
    finally:
        remove(workspace, [source.key])


def test_a_document_marks_the_cited_sentence(visit, document_id):
    app = visit("document", id=document_id("sample-paper-17"), at="2")
    markup = "".join(element.proto.body for element in app.get("html"))
    assert re.search('<span class="cited">We simulated .*?<mark class="uses[^>]*><a[^>]*>SWMM<', markup)


def test_pasted_text_is_read_and_not_kept(visit, workspace):
    before = workspace.db.value("SELECT count(*) FROM texts")
    app = visit("document", view="paste")
    for text, expected in [
        ("2020年7月8日，湖北省黄梅县发生山体滑坡，造成8人死亡。", "Dead 8"),
        ("雨" * (MOST_CHARACTERS + 1), "Paste at most"),
        ("Nous avons simulé la crue de la rivière avec un modèle qui est dans les annexes.", "cannot be read"),
    ]:
        app.text_area[0].set_value(text)
        assert expected in words(press(app, "Analyse"))
    assert workspace.db.value("SELECT count(*) FROM texts") == before


def test_the_console_runs_saved_and_typed_queries(visit):
    saved = visit("cypher", query="papers-using", collection="samples", **{"p.method": "SWMM"})
    assert len(saved.dataframe[0].value) == 3
    app = visit("cypher", **{"p.id": "swmm"})
    app.text_area[0].set_value("MATCH path = (:Method {id: $id})<-[:USES]-() RETURN path")
    press(app, "Run")
    labelled(app.text_input, "`$id`").set_value("swmm")
    assert len(picture(press(app, "Run"))["edges"]) == 4


def test_the_console_cannot_write_and_has_a_time_limit(visit, value):
    assert "read-only" in words(visit("cypher", cypher="MATCH (m:Method) DETACH DELETE m"))
    assert value("MATCH (m:Method {id: 'swmm'}) RETURN m.name") == "SWMM"
    slow = "MATCH (a), (b), (c), (d) WHERE a.id + b.id = c.id + d.id + 'x' RETURN count(*)"
    assert "time limit of 1 s" in words(visit("cypher", cypher=slow, seconds="1"))


@pytest.mark.parametrize(
    ("path", "parameters", "expected"),
    [
        ("explore", {"node": "Nonsense:1"}, "no such node"),
        ("explore", {"node": "Method:"}, "no such node"),
        ("methods", {"method": "'}) RETURN 1 //"}, "has no method"),
        ("methods", {"hazard": "boredom"}, "is not a hazard"),
        ("methods", {"from": "soon", "page": "999", "view": "none"}, "Share of papers"),
        ("events", {"event": "gone"}, "no such event"),
        ("events", {"collection": "gone"}, "No event fits"),
        ("document", {"id": "gone"}, "no such document"),
        ("cypher", {"query": "events", "p.name": "x"}, "has no parameter"),
        ("ingest", {"view": "changes", "since": "0001-01-01"}, "new events"),
    ],
)
def test_a_wrong_url_gets_a_plain_answer(visit, path, parameters, expected):
    assert expected in words(visit(path, **parameters))


def test_merging_a_method_shows_at_once_and_can_be_undone(visit):
    assert "HEC-HMS" in words(visit("methods"))
    app = visit("review", method="hec-hms")
    labelled(app.text_input, "It is the same as").set_value("HEC-RAS").run()
    assert "Saved: Merge HEC-HMS into HEC-RAS" in words(press(app, "Merge into it"))
    assert "HEC-HMS" not in words(visit("methods"))
    assert "Undone" in words(press(visit("review", view="history"), "Undo"))
    assert "HEC-HMS" in words(visit("methods"))


def test_splitting_renaming_and_rejecting_a_method(visit, value, document_id):
    app = visit("review", method="swmm", action="split")
    labelled(app.text_input, "Name of the other method").set_value("PCSWMM")
    assert "Not saved" in words(press(app, "Split them off"))
    labelled(app.multiselect, "Papers").set_value([document_id("sample-paper-17")])
    press(app, "Split them off")
    assert value("MATCH (:Paper {ref: 'sample-paper-17'})-[:USES]->(m) RETURN m.name") == "PCSWMM"
    app = visit("review", method="swmm", action="rename")
    app.text_input[0].set_value("EPA SWMM")
    press(app, "Save the name")
    assert value("MATCH (m:Method {id: 'swmm'}) RETURN m.name") == "EPA SWMM"
    press(visit("review", method="swmm", action="reject"), "Reject this method")
    assert value("MATCH (m:Method {id: 'swmm'}) RETURN m.name") is None


def test_setting_an_events_toll_date_place_and_name(visit, wenchuan):
    for action, kind, label, new, button in [
        ("toll", "number_input", "People", 70000, "Save the toll"),
        ("date", "date_input", "The day on which it happened or began", datetime.date(2008, 5, 13), "Save the date"),
        ("place", "multiselect", "Places", ["CN-510100"], "Save the places"),
        ("rename", "text_input", "English name", "Great Sichuan earthquake", "Save the name"),
    ]:
        app = visit("review", view="events", event=wenchuan, action=action)
        labelled(getattr(app, kind), label).set_value(new)
        press(app, button)
    text = words(visit("events", event=wenchuan))
    assert re.search("Great Sichuan earthquake.*2008-05-13.*Chengdu.*Dead 70,000", text)


def test_a_split_event_is_suggested_as_a_duplicate_and_merged_again(visit, value, wenchuan, document_id):
    reports = "MATCH (:Report {ref: 'sample-report-4'})-[:REPORTS]->(e) RETURN e.report_count"
    app = visit("review", view="events", event=wenchuan, action="split")
    app.multiselect[0].set_value([document_id("sample-report-2")])
    press(app, "Split them off")
    assert value(reports) == 3
    press(visit("review", view="events"), "Merge")
    assert value(reports) == 4


def test_turning_a_use_into_a_quotation_and_excluding_a_paper(visit, value, document_id):
    paper = document_id("sample-paper-17")
    visit("review", view="papers", paper=paper).button(key="relation-swmm").click().run()
    assert value("MATCH (:Paper {id: $id})-[r]->(:Method {id: 'swmm'}) RETURN type(r)", id=paper) == "QUOTES"
    app = visit("review", view="papers", paper=paper, action="exclude")
    app.text_input[0].set_value("off topic")
    press(app, "Exclude this paper")
    assert "off topic" in words(visit("review", view="history"))
    assert "not in the graph" in words(visit("document", id=paper))


def test_served_widely_nothing_can_be_changed(visit, workspace, monkeypatch):
    monkeypatch.delenv(ALLOW_CHANGES)
    monkeypatch.setattr("streamlit.get_option", {"server.address": "0.0.0.0"}.get)
    app = visit("review", method="swmm", action="reject")
    assert labelled(app.button, "Reject this method").disabled
    assert "read-only" in words(app)
    assert not visit("ingest").file_uploader
    assert not list_corrections(workspace)


def test_ingest_lists_runs_and_new_events(visit):
    assert "the samples 2 files, 46 records read" in words(visit("ingest"))
    assert "Wenchuan" in words(visit("ingest", view="changes", since="2020-01-01T00:00:00+00:00"))
    assert "0 new events" in words(visit("ingest", view="changes", since="2099-01-01"))


def test_pages_answer_while_another_writer_is_at_work(visit, workspace):
    with workspace.writing(), logged_run(workspace.db, "a long run"):
        assert "A run is in progress: a long run" in words(visit("ingest"))
        assert "Mann-Kendall" in words(visit("methods", to="2016"))
        assert "when the running ingest has ended" in words(
            press(visit("review", method="swmm", action="reject"), "Reject this method")
        )
    assert "has no method" in words(visit("methods", method="swmm"))


def test_pages_start_a_store_that_has_stopped(visit, workspace):
    visit("overview")
    assert embedded.stop(workspace.path)
    assert "Sandy" in words(visit("events", hazard="cyclone"))
