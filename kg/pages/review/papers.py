"""Turn a paper's use of a method into a quotation or back, or exclude the paper."""

import streamlit as st

from kg.pages import address
from kg.pages.evidence import Evidence
from kg.pages.markup import note, paged, show, tag
from kg.pages.review.history import offer
from kg.pages.review.subjects import choose_subject
from kg.pages.site import Site
from kg.resolve.corrections import ExcludePaper, SetRelation

_ACTIONS = {"relations": "Used or quoted", "exclude": "Exclude"}
_METHODS_SHOWN = 10


def review_papers(site: Site) -> None:
    if not (paper := choose_subject(site, "Paper")):
        note("Excluded papers are listed under History, each with its reason.")
        return
    with st.container(border=True):
        if address.switch("Correction", "action", _ACTIONS) == "relations":
            _offer_relations(site, paper["id"])
            return
        note("The paper leaves the graph and every count. The workspace keeps it, and the reason.")
        reason = st.text_input("Reason").strip()
        correction = ExcludePaper(paper["id"], reason) if reason else None
        offer(site, "Exclude this paper", correction, then={"paper": None, "action": None})


def _offer_relations(site: Site, paper: str) -> None:
    if not (methods := site.ask("paper-methods", paper=paper)):
        note("It neither uses nor quotes a method.")
    with paged(methods, _METHODS_SHOWN) as shown:
        evidence = Evidence(site, (row["sentence"] for row in shown))
        for row in shown:
            with st.container(horizontal=True, vertical_alignment="center", key=f"row-{row['id']}"):
                now = tag("small", " is used" if row["used"] else " is only quoted")
                show(tag("b", row["name"]), now, evidence.quote(row["sentence"], method=row["id"], sourced=False))
                correction = SetRelation(paper, row["id"], "quotes" if row["used"] else "uses")
                label = "Mark as quoted" if row["used"] else "Mark as used"
                offer(site, label, correction, key=f"relation-{row['id']}", primary=False)
