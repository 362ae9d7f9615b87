import sqlite3
from contextlib import closing

import pytest

from kg.errors import KgError, UsageError
from kg.ingest.models import Models
from kg.workspace import Workspace
from kg.workspace.database import DATABASE_FILE

ONE, OTHER = "bolt://127.0.0.1:1", "bolt://127.0.0.1:2"


def store_of(path, neo4j=None):
    with Workspace.open(path, neo4j) as workspace:
        return workspace.neo4j


def test_the_store_is_remembered_and_the_environment_never_chooses_it(tmp_path, monkeypatch):
    monkeypatch.setenv("NEO4J_URI", OTHER)
    assert [store_of(tmp_path, given) for given in (None, ONE, None, "embedded", None)] == [None, ONE, ONE, None, None]


def test_of_the_option_and_the_file_the_one_changed_last_decides(tmp_path):
    assert store_of(tmp_path, ONE) == ONE
    (tmp_path / "kg.toml").write_text(f'neo4j = "{OTHER}"')
    assert [store_of(tmp_path, given) for given in (None, "embedded", None)] == [OTHER, None, None]


@pytest.mark.parametrize("uri", ["localhost:7687", "http://localhost:7474", "bolt://h:x", "bolt://neo4j:secret@h"])
def test_a_wrong_uri_is_neither_remembered_nor_its_password_repeated(tmp_path, uri):
    with pytest.raises(UsageError) as raised:
        store_of(tmp_path, uri)
    assert "secret" not in str(raised.value)
    assert store_of(tmp_path) is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('neo = "x"', "unknown field `neo`"),
        ("grobid = 8070", "got `int` - at `grobid`"),
        ("neo4j = ", "kg.toml: Invalid value"),
        ("[models]\npaper = 3", "at `models.paper`"),
        ('[models]\npaper = "absent"', "models.paper names .*absent, which is not a folder"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, text, cause):
    (tmp_path / "kg.toml").write_text(text)
    with pytest.raises(UsageError, match=cause):
        Models.of(tmp_path)


def test_model_folders_are_taken_from_the_workspace(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "kg.toml").write_text('[models]\ntagger = "mine"', encoding="utf-8-sig")
    assert Models.of(tmp_path) == Models(tagger=tmp_path / "mine")


def test_a_newer_format_is_refused_by_name(tmp_path):
    with closing(sqlite3.connect(tmp_path / DATABASE_FILE)) as connection:
        connection.execute("PRAGMA user_version = 3")
    with pytest.raises(UsageError, match="workspace format 3, and this release reads format 2"):
        Workspace.open(tmp_path)


def test_a_damaged_database_is_named(tmp_path):
    (tmp_path / DATABASE_FILE).write_text("not a database, " * 100)
    with pytest.raises(KgError, match=r"workspace\.sqlite: file is not a database"):
        Workspace.open(tmp_path)
