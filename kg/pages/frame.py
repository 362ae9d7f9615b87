"""What surrounds every page: the navigation, the collection, the style, and errors as one line."""

import os
import pkgutil
from functools import partial
from pathlib import Path

import streamlit as st

from kg.cli.options import DEFAULT_WORKSPACE
from kg.errors import KgError
from kg.pages import address
from kg.pages.access import ALLOW_CHANGES, Access, access
from kg.pages.assets import asset
from kg.pages.markup import link, note, notice, show, tag, title
from kg.pages.site import Site
from kg.workspace import Workspace

# The path, which is also the module's name, then the title and the icon.
PAGES = {
    "overview": ("Overview", "space_dashboard"),
    "explore": ("Explore", "hub"),
    "methods": ("Methods", "science"),
    "events": ("Events", "crisis_alert"),
    "document": ("Document", "article"),
    "cypher": ("Cypher", "terminal"),
    "review": ("Review", "fact_check"),
    "ingest": ("Ingest", "upload"),
}
_HOME = "overview"
_USEFUL_WHEN_EMPTY = ("document", "ingest")


def show_pages() -> None:
    st.set_page_config(page_icon=asset("icon.svg"), layout="wide", initial_sidebar_state=220)
    st.html(f"<style>{asset('style.css')}</style>")
    pages = [
        st.Page(partial(show_page, path), title=name, icon=f":material/{icon}:", url_path=path, default=path == _HOME)
        for path, (name, icon) in PAGES.items()
    ]
    page = st.navigation(pages, position="hidden")
    st.set_page_config(page_title=f"{page.title} · hazardgraph")
    st.components.v2.component("hazardgraph_links", js=asset("links.js"))(key="links")
    with st.sidebar:
        show(tag("p.wordmark", "hazard", tag("span", "graph")))
        kept = {"collection": name} if (name := address.read("collection")) else None
        with st.container(gap=None, key="navigation"):
            for each in pages:
                st.page_link(each, query_params=kept, width="stretch")
    page.run()


def show_page(path: str) -> None:
    if (granted := _access()) == "none":
        notice("These pages answer only to localhost. To serve them more widely, use kg ui --host.", kind="error")
        return
    try:
        with Workspace.open(Path(os.environ.get("KG_WORKSPACE") or DEFAULT_WORKSPACE)) as workspace:
            site = Site(workspace, _choose_collection(workspace), may_change=granted == "change")
            if not site.may_change:
                with st.sidebar:
                    note("Read-only")
            if path in _USEFUL_WHEN_EMPTY or workspace.db.value("SELECT 1 FROM documents LIMIT 1"):
                pkgutil.resolve_name(f"kg.pages.{path}:show_{path}")(site)
            else:
                _show_how_to_fill()
    except KgError as error:
        notice(str(error), kind="error")


def _access() -> Access:
    return access(
        st.get_option("server.address"),
        st.context.headers,
        hosts_checked=bool(st.get_option("server.allowedHosts")),
        changes_allowed=os.environ.get(ALLOW_CHANGES, "").lower() in ("1", "true", "yes"),
    )


def _choose_collection(workspace: Workspace) -> str | None:
    names = workspace.db.column("SELECT DISTINCT name FROM collections ORDER BY name")
    with st.sidebar:
        return address.choice("Collection", "collection", {name: name for name in names}, placeholder="All documents")


def _show_how_to_fill() -> None:
    title("This workspace is empty", "It fills with English research papers and Chinese emergency news.")
    ways = (
        (link("Upload files", "ingest"), " here."),
        ("Read files and folders with ", tag("code", "kg ingest PATH"), "."),
        ("Try the bundled samples with ", tag("code", "kg demo"), "."),
        (link("Paste a text", "document", view="paste"), " to see what would be found in it."),
    )
    show(tag("ul", (tag("li", way) for way in ways)))
