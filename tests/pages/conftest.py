"""One workspace for all the pages' tests: the samples as `kg demo` leaves them, and a few awkward records."""

import json
import os
import subprocess
import sys

import pytest

from kg.graph import embedded
from kg.ingest.operations import ingest
from kg.ingest.sources import upload
from kg.resolve.review import list_corrections, undo_correction
from kg.workspace import Workspace
from tests.pages.records import AWKWARD, AWKWARD_COLLECTION


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The finished `kg demo`, run in a pipe by someone who has a workspace of their own."""
    folder = tmp_path_factory.mktemp("demo")
    environment = {**os.environ, "KG_WORKSPACE": str(folder / "own")}
    command = [sys.executable, "-m", "kg", "demo"]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8", timeout=600)
    assert done.returncode == 0, done.stderr
    yield folder, done.stdout
    embedded.stop(folder / "kg-demo")


@pytest.fixture(scope="session")
def samples(demo):
    path = demo[0] / "kg-demo"
    source = upload("awkward.jsonl", "\n".join(map(json.dumps, AWKWARD)).encode())
    with Workspace.open(path) as workspace:
        assert not ingest(workspace, [source], subject="awkward", collections=[AWKWARD_COLLECTION]).tally.failures
    return path


@pytest.fixture
def workspace(samples):
    """Whatever a test corrects is undone afterwards."""
    with Workspace.open(samples) as opened:
        yield opened
        for made in list_corrections(opened):
            undo_correction(opened, made.id)


@pytest.fixture
def value(workspace):
    """The first cell of a query's answer, or None."""
    with workspace.store() as store:
        yield lambda cypher, **given: next(iter(store.query(cypher, given).rows), [None])[0]


@pytest.fixture
def wenchuan(value):
    return value("MATCH (:Report {ref: 'sample-report-4'})-[:REPORTS]->(e) RETURN e.id")


@pytest.fixture
def document_id(value):
    return lambda ref: value("MATCH (d) WHERE (d:Paper OR d:Report) AND d.ref = $ref RETURN d.id", ref=ref)
