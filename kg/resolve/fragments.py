"""A fragment is the part of the graph that one document, event, method, place or hazard answers for."""

from collections.abc import Iterable, Mapping
from typing import Any

from extractors.hazards import FLOOD_TYPES
from extractors.papers.results import Method
from extractors.places.gazetteer import lineage
from kg.graph.parts import EdgeKey, NodeKey, Properties
from kg.workspace.database import encode

FLOOD = NodeKey("Hazard", "flood")


def sentence_id(document: str, position: int) -> str:
    return f"{document}:{position}"


class Fragment:
    """`needs` are the shared nodes that it points at. Each exists for as long as some fragment needs it."""

    def __init__(self) -> None:
        self.nodes: dict[NodeKey, Properties] = {}
        self.edges: dict[EdgeKey, Properties] = {}
        self.needs: set[tuple[NodeKey, bytes]] = set()

    def node(self, label: str, id: str, /, **properties: Any) -> NodeKey:
        key = NodeKey(label, id)
        self.nodes[key] = _known(properties)
        return key

    def edge(self, source: NodeKey, type: str, target: NodeKey, *, start: int | None = None, **properties: Any) -> None:
        self.edges[EdgeKey(type, source, target, start)] = properties and _known(properties)

    def method(self, id: str, wording: Method) -> None:
        self.needs.add((NodeKey("Method", id), encode(wording)))

    def place(self, id: str) -> NodeKey:
        self.needs.update((NodeKey("Place", place.id), b"") for place in lineage(id))
        return NodeKey("Place", id)

    def about(self, source: NodeKey, roles: Mapping[str, str], evidence: Mapping[str, Iterable[str]]) -> None:
        """What is about a type of flood is about floods too."""
        if FLOOD.id not in roles and (flood_types := [hazard for hazard in roles if hazard in FLOOD_TYPES]):
            roles = {**roles, FLOOD.id: "secondary"}
            evidence = {**evidence, FLOOD.id: evidence.get(flood_types[0], ())}
        for hazard, role in roles.items():
            self.needs.add((NodeKey("Hazard", hazard), b""))
            self.edge(source, "ABOUT", NodeKey("Hazard", hazard), role=role, evidence=list(evidence.get(hazard, ())))


def hazard_roles(main: Iterable[str], secondary: Iterable[str], flood_types: Iterable[str]) -> dict[str, str]:
    roles = {"secondary": secondary, "subtype": flood_types, "main": main}
    return {hazard: role for role, hazards in roles.items() for hazard in hazards}


def _known(properties: Mapping[str, Any]) -> Properties:
    return {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in properties.items()
        if value is not None
    }
