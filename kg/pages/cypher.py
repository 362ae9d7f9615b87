"""A read-only console."""

import re

import streamlit as st

from kg.graph.parameters import guessed
from kg.graph.saved import SavedQuery, saved_queries
from kg.graph.schema import LABELS, MARK, RELATIONSHIPS
from kg.pages import address
from kg.pages.markup import facts, note, show, tag, title
from kg.pages.results import show_result
from kg.pages.site import Site

_EXAMPLE = "MATCH path = (:Paper)-[:STUDIES]->(:Event)<-[:REPORTS]-(:Report)\nRETURN path LIMIT 50"
_TIME_LIMITS = (1, 5, 10, 30, 60)
"""Each is one that the embedded store can enforce exactly."""
_USUAL_TIME_LIMIT = 10
_FIELDS_IN_A_ROW = 4
_PARAMETER = re.compile(r"\$([A-Za-z_][A-Za-z0-9_]*)")
_PREFIX = "p."
"""Before the name of a query's parameter in the URL."""


def show_cypher(site: Site) -> None:
    title("Cypher", "Ask the graph anything. Queries cannot change it.")
    editor, reference = st.columns([5, 2], gap="large")
    with reference:
        _show_schema(site)
    with editor:
        questions = {name: f"{name}: {query.question}" for name, query in saved_queries().items()}
        name = address.choice("Saved query", "query", questions, placeholder="None: write your own", resets=True)
        saved = saved_queries().get(name or "")
        given = {key.removeprefix(_PREFIX): st.query_params[key] for key in st.query_params if key.startswith(_PREFIX)}
        limit = address.read_number("seconds", 1, max(_TIME_LIMITS))
        seconds = limit if limit is not None and limit in _TIME_LIMITS else _USUAL_TIME_LIMIT
        _show_form(site, saved, given, seconds)
    if saved and all(given.get(each.name) for each in saved.parameters if each.required):
        cypher, values = site.bind(saved.name, **given)
        with editor, st.expander("Its Cypher"):
            st.code(cypher, "cypher", wrap_lines=True)
    elif not saved and (cypher := address.read("cypher") or ""):
        values = {key: guessed(cypher, key, value) for key, value in given.items()} | {"collection": site.collection}
    else:
        return
    show_result(site, cypher, values, seconds=seconds)


def _show_form(site: Site, saved: SavedQuery | None, given: dict[str, str], seconds: int) -> None:
    """Fields are keyed by what the URL says, so that they follow it back and forward."""
    cypher = address.read("cypher")
    with st.form("console", border=False):
        if saved:
            hints = {each.name: (each.required, each.default, each.description) for each in saved.parameters}
        else:
            typed = st.text_area("Cypher", cypher or _EXAMPLE, height=150, key=f"cypher-{cypher}")
            hints = dict.fromkeys(_PARAMETER.findall(cypher or ""), (True, None, ""))
        hints.pop("collection", None)
        values = {}
        for position, (name, (is_required, default, description)) in enumerate(hints.items()):
            if position % _FIELDS_IN_A_ROW == 0:
                columns = st.columns(_FIELDS_IN_A_ROW)
            values[_PREFIX + name] = columns[position % _FIELDS_IN_A_ROW].text_input(
                f"`${name}`",
                given.get(name, ""),
                key=f"parameter-{address.read('query')}-{name}-{given.get(name)}",
                placeholder="required" if is_required else default,
                help=description or None,
            )
        with st.container(horizontal=True, vertical_alignment="center"):
            is_submitted = st.form_submit_button("Run", type="primary", icon=":material/play_arrow:")
            limit = st.selectbox(
                "Time limit",
                _TIME_LIMITS,
                _TIME_LIMITS.index(seconds),
                "Stop after {} s".format,
                label_visibility="collapsed",
                width=170,
            )
            if site.collection and not (saved and any(each.name == "collection" for each in saved.parameters)):
                note("This query is not kept to the collection." if saved else "The chosen collection is $collection.")
    if is_submitted:
        forgotten = dict.fromkeys(_PREFIX + name for name in given)
        limit_in_url = None if limit == _USUAL_TIME_LIMIT else limit
        address.go(**forgotten | values, cypher=None if saved else typed, seconds=limit_in_url, selected=None)


def _show_schema(site: Site) -> None:
    patterns = (
        tag("p", f"({'|'.join(sources)})-[:", tag("b", name), f"]->({'|'.join(targets)})")
        for name, (sources, targets) in RELATIONSHIPS.items()
    )
    with st.container(border=True, height=340):
        show(tag("h3", "Schema"), tag("div.schema", patterns))
        properties = {row["label"]: sorted(set(row["names"]) - {MARK}) for row in site.ask("properties")}
        show(facts((label, ", ".join(properties.get(label, ()))) for label in LABELS))
