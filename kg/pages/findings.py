"""An extraction beside its highlighted text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import streamlit as st

from extractors.papers.results import PaperExtraction
from extractors.reports.results import ReportExtraction
from kg.documents import Document
from kg.pages.highlighting import article, legend
from kg.pages.markup import Content, dotted, facts, show, tag
from kg.pages.wording import COUNTS, hazard_name, home_link, place_name, toll
from kg.workspace.texts import Extraction

Fact = tuple[str, Content]


def show_findings(
    document: Document, extraction: Extraction, *, more: Sequence[Fact] = (), linked: bool, cited: int | None = None
) -> None:
    """`linked` says that the graph has the document, so that its methods have pages."""
    text, side = st.columns([5, 3], gap="large")
    with text:
        show(legend(extraction))
        show(article(extraction, document.sections, linked=linked, cited=cited))
    with side, st.container(border=True, key="findings"):
        found = _of_paper(extraction, linked) if isinstance(extraction, PaperExtraction) else _of_report(extraction)
        show(tag("h3", "What was found"), facts([*found, *more]))


def _of_paper(paper: PaperExtraction, linked: bool) -> Iterator[Fact]:
    study = paper.study
    yield "Hazards", ", ".join(hazard_name(found.id) for found in (*study.hazards, *study.flood_types)) or "None"
    yield "Study area", "; ".join(place_name(found.id) for found in study.places)
    if not linked:
        described = ((event.name, hazard_name(event.hazard).lower(), event.date) for event in study.events)
        yield "Studies", "; ".join(" ".join(filter(None, parts)) for parts in described)
    related = defaultdict(set)
    for sentence in paper.sentences:
        for mention in sentence.spans:
            related[mention.relation].add(mention.method)
    for name, ids in (("Uses", related["uses"]), ("Only quotes", related["quotes"] - related["uses"])):
        methods = [method for method in paper.methods if method.id in ids]
        names = (home_link("Method", method.id, method.name) if linked else method.name for method in methods)
        yield name, dotted(*names) or "Nothing"


def _of_report(report: ReportExtraction) -> Iterator[Fact]:
    hazards = (report.hazard, *report.flood_types, *report.secondary_hazards)
    yield "Hazard", ", ".join(map(hazard_name, hazards))
    if not (event := report.event):
        yield "Occurrence", "None reported"
        return
    yield "Date", event.date or "Unknown"
    yield "Place", "; ".join(map(place_name, event.place_ids)) or "Unknown"
    yield "Magnitude", event.magnitude
    for name, count in event.counts.items():
        stated = toll({name: count.value, f"{name}_precision": count.precision}, name)
        yield COUNTS[name], (stated, " in one part of the area" if count.partial else None)
