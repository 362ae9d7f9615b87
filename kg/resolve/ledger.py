"""Remembers what the graph has been told, so that only differences go into the outbox."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from msgspec import Struct

from kg.graph.parts import Changes, Edge, EdgeKey, Node, NodeKey, Properties
from kg.resolve.fragments import Fragment
from kg.resolve.shared_fragments import shared_fragment
from kg.workspace.database import Database, encode, pack, unpack


class _Entry(Struct, array_like=True):
    """A fragment, with fingerprints in place of properties."""

    nodes: list[tuple[NodeKey, bytes]] = []
    edges: list[tuple[EdgeKey, bytes]] = []
    needs: set[tuple[NodeKey, bytes]] = set()


def _fingerprint(properties: Properties) -> bytes:
    return hashlib.blake2b(encode(properties), digest_size=8).digest() if properties else b""


def wordings_of(db: Database, shared: NodeKey) -> dict[bytes, int]:
    return dict(db.rows("SELECT wording, owners FROM needs WHERE label = ? AND id = ?", shared.label, shared.id))


class Ledger:
    """Gathers one `Changes`. Each owner's fragment may be written once in it."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._nodes: list[Node] = []
        self._edges: list[Edge] = []
        self._dropped_nodes: set[NodeKey] = set()
        self._dropped_edges: list[EdgeKey] = []
        self._needs: Counter[tuple[NodeKey, bytes]] = Counter()
        self._restated: set[NodeKey] = set()

    def write(self, owner: str, fragment: Fragment) -> bool:
        """Replaces the owner's fragment, and tells whether it differed."""
        blob = self._db.value("SELECT entry FROM ledger WHERE owner = ?", owner)
        before = unpack(blob, _Entry) if blob else _Entry()
        after = _Entry(
            [(key, _fingerprint(properties)) for key, properties in fragment.nodes.items()],
            [(key, _fingerprint(properties)) for key, properties in fragment.edges.items()],
            fragment.needs,
        )
        if after == before:
            return False
        nodes, edges = dict(before.nodes), dict(before.edges)
        self._nodes += [Node(key, fragment.nodes[key]) for key, mark in after.nodes if nodes.pop(key, None) != mark]
        self._edges += [Edge(key, fragment.edges[key]) for key, mark in after.edges if edges.pop(key, None) != mark]
        self._dropped_nodes.update(nodes)
        self._dropped_edges += edges
        self._needs.update(after.needs - before.needs)
        self._needs.subtract(before.needs - after.needs)
        if after == _Entry():
            self._db.run("DELETE FROM ledger WHERE owner = ?", owner)
        else:
            self._db.run("REPLACE INTO ledger VALUES (?, ?)", owner, pack(after))
        return True

    def restate(self, shared: Iterable[NodeKey]) -> None:
        self._restated.update(shared)

    def post(self, method_names: Mapping[str, str]) -> None:
        counted = {need: change for need, change in self._needs.items() if change}
        self._db.run_many(
            "INSERT INTO needs VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET owners = owners + excluded.owners",
            [(key.label, key.id, wording, change) for (key, wording), change in counted.items()],
        )
        for key in sorted(self._restated.union(key for key, _ in counted)):
            self._db.run("DELETE FROM needs WHERE label = ? AND id = ? AND owners = 0", key.label, key.id)
            self.write(f"{key.label} {key.id}", shared_fragment(key, wordings_of(self._db, key), method_names))
        gone = self._dropped_nodes
        changes = Changes(
            # A node takes its edges with it.
            dropped_edges=[key for key in self._dropped_edges if key.source not in gone and key.target not in gone],
            dropped_nodes=sorted(gone),
            nodes=self._nodes,
            edges=self._edges,
        )
        if changes.dropped_edges or changes.dropped_nodes or changes.nodes or changes.edges:
            self._db.run("INSERT INTO outbox (changes) VALUES (?)", pack(changes))


@contextmanager
def posting(db: Database, method_names: Mapping[str, str]) -> Iterator[Ledger]:
    """One transaction, which leaves in the outbox whatever it changed in the graph."""
    with db.transaction():
        ledger = Ledger(db)
        yield ledger
        ledger.post(method_names)
