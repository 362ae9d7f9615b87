"""Keeps the manual in step with the product."""

import re
from pathlib import Path

import pytest
import typer.main

from extractors.hazards import HAZARDS
from kg.cli import COMMANDS, build_app
from models.corpora.cec import read_tagged_reports
from models.corpora.reports import read_labelled_reports
from models.corpora.sentences import read_passages
from models.recipes import RECIPES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("extractors/weights/*/README.md"))]
MANUAL = "\n".join(page.read_text("utf-8") for page in PAGES)
TRAINING = (ROOT / "docs/training.md").read_text("utf-8")


def options_of(command):
    parameters = typer.main.get_command(build_app()).commands[command].params
    return {name for parameter in parameters for name in parameter.opts if name.startswith("--")}


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_and_option_is_documented(command):
    assert f"| `kg {command}" in (ROOT / "docs/commands.md").read_text("utf-8")
    assert options_of(command) <= set(re.findall(r"--[a-z0-9-]+", MANUAL))


def test_documented_calls_exist():
    for command, rest in re.findall(r"(?:^|`)kg ([a-z]+)([^`\n#]*)", MANUAL, re.MULTILINE):
        assert set(re.findall(r"--[a-z0-9-]+", rest)) <= options_of(command) | {"--help"}, f"kg {command}{rest}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_recipe_and_hazard_is_documented():
    assert all(f"| `{recipe}` |" in TRAINING for recipe in RECIPES)
    assert all(f"`{hazard}`" in TRAINING for hazard in HAZARDS)


def test_the_example_rows_can_be_trained_on(tmp_path):
    readers = (lambda path: read_passages([path]), lambda path: read_labelled_reports([path]), read_tagged_reports)
    for row, read in zip(re.findall(r"```json\n(.*)\n", TRAINING), readers, strict=True):
        (tmp_path / "row.jsonl").write_text(row, "utf-8")
        assert [each.id for each in read(tmp_path / "row.jsonl")] == ["1"]
