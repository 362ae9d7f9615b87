"""Times `kg ingest` into a new workspace against `kg extract` on the same input, as whole processes.

    python -m benchmarks.ingest reports.jsonl --neo4j bolt://localhost:7687

The embedded store's start is part of its time. A Neo4j must hold no workspace's graph, and is left without one.
"""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import typer

from benchmarks.meter import kg, metered
from kg.graph import embedded
from kg.workspace import EMBEDDED, Workspace


@contextmanager
def scratch_workspace(store: str = EMBEDDED) -> Iterator[Workspace]:
    with tempfile.TemporaryDirectory() as folder, Workspace.open(Path(folder), store) as workspace:
        try:
            yield workspace
        finally:
            embedded.stop(workspace.path)
            if workspace.neo4j:
                with workspace.connect() as graph:
                    graph.clear()


def main(paths: list[Path], neo4j: str | None = None) -> None:
    with metered() as extracting:
        kg("extract", *paths)
    print(f"kg extract: {extracting}", flush=True)
    for store in filter(None, (EMBEDDED, neo4j)):
        with scratch_workspace(store) as workspace, metered(workspace.path) as cost:
            kg("ingest", *paths, "--workspace", workspace.path)
        print(f"kg ingest, {store}: {cost.seconds / extracting.seconds:.2f}x that time; {cost}", flush=True)


if __name__ == "__main__":
    typer.run(main)
