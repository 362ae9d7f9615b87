"""Times the graph writer against one MERGE for each node and edge, in the same store.

    python -m benchmarks.writes WORKSPACE --neo4j bolt://localhost:7687

Both write varied copies of the workspace's documents, after a round that warms the server up. Each MERGE is a
transaction of its own, and finds its nodes by the same indexes. A Neo4j must hold no workspace's graph.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path

import typer

from benchmarks.ingest import scratch_workspace
from benchmarks.meter import seconds_of
from benchmarks.replay import Extracted, stored
from kg.graph.parts import Changes
from kg.graph.schema import MARK
from kg.graph.store import Store
from kg.resolve.settle import settle
from kg.workspace import EMBEDDED, Workspace
from kg.workspace.database import unpack
from kg.workspace.sources import begin_reading, hold
from kg.workspace.texts import save_text, text_of

_WRITTEN, _MERGED = 1000, 30
"""The documents of a round."""


def changes_for(workspace: Workspace, documents: Iterable[Extracted]) -> list[Changes]:
    """What an ingest of these documents would send to the store."""
    db = workspace.db
    with db.transaction():
        begin_reading(db, "benchmark:")
        for document, extraction in documents:
            save_text(db, text_of(document), extraction, "stored")
            hold(db, "benchmark:", document, text_of(document).id)
    settle(db)
    changes = [unpack(blob, Changes) for blob in db.column("SELECT changes FROM outbox ORDER BY id")]
    db.run("DELETE FROM outbox")
    return changes


def write(store: Store, batches: Sequence[Changes]) -> None:
    for changes in batches:
        store.apply(changes)


def merge_each(store: Store, batches: Sequence[Changes]) -> None:
    server = store._server
    key, mark = (MARK, {MARK: True}) if server.shared else ("id", {})
    with server.session() as session:
        for changes in batches:
            for node in changes.nodes:
                statement = f"MERGE (n:{node.key.label} {{{key}: $id}}) SET n += $properties"
                session.run(statement, id=node.key.id, properties=node.properties).consume()
            for edge in changes.edges:
                source, target = edge.key.source, edge.key.target
                statement = (
                    f"MATCH (a:{source.label} {{{key}: $a}}) MATCH (b:{target.label} {{{key}: $b}}) "
                    f"MERGE (a)-[r:{edge.key.type}]->(b) SET r += $properties"
                )
                session.run(statement, a=source.id, b=target.id, properties=edge.properties | mark).consume()


def main(source: Path, neo4j: str | None = None) -> None:
    ways = [(write, _WRITTEN), (merge_each, _MERGED)] * 2
    with Workspace.open(source, create=False) as original, scratch_workspace() as workspace:
        documents = original.db.value("SELECT count(*) FROM documents")
        rounds = [
            (way, changes_for(workspace, stored(original, copy, every=max(documents // size, 1))))
            for copy, (way, size) in enumerate(ways)
        ]
    for name in filter(None, (EMBEDDED, neo4j)):
        with scratch_workspace(name) as workspace, workspace.connect() as store:
            *_, ours, merged = (
                sum(len(each.nodes) + len(each.edges) for each in batches) / seconds_of(way, store, batches)
                for way, batches in rounds
            )
        print(f"{name}: {ours:,.0f} nodes and edges a second, against {merged:,.0f}: {ours / merged:.0f}x", flush=True)


if __name__ == "__main__":
    typer.run(main)
