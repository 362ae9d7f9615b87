"""A workspace and a graph that the release of format 1 really wrote."""

import gzip
import sqlite3
from contextlib import closing, nullcontext
from pathlib import Path
from unittest.mock import patch

import msgspec
import pytest

from kg.errors import StoreError
from kg.graph.parts import Changes
from kg.graph.saved import saved_query
from kg.ingest import operations
from kg.ingest.models import Extractors
from kg.resolve.review import list_corrections, undo_correction
from kg.status import read_status
from kg.workspace import Workspace
from kg.workspace.database import DATABASE_FILE, FORMAT, encode
from tests.workspace.fakes import MemoryStore

FIXTURES = Path(__file__).with_name("format1")
WENCHUAN = "MATCH (:Report {ref: 'sample-report-4'})-[:REPORTS]->(e) RETURN e.name, e.dead, e.report_count"


def old_graph():
    return msgspec.json.decode(gzip.decompress((FIXTURES / "graph.json.gz").read_bytes()), type=Changes)


@pytest.fixture
def upgraded(tmp_path, monkeypatch):
    """Opens the old workspace, on a store that holds its old graph."""
    monkeypatch.setattr(Extractors, "load", lambda *_: pytest.fail("a model was loaded"))

    def open_on(store):
        store.apply(old_graph())
        with closing(sqlite3.connect(tmp_path / DATABASE_FILE)) as connection, connection:
            connection.executescript(gzip.decompress((FIXTURES / "workspace.sql.gz").read_bytes()).decode())
            connection.execute("UPDATE state SET value = ? WHERE name = 'store'", [encode(store.identity)])
        workspace = Workspace.open(tmp_path)
        workspace.connect = getattr(store, "connect", lambda: nullcontext(store))
        return workspace

    return open_on


def test_the_graph_is_brought_up_to_date_in_place_with_its_corrections(upgraded, store):
    with upgraded(store) as workspace:
        identity = store.identity
        assert workspace.db.format == FORMAT
        assert read_status(workspace).healthy
        with workspace.store():
            migrated = store.dump()
        assert store.identity == identity
        kept = {node.key for node in old_graph().nodes if node.key.label != "Event"}
        assert kept <= {node.key for node in migrated[0]}
        assert store.query(WENCHUAN).rows == [("Great Sichuan earthquake", 70000, 3)]
        used = store.query(*saved_query("methods-used").bind(store, {"limit": 100})).records()
        assert {"EPA SWMM", "HEC-RAS"} <= {row["method"] for row in used}
        assert "HEC-HMS" not in {row["method"] for row in used}
        operations.rebuild(workspace)
        assert store.dump() == migrated


def test_old_corrections_can_be_undone(upgraded):
    store = MemoryStore()
    with upgraded(store) as workspace:
        corrections = list_corrections(workspace)
        assert len(corrections) == 6
        for made in corrections:
            undo_correction(workspace, made.id)
    found = [node.properties for node in store.dump()[0]]
    assert any(each.get("ref") == "sample-paper-17" for each in found)
    assert any((each.get("dead"), each.get("report_count")) == (69227, 4) for each in found)


def test_an_upgrade_that_breaks_off_is_finished_by_the_next_command(upgraded):
    store = MemoryStore()
    with upgraded(store) as workspace:
        with patch.object(store, "apply", side_effect=StoreError("down")), pytest.raises(StoreError), workspace.store():
            pass
        with workspace.store():
            assert all("uses" in node.properties for node in store.dump()[0] if node.key.label == "Paper")
