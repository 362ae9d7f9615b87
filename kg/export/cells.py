"""A value as the text of one cell."""

from typing import Any

import msgspec

from kg.graph.table import GraphNode, GraphPath, GraphRelationship


def cell_text(value: Any) -> str:
    match value:
        case None:
            return ""
        case str():
            return value
        case list() if not any(isinstance(item, list) for item in value):
            return "; ".join(map(cell_text, value))
        case GraphNode():
            return f"(:{':'.join(value.labels)}{_properties(value.properties)})"
        case GraphRelationship():
            return f"[:{value.type}{_properties(value.properties)}]"
        case GraphPath():
            steps = (
                (f"-{cell_text(step)}->" if step.target == node.element_id else f"<-{cell_text(step)}-")
                + cell_text(node)
                for step, node in zip(value.relationships, value.nodes[1:], strict=True)
            )
            return cell_text(value.nodes[0]) + "".join(steps)
    return msgspec.json.encode(value).decode()


def _properties(properties: dict[str, Any]) -> str:
    return f" {cell_text(properties)}" if properties else ""
