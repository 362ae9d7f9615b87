import json
import os
import subprocess
import sys
from contextlib import ExitStack
from itertools import count
from pathlib import Path

import pytest

from kg.ingest import operations
from kg.ingest.sources import file_sources
from kg.workspace import Workspace
from tests.workspace.fakes import MemoryStore, use_fake_models

ROOT = Path(__file__).parents[2]


class Desk:
    """A workspace, a folder of files, and short ways to ask about the graph."""

    def __init__(self, folder, workspace):
        self.files = folder / "files"
        self.files.mkdir(parents=True)
        self.workspace = workspace

    def write(self, name, *records):
        path = self.files / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(f"{r if isinstance(r, str) else json.dumps(r)}\n" for r in records))
        return path

    def ingest(self, *paths, **options):
        sources = file_sources(paths, workspace=self.workspace.path)
        return operations.ingest(self.workspace, sources, subject="test", **options)

    def add(self, name, *records, **options):
        return self.ingest(self.write(name, *records), **options)

    def remove(self, *targets):
        return operations.remove(self.workspace, [str(target) for target in targets])

    def graph(self):
        with self.workspace.store() as store:
            return store.dump()

    def nodes(self, label):
        return {node.key.id: node.properties for node in self.graph()[0] if node.key.label == label}

    def only(self, label, **properties):
        (found,) = [{"id": id, **has} for id, has in self.nodes(label).items() if properties.items() <= has.items()]
        return found

    def pairs(self, type):
        """Each edge as its source's `ref` and its target's id."""
        nodes, edges = self.graph()
        refs = {node.key: node.properties.get("ref") for node in nodes}
        return {(refs[edge.key.source], edge.key.target.id) for edge in edges if edge.key.type == type}


@pytest.fixture
def new_desk(tmp_path, monkeypatch):
    """Makes desks with fake models; on a store in memory, unless given the path of a workspace."""
    use_fake_models(monkeypatch.setattr)
    numbers = count()
    with ExitStack() as stack:

        def make(path=None, neo4j=None):
            folder = tmp_path / f"desk{next(numbers)}"
            desk = Desk(folder, stack.enter_context(Workspace.open(path or folder / "workspace", neo4j)))
            if path is None:
                desk.store = MemoryStore()
                desk.workspace.connect = desk.store.connect
                desk.workspace.db.run("PRAGMA synchronous = OFF")
            return desk

        yield make


@pytest.fixture
def desk(new_desk):
    return new_desk()


@pytest.fixture
def graph_of(new_desk):
    """The graph of an undisturbed run over these files."""

    def build(*paths):
        fresh = new_desk()
        fresh.ingest(*paths)
        return fresh.graph()

    return build


@pytest.fixture
def start(tmp_path):
    """Starts `python -m MODULE ARGUMENTS`, by default `kg` with fake models, and ends it with the test."""
    started = []

    def run(*arguments, module="tests.workspace.fakes", env=None, **options):
        environment = {**os.environ, "PYTHONPATH": str(ROOT), **(env or {})}
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8", **options}
        command = [sys.executable, "-m", module, *map(str, arguments)]
        started.append(subprocess.Popen(command, cwd=tmp_path, env=environment, **options))
        return started[-1]

    yield run
    for process in started:
        with process:
            process.kill()
