"""Nodes and edges as plain values, the same for every store."""

from collections.abc import Sequence

from msgspec import Struct

Value = str | int | float | bool | list[str]
Properties = dict[str, Value]
"""An unknown property is left out. Dates are ISO text, since some are only a month or a year."""


class NodeKey(Struct, frozen=True, order=True, array_like=True, gc=False):
    label: str
    id: str


class EdgeKey(Struct, frozen=True, order=True, array_like=True, gc=False):
    type: str
    source: NodeKey
    target: NodeKey
    start: int | None = None
    """Tells apart the MENTIONS edges from one sentence to one method; stored as the property `start`."""


class Node(Struct, frozen=True, array_like=True, gc=False):
    key: NodeKey
    properties: Properties


class Edge(Struct, frozen=True, array_like=True, gc=False):
    key: EdgeKey
    properties: Properties


class Changes(Struct, frozen=True, kw_only=True):
    """Applying these twice, or again after a part of them, gives the same graph as once."""

    dropped_edges: Sequence[EdgeKey] = ()
    dropped_nodes: Sequence[NodeKey] = ()
    nodes: Sequence[Node] = ()
    """Created, or their properties replaced."""
    edges: Sequence[Edge] = ()
