"""Keeps the manual in step with the product. Its examples run, as written, on one workspace of the samples."""

import csv
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer.main

from extractors.hazards import HAZARDS
from kg import samples
from kg.cli import COMMANDS, build_app
from kg.graph import embedded
from kg.settings import load_settings
from kg.workspace import Workspace
from models.corpora.cec import read_tagged_reports
from models.corpora.reports import read_labelled_reports
from models.corpora.sentences import read_passages
from models.recipes import RECIPES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("extractors/weights/*/README.md"))]
MANUAL = "\n".join(page.read_text("utf-8") for page in PAGES)
TRAINING = (ROOT / "docs/training.md").read_text("utf-8")

BIN = Path(sys.executable).parent
DOCUMENTED_NEO4J = "bolt://localhost:7687"

NOT_RUN = {
    r"^(make|pip|python3 -m venv|\. \.venv)": "installs; .ci/run does that, from the clone and from a wheel",
    r"^kg ui": "serves until Ctrl-C; tests/pages covers it",
    r"--grobid": "needs a GROBID server; tests/readers/pdf has a mock",
    r"^dask |--cluster": "needs other machines; tests/workspace starts a cluster on this one",
}
"""Lines of the examples, and why. Their options are still checked."""
NOT_RUN_AT_ALL = r"kg (train|evaluate)|python -m"
"""Such blocks need labelled corpora, or measure for minutes. tests/models runs the recipes on a few rows."""


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def script_of(page):
    runnable = (block for block in blocks(page.read_text("utf-8"), "sh") if not re.search(NOT_RUN_AT_ALL, block))
    lines = "".join(runnable).splitlines()
    return "\n".join(line for line in lines if not any(re.search(pattern, line) for pattern in NOT_RUN))


def run(script, folder):
    environment = {**os.environ, "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(["bash", "-exc", script], cwd=folder, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def page_name(page):
    return str(page.relative_to(ROOT))


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    """A user's folder. Both workspaces that the manual names are the demo's, and both inputs hold the samples."""
    folder, (papers, reports) = tmp_path_factory.mktemp("my 文档"), samples.FILES
    (folder / "papers").mkdir()
    shutil.copy(papers, folder / "papers")
    with (folder / "news.csv").open("w", encoding="utf-8", newline="") as news:
        table = csv.DictWriter(news, ["id", "date", "title", "outlet", "text"])
        table.writeheader()
        table.writerows(map(json.loads, reports.read_text("utf-8").splitlines()))
    run("kg demo --no-ui", folder)
    (folder / "kg-workspace").symlink_to("kg-demo")
    yield folder
    embedded.stop(folder / "kg-demo")


def options_of(command):
    parameters = typer.main.get_command(build_app()).commands[command].params
    return {name for parameter in parameters for name in parameter.opts if name.startswith("--")}


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_and_option_is_documented(command):
    assert f"| `kg {command}" in (ROOT / "docs/commands.md").read_text("utf-8")
    assert options_of(command) <= set(re.findall(r"--[a-z0-9-]+", MANUAL))


def test_documented_calls_exist():
    for command, rest in re.findall(r"(?:^|`)kg ([a-z]+)([^`\n#]*)", MANUAL.replace("\\\n", ""), re.MULTILINE):
        assert set(re.findall(r"--[a-z0-9-]+", rest)) <= options_of(command) | {"--help"}, f"kg {command}{rest}"


@pytest.mark.parametrize("page", PAGES, ids=page_name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in readme] == []


def test_no_command_hides_in_a_block_that_is_not_run():
    for language, block in re.findall(r"^```(\w*)\n(.*?)^```", MANUAL, re.DOTALL | re.MULTILINE):
        if re.search(r"^(kg|\$) ", block, re.MULTILINE) and not re.search(NOT_RUN_AT_ALL, block):
            assert language == "sh", block


@pytest.mark.parametrize("page", list(filter(script_of, PAGES)), ids=page_name)
def test_the_commands_run_and_print_what_is_shown(page, desk, request):
    script = script_of(page)
    if DOCUMENTED_NEO4J in script:
        uri = request.getfixturevalue("neo4j_uri")
        script = script.replace(DOCUMENTED_NEO4J, uri).replace("your-password", os.environ["NEO4J_PASSWORD"])
    assert "localhost" not in script, "it would reach a server of the developer's own"
    printed = [line.split() for line in run(script, desk).splitlines()]
    shown = "".join(re.findall(r"^```\n\n```text\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE))
    assert [line for line in shown.splitlines() if line.split() not in printed] == []


def test_the_python_examples_run(desk, monkeypatch):
    monkeypatch.chdir(desk)
    examples = blocks(MANUAL, "python")
    assert examples
    for example in examples:
        exec(example, {})


@pytest.mark.parametrize("kind", ["embedded", "neo4j"])
def test_the_cookbook_finds_something_in_the_samples(desk, kind, request):
    recipes = blocks((ROOT / "docs/graph.md").read_text("utf-8"), "cypher")
    address = request.getfixturevalue("neo4j_uri") if kind == "neo4j" else kind
    try:
        with Workspace.open(desk / "kg-demo", address) as workspace, workspace.store() as store:
            assert recipes
            assert [recipe for recipe in recipes if not store.query(recipe).rows] == []
    finally:
        with Workspace.open(desk / "kg-demo", "embedded"):
            pass


def test_every_label_relationship_and_property_is_documented(desk):
    with Workspace.open(desk / "kg-demo") as workspace, workspace.store() as store:
        parts = [*store.nodes(), *store.edges()]
    names = {getattr(part.key, "label", None) or part.key.type for part in parts}
    names |= {f"`{name.removesuffix('_precision')}`" for part in parts for name in part.properties}
    schema = (ROOT / "docs/graph.md").read_text("utf-8").partition("## Asking")[0]
    assert [name for name in names if name not in schema] == []


def test_the_settings_are_valid(tmp_path):
    examples = blocks(MANUAL, "toml")
    assert examples
    for example in examples:
        (tmp_path / "kg.toml").write_text(example, "utf-8")
        load_settings(tmp_path)


def test_the_crontab_line_runs_with_no_environment_and_is_silent(tmp_path):
    (line,) = blocks(MANUAL, "crontab")
    command = line.split(maxsplit=5)[5].replace("/opt/hazardgraph/bin", shlex.quote(str(BIN)))
    (tmp_path / "inbox").mkdir()
    (tmp_path / "kg.toml").write_text('[[sources]]\nfolder = "inbox"\nevery = "1h"')
    command = command.replace("/srv/kg", shlex.quote(str(tmp_path)))
    done = subprocess.run(["/bin/sh", "-c", command], cwd="/", env={}, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    assert "(every 1h): ok" in run("kg status --workspace .", tmp_path)


def test_every_recipe_and_hazard_is_documented():
    assert [recipe for recipe in RECIPES if f"| `{recipe}` |" not in TRAINING] == []
    assert all(f"`{hazard}`" in TRAINING for hazard in HAZARDS)


def test_the_example_rows_can_be_trained_on(tmp_path):
    readers = (lambda path: read_passages([path]), lambda path: read_labelled_reports([path]), read_tagged_reports)
    for row, read in zip(re.findall(r"```json\n(.*)\n", TRAINING), readers, strict=True):
        (tmp_path / "row.jsonl").write_text(row, "utf-8")
        assert [each.id for each in read(tmp_path / "row.jsonl")] == ["1"]
