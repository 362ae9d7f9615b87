import json
import sys

import pytest

from kg.cli import main
from kg.workspace import Workspace
from tests.workspace.fakes import flood, paper


@pytest.fixture
def kg(desk, monkeypatch, capsys):
    """Runs a command in this process, on the desk's workspace and store."""
    monkeypatch.setattr(Workspace, "connect", lambda _: desk.store.connect())
    monkeypatch.setenv("KG_WORKSPACE", str(desk.workspace.path))
    monkeypatch.chdir(desk.files)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["kg", *map(str, arguments)])
        with pytest.raises(SystemExit) as exited:
            main()
        return exited.value.code, *capsys.readouterr()

    return run


def test_ingest_status_remove_and_rebuild(kg, desk):
    desk.write("a.jsonl", paper("We ran SWAT."), flood())
    assert kg("ingest", "a.jsonl", "--collection", "review") == (
        0,
        "1 file, 2 records read, 2 extracted.\n"
        "The workspace holds 1 paper (+1), 1 report (+1), 1 method (+1), 1 event (+1).\n",
        "",
    )
    code, out, _ = kg("status", "--format", "json")
    status = json.loads(out)
    assert (code, status["holds"]["papers"], status["collections"]) == (0, 1, ["review"])
    assert kg("rebuild", "--extract")[0] == 0
    assert "0 papers (-1)" in kg("remove", "a.jsonl")[1]
    assert kg("remove", "a.jsonl")[::2] == (1, "failed: a.jsonl: the workspace has no such file, folder or document\n")


def test_failures_are_named_the_rest_is_ingested_and_status_tells_a_monitor(kg, desk):
    desk.write("a.jsonl", paper("We ran SWAT."), "{half a rec")
    code, out, errors = kg("ingest", "absent.txt", "a.jsonl")
    assert (code, len(errors.splitlines()), len(desk.nodes("Paper"))) == (1, 2, 1)
    assert "2 failed" in out
    code, out, _ = kg("status")
    assert code == 1
    assert "absent.txt: no such file or folder" in out


def test_status_shows_no_control_code_from_a_file_s_name(kg, desk):
    kg("ingest", desk.write("a\x1bc.jsonl", flood()))
    assert "a c.jsonl" in kg("status")[1]


def test_a_store_that_is_down_is_one_line(kg, desk):
    desk.store.down = True
    code, _, errors = kg("ingest", desk.write("a.jsonl", flood()))
    assert (code, errors.count("\n")) == (1, 1)


@pytest.mark.parametrize(
    "call",
    [["ingest"], ["ingest", ".", "--kind", "poem"], ["ingest", ".", "--neo4j", "x"], ["rebuild", "--workspace", "no"]],
)
def test_a_wrong_call_exits_2(kg, call):
    assert kg(*call)[0] == 2


def test_looking_creates_no_workspace(kg, desk):
    assert [kg(command, "--workspace", "none")[0] for command in ("status", "stop")] == [0, 0]
    assert list(desk.files.iterdir()) == []


def test_extract_prints_every_record_in_order(kg, desk):
    study = paper("We study the Zhengzhou flood of 2021-07. We ran SWAT.", id="p", year=2022)
    code, out, errors = kg("extract", "absent.txt", desk.write("a.jsonl", flood(id="r"), study, study))
    report, first, second = map(json.loads, out.splitlines())
    assert (code, errors.count("\n")) == (1, 1)
    assert first == second
    assert (report["ref"], report["kind"], report["hazard"]) == ("r", "report", "flood")
    assert {"date": "2021-07-20", "country": "CN", "dead": 12, "injured": None}.items() <= report["event"].items()
    assert {"start": 0, "end": 10, "role": "time"}.items() <= report["sentences"][1]["spans"][0].items()
    assert (first["hazards"], first["countries"], first["events"][0]["date"]) == (["flood"], ["CN"], "2021-07")
    assert first["sentences"][1]["spans"] == [
        {"start": 7, "end": 11, "role": "method", "method": "swat", "relation": "uses"}
    ]
    assert [path.name for path in desk.files.iterdir()] == ["a.jsonl"]


def test_extract_takes_a_workspace_s_lexicon_and_leaves_it_as_it_is(kg, desk, tmp_path):
    (own := tmp_path / "own").mkdir()
    (own / "lexicon.csv").write_text("kriging")
    out = kg("extract", desk.write("a.jsonl", paper("We ran kriging.")), "--workspace", own)[1]
    assert [method["id"] for method in json.loads(out)["methods"]] == ["kriging"]
    assert [path.name for path in own.iterdir()] == ["lexicon.csv"]


def test_output_is_utf8_anywhere_and_a_closed_pipe_is_quiet(start, desk):
    process = start("extract", desk.write("a.jsonl", *[flood()] * 500), env={"PYTHONIOENCODING": "ascii"})
    assert "郑州" in process.stdout.readline()
    process.stdout.close()
    assert process.stderr.read() == ""


def test_help_imports_nothing_heavy(start):
    imported = start("--help", module="kg", env={"PYTHONPROFILEIMPORTTIME": "1"}).communicate()[1]
    names = {line.rpartition("|")[2].strip() for line in imported.splitlines()}
    assert "typer" in names
    assert names.isdisjoint({"neo4j", "numpy", "onnxruntime", "streamlit", "torch"})
