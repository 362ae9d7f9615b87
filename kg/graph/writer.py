"""Changes as parameterised UNWIND statements, in transactions of bounded size."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

import msgspec
from neo4j import Session

from kg.graph.parts import Changes, EdgeKey, Node, NodeKey, Properties
from kg.graph.schema import LABELS, MARK, RELATIONSHIPS

BATCH_ROWS = 5000
BATCH_BYTES = 4_000_000
"""ArcadeDB refuses a message over 16 MB."""
WITHDRAWN = "Withdrawn"
"""The label of what is left of a dropped node on which the user's own relationships hang."""
_HOLDING = ("HAS_SENTENCE", "DESCRIBES")
"""Nine nodes in ten are the target of just one of these."""


class _Shape(NamedTuple):
    """What the edges of one statement share. Labels and types cannot be parameters."""

    type: str
    source: str
    target: str
    has_start: bool

    @classmethod
    def of(cls, key: EdgeKey) -> "_Shape":
        if key.type not in RELATIONSHIPS:
            raise ValueError(f"unknown relationship type {key.type!r}")
        return cls(key.type, _label(key.source), _label(key.target), key.start is not None)


class Writer:
    """Where the server is `shared`, our nodes are found by their mark, so that the user's are never even matched."""

    def __init__(self, session: Session, *, shared: bool) -> None:
        self._session = session
        self._shared = shared
        self._key = MARK if shared else "id"
        self._ours = f"{{{MARK}: true}}" if shared else ""

    def apply(self, changes: Changes) -> None:
        self._drop_edges(changes.dropped_edges)
        for label, ids in _ids_by_label(changes.dropped_nodes).items():
            self._drop_nodes(label, ids)
        if self._shared and changes.nodes:
            self._restore({node.key for node in changes.nodes})
        edges = {edge.key: edge.properties for edge in changes.edges}
        created = self._put_nodes(changes.nodes, edges)
        self._put_edges(edges, created)

    def clear(self) -> None:
        for label in LABELS:
            some = f"MATCH (n:{label}) WHERE n.{self._key} IS NOT NULL RETURN n.{self._key} LIMIT {20 * BATCH_ROWS}"
            while ids := self._session.run(some).value():
                self._drop_nodes(label, ids)

    def _put_nodes(self, nodes: Iterable[Node], edges: dict[EdgeKey, Properties]) -> set[NodeKey]:
        """Returns the keys of those that are new, and takes from `edges` the ones that were created with them."""
        latest = {node.key: node.properties for node in nodes}
        holding = {key.target: key for key in edges if key.type in _HOLDING and not edges[key] and key.start is None}
        created = set()
        for label, ids in _ids_by_label(latest).items():
            present = set(self._run(f"MATCH (n:{label} {{{self._key}: row}}) RETURN row", ids))
            changed, alone, held = [], [], defaultdict(list)
            for id in ids:
                key = NodeKey(label, id)
                row = {**latest[key], "id": id, self._key: id}
                if id in present:
                    changed.append(row)
                    continue
                created.add(key)
                if (edge := holding.get(key)) and edge.source in created:
                    held[edge.type, edge.source.label].append((edge.source.id, row))
                    del edges[edge]
                else:
                    alone.append(row)
            names = _names(alone)
            self._run(f"CREATE (:{label} {_map(names, 'row')})", [list(map(row.get, names)) for row in alone])
            for (type, source), rows in held.items():
                self._create_held(_Shape(type, source, label, has_start=False), rows)
            self._run(f"MATCH (n:{label} {{{self._key}: row.id}}) SET n = row", changed)
        return created

    def _create_held(self, shape: _Shape, rows: Sequence[tuple[str, Properties]]) -> None:
        """Each node with the edge from its holder, which spares looking it up again."""
        names = _names(properties for _, properties in rows)
        self._run_bundled(
            f"a:{shape.source}",
            f"CREATE (a)-[:{shape.type} {self._ours}]->(:{shape.target} {_map(names, 'item')})",
            [(holder, list(map(properties.get, names))) for holder, properties in rows],
        )

    def _put_edges(self, edges: Mapping[EdgeKey, Properties], created: set[NodeKey]) -> None:
        """An edge of a node that was created just now cannot exist yet, which spares the search for it."""
        groups: defaultdict[tuple[_Shape, bool], list[Any]] = defaultdict(list)
        for key, properties in edges.items():
            is_new = key.source in created or key.target in created
            row = [key.source.id, key.target.id, {**properties, **self._edge_key(key)}]
            groups[_Shape.of(key), is_new].append(row)
        for (shape, is_new), rows in groups.items():
            if is_new:
                self._create_edges(shape, rows)
            else:
                self._run(f"{self._match_ends(shape)} MERGE {self._edge_pattern(shape)} SET r = row[2]", rows)

    def _create_edges(self, shape: _Shape, rows: list[Any]) -> None:
        """Edges are sent in bundles around the end that they share most, which is then looked up once a bundle."""
        ends = [f"a:{shape.source}", f"b:{shape.target}"]
        hub = min((0, 1), key=lambda end: len({row[end] for row in rows}))
        names = _names(properties for _, _, properties in rows)
        self._run_bundled(
            ends[hub],
            f"MATCH ({ends[1 - hub]} {{{self._key}: item[{len(names)}]}}) "
            f"CREATE (a)-[:{shape.type} {_map(names, 'item')}]->(b)",
            [(row[hub], [*map(row[2].get, names), row[1 - hub]]) for row in rows],
        )

    def _run_bundled(self, hub: str, statement: str, items: Iterable[tuple[str, list[Any]]]) -> None:
        """Run the statement once for each `item`, with the node `hub` that has the id beside it."""
        for batch in _batches(sorted(items, key=itemgetter(0))):
            bundles = [[id, [item for _, item in bundle]] for id, bundle in groupby(batch, itemgetter(0))]
            self._commit(f"MATCH ({hub} {{{self._key}: row[0]}}) UNWIND row[1] AS item {statement}", bundles)

    def _drop_edges(self, keys: Iterable[EdgeKey]) -> None:
        groups: defaultdict[_Shape, list[Any]] = defaultdict(list)
        for key in dict.fromkeys(keys):
            groups[_Shape.of(key)].append([key.source.id, key.target.id, self._edge_key(key)])
        for shape, rows in groups.items():
            self._run(f"{self._match_ends(shape)} WITH a, b, row MATCH {self._edge_pattern(shape)} DELETE r", rows)

    def _drop_nodes(self, label: str, ids: list[str]) -> None:
        match = f"MATCH (n:{label} {{{self._key}: row}})"
        # Edges go first, a batch at a time, since one node may have any number of them.
        some_edges = f"{match} MATCH (n)-[r {self._ours}]-() WITH DISTINCT r LIMIT {BATCH_ROWS}"
        for batch in _batches(ids):
            while self._commit(f"{some_edges} DELETE r RETURN count(*)", batch) == [BATCH_ROWS]:
                pass
        if not self._shared:
            self._run(f"{match} DELETE n", ids)
            return
        self._run(f"{match} WHERE NOT (n)--() DELETE n", ids)
        self._run(f"{match} REMOVE n:{label} SET n:{WITHDRAWN}, n = {{id: row, was: '{label}', {MARK}: row}}", ids)

    def _restore(self, keys: set[NodeKey]) -> None:
        """Bring back the withdrawn nodes among these, with the user's relationships."""
        withdrawn = self._session.run(f"MATCH (n:{WITHDRAWN}) WHERE n.{MARK} IS NOT NULL RETURN n.was, n.{MARK}")
        for label, ids in _ids_by_label(keys.intersection(NodeKey(*row) for row in withdrawn)).items():
            match = f"MATCH (n:{WITHDRAWN} {{{MARK}: row, was: '{label}'}})"
            self._run(f"{match} REMOVE n:{WITHDRAWN} SET n:{label}", ids)

    def _match_ends(self, shape: _Shape) -> str:
        return f"MATCH (a:{shape.source} {{{self._key}: row[0]}}) MATCH (b:{shape.target} {{{self._key}: row[1]}})"

    def _edge_key(self, key: EdgeKey) -> dict[str, int | bool]:
        return ({MARK: True} if self._shared else {}) | ({} if key.start is None else {"start": key.start})

    def _edge_pattern(self, shape: _Shape) -> str:
        terms = [f"{MARK}: true"] * self._shared + ["start: row[2].start"] * shape.has_start
        return f"(a)-[r:{shape.type} {{{', '.join(terms)}}}]->(b)"

    def _run(self, statement: str, rows: Sequence[Any]) -> list[Any]:
        """Run the statement once for each `row`, and gather its first column."""
        return [value for batch in _batches(rows) for value in self._commit(statement, batch)]

    def _commit(self, statement: str, rows: Sequence[Any]) -> list[Any]:
        # Outside an explicit transaction, ArcadeDB commits and syncs after every row.
        with self._session.begin_transaction() as transaction:
            return transaction.run(f"UNWIND $rows AS row {statement}", rows=rows).value()


def _batches(rows: Sequence[Any]) -> Iterator[Sequence[Any]]:
    if len(rows) > BATCH_ROWS:
        for start in range(0, len(rows), BATCH_ROWS):
            yield from _batches(rows[start : start + BATCH_ROWS])
    elif len(rows) > 1 and len(msgspec.msgpack.encode(rows)) > BATCH_BYTES:
        yield from _batches(rows[: len(rows) // 2])
        yield from _batches(rows[len(rows) // 2 :])
    elif rows:
        yield rows


def _names(records: Iterable[Mapping[str, Any]]) -> list[str]:
    return sorted(set[str]().union(*records))


def _map(names: Sequence[str], variable: str) -> str:
    """Properties given at creation are written once; `SET` would write the record again."""
    entries = (f"`{name.replace('`', '``')}`: {variable}[{index}]" for index, name in enumerate(names))
    return f"{{{', '.join(entries)}}}"


def _ids_by_label(keys: Iterable[NodeKey]) -> dict[str, list[str]]:
    """In the order of LABELS, and sorted, which is the order that the indexes take quickest."""
    ids: dict[str, set[str]] = {label: set() for label in LABELS}
    for key in keys:
        ids[_label(key)].add(key.id)
    return {label: sorted(found) for label, found in ids.items() if found}


def _label(key: NodeKey) -> str:
    if key.label not in LABELS:
        raise ValueError(f"unknown label {key.label!r}")
    return key.label
