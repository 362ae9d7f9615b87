"""A query's result as plain values, with nodes, relationships and paths kept recognisable."""

from typing import Any

from msgspec import Struct


class GraphNode(Struct, frozen=True):
    element_id: str
    """The store's own handle. It joins relationships to nodes within one result, and means nothing outside it."""
    labels: tuple[str, ...]
    properties: dict[str, Any]


class GraphRelationship(Struct, frozen=True):
    element_id: str
    type: str
    source: str
    """The `element_id` of the node it leads from."""
    target: str
    properties: dict[str, Any]


class GraphPath(Struct, frozen=True):
    nodes: tuple[GraphNode, ...]
    relationships: tuple[GraphRelationship, ...]


class Table(Struct, frozen=True):
    """Cells are None, bool, numbers, text, lists, dicts, or the three graph types above."""

    columns: tuple[str, ...]
    rows: list[tuple[Any, ...]]
    truncated: bool = False
    """True when a row limit left rows out."""

    def records(self) -> list[dict[str, Any]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]
