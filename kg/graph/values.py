"""From the driver's values to plain ones."""

from collections.abc import Iterable
from typing import Any

from neo4j import graph, time

from kg.graph.schema import MARK
from kg.graph.table import GraphNode, GraphPath, GraphRelationship


def plain(value: Any) -> Any:
    match value:
        case None | str() | int() | float():
            return value
        case graph.Node():
            return GraphNode(value.element_id, tuple(sorted(value.labels)), _unmarked(value.items()))
        case graph.Relationship():
            source, target = (node.element_id for node in value.nodes if node is not None)
            return GraphRelationship(value.element_id, value.type, source, target, _unmarked(value.items()))
        case graph.Path():
            return GraphPath(tuple(map(plain, value.nodes)), tuple(map(plain, value.relationships)))
        case dict():
            return _unmarked(value.items())
        case time.Date() | time.Time() | time.DateTime() | time.Duration():
            return value.iso_format()
        case list() | tuple() | bytes():
            return [plain(item) for item in value]
    return str(value)


def _unmarked(properties: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    return {name: plain(value) for name, value in sorted(properties) if name != MARK}
