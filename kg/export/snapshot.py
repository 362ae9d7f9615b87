"""The graph spooled to disk. Most formats name every property before the first row, and memory must stay flat."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import msgspec

from kg.graph.parts import Edge, Node, NodeKey, Properties
from kg.graph.schema import LABELS, RELATIONSHIPS

if TYPE_CHECKING:
    from kg.graph.store import Store

Columns = dict[str, type]
"""Each property's name, and the type that holds all of its values."""

T = TypeVar("T", Node, Edge)


class Snapshot:
    """Properties here are as a query sees them: a node's include `id`, and a mention's `start`."""

    def __init__(self, store: "Store", directory: Path) -> None:
        self._directory = directory
        self.columns: dict[str, Columns] = {
            name: {"id": str} if name in LABELS else {} for name in (*LABELS, *RELATIONSHIPS)
        }
        """By label or relationship type."""
        self.node_count = self._spool((node.key.label, _with_id(node)) for node in store.nodes())
        self.edge_count = self._spool((edge.key.type, _with_start(edge)) for edge in store.edges())

    def nodes(self, *labels: str) -> Iterator[Node]:
        return self._read(labels or LABELS, Node)

    def edges(self, *types: str) -> Iterator[Edge]:
        return self._read(types or RELATIONSHIPS, Edge)

    def _spool(self, parts: Iterable[tuple[str, Node | Edge]]) -> int:
        count = 0
        with ExitStack() as stack:
            files = {name: stack.enter_context((self._directory / name).open("ab")) for name in self.columns}
            for name, part in parts:
                files[name].write(msgspec.json.encode(part) + b"\n")
                widen(self.columns[name], ((column, type(value)) for column, value in part.properties.items()))
                count += 1
        return count

    def _read(self, names: Iterable[str], part: type[T]) -> Iterator[T]:
        for name in names:
            with (self._directory / name).open("rb") as lines:
                yield from map(msgspec.json.Decoder(part).decode, lines)


def widen(columns: Columns, seen: Iterable[tuple[str, type]]) -> None:
    for name, kind in seen:
        if (known := columns.setdefault(name, kind)) is not kind:
            columns[name] = float if {known, kind} == {int, float} else str


def unique_name(key: NodeKey) -> str:
    """Ids are unique only within a label."""
    return f"{key.label}:{key.id}"


def _with_id(node: Node) -> Node:
    return Node(node.key, {"id": node.key.id, **node.properties})


def _with_start(edge: Edge) -> Edge:
    start: Properties = {} if edge.key.start is None else {"start": edge.key.start}
    return Edge(edge.key, start | edge.properties)
