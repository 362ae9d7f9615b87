"""Merge, split, rename or reject a method."""

import streamlit as st

from kg.pages import address, search
from kg.pages.markup import note
from kg.pages.review.duplicates import similar_methods
from kg.pages.review.history import offer
from kg.pages.review.subjects import choose_subject, numbered, show_duplicates
from kg.pages.site import Row, Site
from kg.phrases import counted
from kg.resolve.corrections import MergeMethods, RejectMethod, RenameMethod, SplitMethod

_ACTIONS = {"merge": "Merge", "split": "Split", "rename": "Rename", "reject": "Reject"}
_METHODS_COMPARED = 10_000
_PAPERS_OFFERED = 2000


def review_methods(site: Site) -> None:
    if not (method := choose_subject(site, "Method")):
        methods = site.ask("method-ranking", order="named", limit=_METHODS_COMPARED)
        pairs = similar_methods(methods)
        show_duplicates(site, "Method", pairs, MergeMethods, lambda row: counted(row["papers"], "paper"))
        if len(methods) == _METHODS_COMPARED:
            note(f"Only the {_METHODS_COMPARED:,} methods that most papers name are compared.")
        return
    id = method["id"]
    with st.container(border=True):
        match address.switch("Correction", "action", _ACTIONS):
            case "merge":
                into = search.pick(site, "Method", "It is the same as", key=f"merge-{id}", other_than=id)
                offer(site, "Merge into it", MergeMethods(id, into) if into else None, then={"method": into})
            case "split":
                _offer_split(site, method)
            case "rename":
                name = st.text_input("New name", method["name"]).strip()
                offer(site, "Save the name", RenameMethod(id, name) if name else None)
            case "reject":
                note("It is no method or data set. It leaves the graph, with every mention of it.")
                offer(site, "Reject this method", RejectMethod(id), then={"method": None, "action": None})


def _offer_split(site: Site, method: Row) -> None:
    id = method["id"]
    note("Some of its mentions mean another method. Choose them by spelling, by paper, or by both together.")
    spellings = st.multiselect("Spellings", [row["spelling"] for row in site.ask("method-spellings", method=id)])
    titles = numbered(site.ask("method-papers", method=id, limit=_PAPERS_OFFERED))
    papers = st.multiselect("Papers", titles, format_func=titles.__getitem__)
    note(f"The latest {_PAPERS_OFFERED:,} papers are offered." if len(titles) == _PAPERS_OFFERED else None)
    name = st.text_input("Name of the other method").strip()
    offer(site, "Split them off", SplitMethod(id, name, tuple(spellings), tuple(papers)) if name else None)
