"""What every page works with: the workspace, the chosen collection, and answers kept until the graph changes."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import streamlit as st

from kg.graph.saved import SavedQuery, read_query, saved_queries
from kg.graph.schema import cypher_directory
from kg.graph.store import DEFAULT_TIMEOUT, Store, open_store
from kg.graph.table import Table
from kg.resolve.claims import Event
from kg.resolve.delivery import catch_up_if_idle
from kg.resolve.event_fragments import toll_properties
from kg.resolve.shares import resolved_event
from kg.workspace import Workspace

Row = dict[str, Any]

_ANSWERS_KEPT = 300


@dataclass
class Site:
    """Lives for one run of a page."""

    workspace: Workspace
    collection: str | None
    may_change: bool

    @cached_property
    def store(self) -> Store:
        with st.spinner("Starting the graph store"):
            store = _shared_store(self.workspace.path, self.workspace.neo4j)
            catch_up_if_idle(self.workspace, store)
        return store

    @cached_property
    def revision(self) -> tuple[object, ...]:
        """Every write passes through the outbox, so the graph is the same for as long as this is."""
        outbox = "SELECT (SELECT seq FROM sqlite_sequence WHERE name = 'outbox'), (SELECT min(id) FROM outbox)"
        return self.store.identity, *self.workspace.db.row(outbox)

    def ask(self, name: str, /, **given: object) -> list[Row]:
        return self.run(*self.bind(name, **given)).records()

    def bind(self, name: str, /, **given: object) -> tuple[str, dict[str, Any]]:
        """The Cypher and parameters of a query, kept to the collection if it can be."""
        takes_collection = any(parameter.name == "collection" for parameter in _query(name).parameters)
        cypher, values = bind_query(
            self.store, name, given | ({"collection": self.collection} if takes_collection else {})
        )
        if "$shares[" in cypher:
            values["shares"] = _shares(self.revision, self.collection, self)
        return cypher, values

    def run(
        self, cypher: str, values: Mapping[str, Any], *, timeout: float = DEFAULT_TIMEOUT, max_rows: int | None = None
    ) -> Table:
        key = repr((self.revision, cypher, values, max_rows))  # Streamlit is slow to hash a large parameter.
        return _answer(key, self.store, cypher, values, timeout, max_rows)

    def resolved(self, event: Row) -> Event | None:
        """The Event with these properties, with the counts that the collection's reports give."""
        corrected = event.get("corrected") or ()
        return resolved_event(self.workspace.db, event["id"], collection=self.collection, corrected=corrected)

    def node(self, label: str, id: str) -> Row | None:
        """Its properties."""
        return next((row["node"] for row in self.ask("node", **{label.lower(): id})), None)


def bind_query(store: Store, name: str, given: Mapping[str, object]) -> tuple[str, dict[str, Any]]:
    """For a saved query or one in cypher/pages. Lists and maps are not declared there, and are passed as they are."""
    lists = {key: value for key, value in given.items() if isinstance(value, list | dict)}
    cypher, values = _query(name).bind(store, {key: value for key, value in given.items() if key not in lists})
    return cypher, values | lists


@cache
def _query(name: str) -> SavedQuery:
    return saved_queries().get(name) or read_query(cypher_directory() / "pages" / f"{name}.cypher")


@st.cache_resource(show_spinner=False, on_release=Store.close)
def _shared_store(workspace: Path, neo4j: str | None) -> Store:
    return open_store(workspace, neo4j)


@st.cache_resource(show_spinner=False, max_entries=_ANSWERS_KEPT)
def _shares(revision: object, collection: str | None, _site: Site) -> dict[str, Row]:
    """The toll and counts, within the collection, of each event that other documents tell of too."""
    shares = {}
    for row in _site.ask("shared-events"):
        shares[row["id"]] = {"report_count": row["reports"], "paper_count": row["papers"]}
        if row["has_toll"] and (event := _site.resolved(row)):
            shares[row["id"]] |= toll_properties(event)
    return shares


@st.cache_resource(show_spinner=False, max_entries=_ANSWERS_KEPT)
def _answer(
    key: str, _store: Store, _cypher: str, _values: Mapping[str, Any], _timeout: float, _max_rows: int | None
) -> Table:
    """Shared between visitors, and so never changed. Streamlit leaves the underscored arguments out of the key."""
    return _store.query(_cypher, _values, timeout=_timeout, max_rows=_max_rows)
