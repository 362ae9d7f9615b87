import csv
import io
import json
import subprocess
import sys

import pytest

from kg.cli.output import print_table
from kg.graph.table import Table
from kg.workspace import Workspace

HOSTILE = "[red]洪涝[/red] :smile: \x1b]0;title\x07\x9b2J\u202e"


def kg(*arguments):
    command = [sys.executable, "-c", "from kg.cli import main; main()", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_alone_it_lists_the_saved_queries():
    assert "method-trend\n  What share of each year's papers uses a method?\n  method [hazard]" in kg("query").stdout


def test_a_missing_workspace_is_an_error_and_is_not_made(tmp_path):
    for arguments in (["query", "events"], ["export", tmp_path / "g.graphml"]):
        result = kg(*arguments, "--workspace", tmp_path / "absent")
        assert (result.returncode, result.stdout, list(tmp_path.iterdir())) == (2, "", [])
        assert "no workspace" in result.stderr


def test_it_answers_while_another_command_writes(embedded_filled_store, embedded_workspace):
    with Workspace.open(embedded_workspace) as workspace, workspace.writing():
        cypher = "MATCH (p:Paper {ref: $ref}) RETURN p.year AS year LIMIT $n"
        result = kg(
            "query", cypher, "-p", "ref=001", "-p", "n=1", "--format", "json", "--workspace", embedded_workspace
        )
    assert (json.loads(result.stdout), result.stderr) == ([{"year": 2022}], "")


@pytest.mark.parametrize("format", ["table", "json", "jsonl"])
def test_data_cannot_steer_the_terminal(capsys, format):
    print_table(Table((HOSTILE,), [(HOSTILE,)]), format)
    printed = capsys.readouterr().out
    assert printed.count(r"[red]洪涝[/red] :smile: \u001b]0;title\u0007\u009b2J\u202e") == 2
    if format == "jsonl":
        assert json.loads(printed) == {HOSTILE: HOSTILE}


def test_a_wide_table_becomes_blocks_on_a_narrow_terminal(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "60")
    monkeypatch.setenv("TTY_COMPATIBLE", "0")
    print_table(Table(("a", "b", "c"), [("x" * 40, None, "y" * 40)]))
    assert capsys.readouterr().out.split("\n")[:2] == [f"a  {'x' * 40}", f"c  {'y' * 40}"]


def test_csv_opens_in_excel_with_no_formulas(capsys):
    print_table(Table(("=a", "b"), [("=1+1", -3), (" @x", "洪涝\n二"), (["+1", "b"], None)]), "csv")
    printed = capsys.readouterr().out
    assert printed[0] == "\ufeff"
    rows = list(csv.reader(io.StringIO(printed[1:], newline="")))
    assert rows == [["'=a", "b"], ["'=1+1", "-3"], ["' @x", "洪涝\n二"], ["'+1; b", ""]]
