"""The answer to a query, as a table, a graph or a download."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from kg.export.cells import cell_text
from kg.graph.table import GraphNode, GraphPath, GraphRelationship, Table
from kg.pages import address
from kg.pages.canvas import Dot, Line, show_canvas
from kg.pages.downloads import offer_csv, offer_json
from kg.pages.markup import facts, note, notice, show, tag
from kg.pages.site import Site
from kg.pages.wording import caption, explore_link
from kg.phrases import counted
from kg.workspace.database import digest

_ROWS_SHOWN = 1000
_ROWS_DOWNLOADED = 200_000
_NODES_DRAWN = 200
_CELL_LENGTH = 2000
_LONG_CELL = 60
_VIEWS = {"table": "Table", "graph": "Graph"}


def show_result(site: Site, cypher: str, values: Mapping[str, Any], *, seconds: int) -> None:
    with st.spinner("Running"):
        table = site.run(cypher, values, timeout=seconds, max_rows=_ROWS_SHOWN)
    if not table.rows:
        notice("No rows.")
        return
    elements = {
        element.element_id if isinstance(element, GraphNode) else f"r{element.element_id}": element
        for element in _elements(table.rows)
    }
    has_nodes = any(isinstance(element, GraphNode) for element in elements.values())
    with st.container(horizontal=True, vertical_alignment="center"):
        view = address.switch("View", "view", _VIEWS, default="graph") if has_nodes else "table"
        more = f"The first {_ROWS_SHOWN:,} rows. A download has up to {_ROWS_DOWNLOADED:,}."
        note(more if table.truncated else counted(len(table.rows), "row"))
        whole = partial(site.store.query, cypher, values, timeout=seconds, max_rows=_ROWS_DOWNLOADED)
        for offer in (offer_csv, offer_json):
            offer("result", whole if table.truncated else lambda: table)
    if view == "graph":
        _show_graph(elements, scene=digest((cypher, repr(values))))
    else:
        show_grid(table)


def show_grid(table: Table) -> None:
    """Columns of numbers stay numbers, so that they sort as such."""
    columns, widths = {}, {}
    for name, cells in zip(table.columns, zip(*table.rows, strict=True), strict=True):
        types = {type(cell) for cell in cells if cell is not None}
        if types and types <= {int, float}:
            columns[name] = pd.array(cells, dtype="Int64" if types == {int} else "Float64")
        else:
            columns[name] = pd.array([cell_text(cell)[:_CELL_LENGTH] for cell in cells], dtype="string")
            if max(map(len, columns[name])) > _LONG_CELL:
                widths[name] = st.column_config.Column(width="large")
    st.dataframe(pd.DataFrame(columns), hide_index=True, placeholder="", column_config=widths)


def _elements(values: Iterable[Any]) -> Iterator[GraphNode | GraphRelationship]:
    for value in values:
        match value:
            case GraphNode() | GraphRelationship():
                yield value
            case GraphPath():
                yield from value.nodes
                yield from value.relationships
            case dict():
                yield from _elements(value.values())
            case list() | tuple():
                yield from _elements(value)


def _show_graph(elements: Mapping[str, GraphNode | GraphRelationship], *, scene: str) -> None:
    nodes = [element for element in elements.values() if isinstance(element, GraphNode)]
    dots = {
        node.element_id: Dot(node.element_id, next(iter(node.labels), ""), caption(node.properties))
        for node in nodes[:_NODES_DRAWN]
    }
    lines = [
        Line(id, element.type, element.source, element.target)
        for id, element in elements.items()
        if isinstance(element, GraphRelationship) and element.source in dots and element.target in dots
    ]
    selected = address.read("selected")
    picture, panel = st.columns([5, 2], gap="large")
    with picture:
        if gesture := show_canvas(dots.values(), lines, scene=scene, selected=selected):
            address.go(selected=gesture.id)
        note(f"The first {_NODES_DRAWN} of {len(nodes):,} nodes are drawn." if len(nodes) > _NODES_DRAWN else None)
    with panel, st.container(key="panel"):
        if not (element := elements.get(selected or "")):
            note("Click a node or a relationship to see its properties.")
            return
        kind = ":".join(element.labels) if isinstance(element, GraphNode) else element.type
        onward = explore_link(kind, element.properties["id"]) if "id" in element.properties else None
        pairs = ((name, cell_text(value)[:_CELL_LENGTH]) for name, value in element.properties.items())
        show(tag("h3", kind), onward, facts(pairs))
