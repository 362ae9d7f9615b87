"""A document's text with every span highlighted, and what was found in it."""

from collections.abc import Sequence
from urllib.parse import quote

import streamlit as st

from kg.documents import Document
from kg.pages import address, search
from kg.pages.findings import show_findings
from kg.pages.markup import Content, dotted, link, notice, outward_link, table, tag, title
from kg.pages.pasting import show_pasting
from kg.pages.site import Row, Site
from kg.pages.wording import READ_AS, UNTITLED, explore_link, home_link
from kg.resolve.review import corrected_document

_VIEWS = {"find": "In the workspace", "paste": "Paste a text"}
_MATCHES_SHOWN = 12
_AUTHORS_SHOWN = 3
_MOST_SENTENCES = 10**7


def show_document(site: Site) -> None:
    if id := address.read("id"):
        _show_stored(site, id)
        return
    title("Document", "A paper or a report, with everything that was found in it.")
    if address.switch("View", "view", _VIEWS) == "paste":
        show_pasting(site)
    elif text := search.search_box("Search", "Words of a title, a DOI or a record's id"):
        _list([row for label in ("Paper", "Report") for row in search.find(site, label, text, limit=_MATCHES_SHOWN)])
    else:
        _list(site.ask("documents", limit=_MATCHES_SHOWN))


def _list(documents: Sequence[Row]) -> None:
    if not documents:
        notice("No document found.")
        return
    for label, column in zip(("Paper", "Report"), st.columns(2, gap="large"), strict=True):
        rows = [
            (home_link(label, row["id"], row["name"]), tag("time", row["date"]))
            for row in documents
            if row["label"] == label
        ]
        with column:
            table((f"{label}s", "Published"), rows or [("None", None)], numeric=("Published",))


def _show_stored(site: Site, id: str) -> None:
    back = link("All documents", "document")
    if not (stored := corrected_document(site.workspace, id)):
        notice("The workspace has no such document. ", back, kind="error")
        return
    document, label = stored.document, stored.document.kind.capitalize()
    is_in_graph = site.node(label, id) is not None
    correct = link("Correct", "review", view="papers", paper=id) if site.may_change and label == "Paper" else None
    above = dotted(back, explore_link(label, id), correct) if is_in_graph else back
    title(document.title or UNTITLED, *_details(document), above=above)
    if document.retracted:
        notice("This paper has been retracted.", kind="error")
    if not is_in_graph:
        notice("This document is not in the graph: it was excluded, or an ingest has yet to write it.")
    if site.collection and site.collection not in stored.collections:
        notice("This document is not in the chosen collection.")
    events = site.ask("document-events", **{document.kind: id})
    more = [
        ("Events", dotted(*(home_link("Event", event["id"], event["name"]) for event in events))),
        ("Collections", ", ".join(stored.collections)),
    ]
    cited = address.read_number("at", 0, _MOST_SENTENCES)
    show_findings(document, stored.extraction, more=more, linked=is_in_graph, cited=cited)


def _details(document: Document) -> list[Content]:
    authors = "; ".join(document.authors[:_AUTHORS_SHOWN]) + " et al." * (len(document.authors) > _AUTHORS_SHOWN)
    return [
        authors,
        document.journal or document.outlet,
        document.date or document.year or "undated",
        READ_AS[document.text_level] if document.kind == "paper" else None,
        document.doi and outward_link(document.doi, f"https://doi.org/{quote(document.doi)}"),
        outward_link("Source", document.url),
    ]
