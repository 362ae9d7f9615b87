"""A graph drawn by Cytoscape.js. Where its nodes lie is the browser's business, so a rerun moves nothing."""

import re
from collections.abc import Collection
from typing import Literal, NamedTuple

import msgspec
import streamlit as st
from msgspec import Struct
from rich.cells import cell_len

from kg.pages import palette
from kg.pages.assets import asset
from kg.pages.markup import show

_CAPTION_COLUMNS = 22
_WORD = re.compile(rf"[!-\u2fff]{{1,{_CAPTION_COLUMNS}}} ?|. ?")


class Dot(Struct, frozen=True):
    id: str
    label: str
    name: str


class Line(Struct, frozen=True):
    id: str
    type: str
    source: str
    target: str


class Gesture(NamedTuple):
    kind: Literal["select", "expand"]
    id: str


def show_canvas(
    dots: Collection[Dot], lines: Collection[Line], *, scene: str, root: str | None = None, selected: str | None = None
) -> Gesture | None:
    """Positions last as long as `scene` does. With a `root` the picture grows outward from it."""
    # The library is an element of its own. That never changes, so Streamlit sends it only once.
    loader = f"{asset('vendor/cytoscape.min.js')}\nexport default () => void dispatchEvent(new Event('cytoscape'));"
    st.components.v2.component("hazardgraph_cytoscape", js=loader)(key="cytoscape")
    canvas = st.components.v2.component(
        "hazardgraph_canvas", html=asset("canvas.html"), js=asset("canvas.js"), isolate_styles=False
    )
    nodes = [
        {
            **msgspec.structs.asdict(dot),
            "caption": _short(dot.name),
            "colour": palette.LABELS.get(dot.label, palette.MUTED),
        }
        for dot in dots
    ]
    data = {
        "scene": scene,
        "root": root,
        "selected": selected,
        "nodes": nodes,
        "edges": msgspec.to_builtins(list(lines)),
    }
    gesture = canvas(key="canvas", data=data, on_gesture_change=lambda: None).gesture
    labels = {dot.label for dot in dots}
    show(palette.colour_key({label: colour for label, colour in palette.LABELS.items() if label in labels}))
    return Gesture(*gesture) if gesture else None


def _short(name: str) -> str:
    """Two lines at most. Chinese has no spaces to be wrapped at, so a line may end after any character of it."""
    lines = [""]
    for word in _WORD.findall(" ".join(name[: 4 * _CAPTION_COLUMNS].split())):
        if lines[-1] and cell_len(lines[-1] + word.rstrip()) > _CAPTION_COLUMNS:
            lines.append("")
        lines[-1] += word
    return "\n".join(line.rstrip() for line in lines[:2]) + "…" * (len(lines) > 2)
