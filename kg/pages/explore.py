"""Search the graph, walk through it, and read the evidence for what is selected."""

from collections.abc import Iterable

import streamlit as st

from kg.export.cells import cell_text
from kg.pages import address, palette, search
from kg.pages.canvas import show_canvas
from kg.pages.evidence import Evidence, most_telling
from kg.pages.exploration import PAGE_SIZE, Exploration, degree, explore, properties_of
from kg.pages.markup import Content, dotted, facts, link, note, notice, show, tag, title
from kg.pages.site import Row, Site
from kg.pages.wording import COUNTS, UNTITLED, as_of, home_link, toll
from kg.phrases import counted

_MATCHES_SHOWN = 6
_QUOTES_SHOWN = 6
_VALUE_LENGTH = 240
_SHOWN_ELSEWHERE = {"id", "evidence", "as_of", *(f"{count}_precision" for count in COUNTS)}
_PROPERTY_NAMES = {"name_zh": "In Chinese", "doi": "DOI", "url": "URL", "emdat": "EM-DAT"}
_HOME_NAMES = {"Paper": "Read it", "Report": "Read it", "Place": "Events here", "Hazard": "Its events"}


def show_explore(site: Site) -> None:
    title("Explore", "Click to select, double-click to expand, drag to arrange.")
    text = search.search_box(
        "Search", "An event, method, place or title, in English or Chinese", closes=("node", "open", "selected")
    )
    if root := address.read("node"):
        _show_graph(site, root)
    elif text:
        _show_matches({label: search.find(site, label, text, limit=_MATCHES_SHOWN) for label in search.LABELS})
    else:
        note("Or start from the events and methods that most documents speak of.")
        methods = site.ask("method-ranking", order="named", limit=_MATCHES_SHOWN)
        _show_matches(
            {
                "Event": search.find(site, "Event", "", limit=_MATCHES_SHOWN),
                "Method": [row | {"label": "Method", "documents": row["papers"]} for row in methods],
            }
        )


def _show_matches(matches: dict[str, list[Row]]) -> None:
    def item(row: Row) -> Content:
        start = link(row["name"] or UNTITLED, "explore", node=f"{row['label']}:{row['id']}")
        return tag("p", start, tag("small", search.detail(row)))

    groups = [
        tag("section", palette.colour_key({f"{label}s": palette.LABELS[label]}), map(item, rows))
        for label, rows in matches.items()
        if rows
    ]
    if groups:
        show(tag("div.matches", groups))
    else:
        notice("Nothing has these words in its name or title.")


def _show_graph(site: Site, root: str) -> None:
    opened = st.query_params.get_all("open")
    if not (found := explore(site, root, opened)):
        notice("The graph has no such node. It may have been merged or removed.", kind="error")
        return
    selected = address.read("selected") or root
    selected = selected if selected in found.dots or selected in found.lines else root
    picture, panel = st.columns([5, 2], gap="medium")
    with picture:
        gesture = show_canvas(found.dots.values(), found.lines.values(), scene=root, root=root, selected=selected)
    if gesture and gesture.kind == "expand" and gesture.id in found.dots and _unseen(site, found, gesture.id):
        address.go(open=[*opened, gesture.id], selected=gesture.id)
    elif gesture:
        address.go(selected=gesture.id)
    with panel, st.container(key="panel"):
        if selected in found.lines:
            _show_line(site, found, selected)
        else:
            _show_dot(site, found, selected, opened)


def _unseen(site: Site, found: Exploration, key: str) -> int:
    return 0 if found.is_full else max(degree(site, key) - found.pages[key] * PAGE_SIZE, 0)


def _show_dot(site: Site, found: Exploration, key: str, opened: list[str]) -> None:
    dot, properties = found.dots[key], properties_of(site, key) or {}
    home = home_link(dot.label, key.partition(":")[2], _HOME_NAMES.get(dot.label, "Open its page"))
    centre = link("Start from here", "explore", node=key) if key != address.read("node") else None
    show(
        palette.colour_key({dot.label: palette.LABELS[dot.label]}), tag("h3", dot.name), tag("p", dotted(home, centre))
    )
    total, unseen = degree(site, key), _unseen(site, found, key)
    with st.container(horizontal=True, vertical_alignment="center"):
        if unseen and st.button(f"Show {min(unseen, PAGE_SIZE)} more" if found.pages[key] else "Expand"):
            address.go(open=[*opened, key])
        if key in opened and st.button("Collapse"):
            address.go(open=[each for each in opened if each != key])
        shown = min(found.pages[key] * PAGE_SIZE, total)
        note(f"{shown:,} of {counted(total, 'link')}" if shown else counted(total, "link"))
    if found.is_full:
        note("The picture is full. Collapse a node, or start from this one.")
    show(_facts({name: value for name, value in properties.items() if value != dot.name}))
    lines = [line for line in found.lines.values() if key in (line.source, line.target)]
    own = [properties["id"]] if dot.label == "Sentence" and properties else properties.get("evidence", [])
    ends = [
        end.partition(":")[2] for line in lines for end in (line.source, line.target) if end.startswith("Sentence:")
    ]
    of_lines = filter(None, (most_telling(found.line_properties[line.id].get("evidence", ())) for line in lines))
    _show_evidence(site, [*own, *of_lines, *ends], method=properties.get("id") if dot.label == "Method" else None)


def _show_line(site: Site, found: Exploration, id: str) -> None:
    line, properties = found.lines[id], found.line_properties[id]
    source, target = found.dots[line.source], found.dots[line.target]
    show(tag("p.note", source.name), tag("h3", line.type), tag("p.note", target.name), _facts(properties))
    ends = [dot.id.partition(":")[2] for dot in (source, target) if dot.label == "Sentence"]
    method = target.id.partition(":")[2] if target.label == "Method" else None
    _show_evidence(site, [*properties.get("evidence", []), *ends], method=method)


def _facts(properties: Row) -> Content:
    def worded(name: str) -> str:
        if name in COUNTS:
            is_dated = "report_count" in properties and name == next(each for each in COUNTS if each in properties)
            return f"{toll(properties, name)} {as_of(properties) if is_dated else ''}"
        text = cell_text(properties[name])
        return text[:_VALUE_LENGTH] + "…" * (len(text) > _VALUE_LENGTH)

    return facts(
        (_PROPERTY_NAMES.get(name) or name.replace("_", " ").capitalize(), worded(name))
        for name in properties
        if name not in _SHOWN_ELSEWHERE
    )


def _show_evidence(site: Site, ids: Iterable[str], *, method: str | None) -> None:
    if shown := list(dict.fromkeys(ids))[:_QUOTES_SHOWN]:
        evidence = Evidence(site, shown)
        show(tag("h3", "Evidence"), (evidence.quote(id, method=method) for id in shown))
