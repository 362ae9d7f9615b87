"""Fills a workspace with varied copies of another's documents, through everything but the readers and the models.

    python -m benchmarks.replay SOURCE TARGET --copies 10

Each copy has documents, events and unlisted methods of its own. After each, it prints what that copy cost.
"""

import datetime
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from pathlib import Path

import typer
from msgspec.structs import replace

from benchmarks.meter import metered
from extractors.papers.results import PaperExtraction
from extractors.places.gazetteer import all_places
from extractors.reports.results import ReportExtraction
from kg.documents import Document
from kg.ingest.models import Extractors, Models
from kg.ingest.operations import ingest
from kg.ingest.sources import Source
from kg.status import count_holdings
from kg.workspace import Workspace
from kg.workspace.documents import load_document
from kg.workspace.texts import Extraction, save_text, text_of

Extracted = tuple[Document, Extraction]

_YEARS_APART = 28
"""Longer than the news that is copied, so that no copy's events fall among another's."""
_DOCUMENTS_A_SOURCE = 100


def varied(document: Document, extraction: Extraction, copy: int) -> Extracted:
    """Copy 0 is the original."""
    if not copy:
        return document, extraction
    document = replace(
        document,
        ref=document.ref and f"{document.ref}-{copy}",
        title=document.title and f"{document.title} ({copy})",
        doi=document.doi and f"{document.doi}-{copy}",
        url=document.url and f"{document.url}-{copy}",
        date=_earlier(document.date, copy) if document.kind == "report" else document.date,
        sections=tuple(replace(section, text=f"{section.text} ({copy})") for section in document.sections),
    )
    if isinstance(extraction, PaperExtraction):
        return document, _varied_paper(extraction, copy)
    return document, _varied_report(extraction, copy)


def _varied_paper(paper: PaperExtraction, copy: int) -> PaperExtraction:
    methods = {
        method.id: method if method.family else replace(method, id=f"{method.id}-{copy}", name=f"{method.name} {copy}")
        for method in paper.methods
    }
    sentences = tuple(
        replace(sentence, spans=tuple(replace(span, method=methods[span.method].id) for span in sentence.spans))
        for sentence in paper.sentences
    )
    events = tuple(replace(event, date=_earlier(event.date, copy)) for event in paper.study.events)
    study = replace(paper.study, events=events)
    return replace(paper, sentences=sentences, methods=tuple(methods.values()), study=study)


def _varied_report(report: ReportExtraction, copy: int) -> ReportExtraction:
    """An occurrence without a date cannot be moved in time, and so is moved in space."""
    if not (event := report.event):
        return report
    places = event.place_ids if event.date else tuple(_elsewhere(place, copy) for place in event.place_ids)
    return replace(report, event=replace(event, date=_earlier(event.date, copy), place_ids=places))


def _earlier(date: str | None, copy: int) -> str | None:
    if not date:
        return None
    year = max(int(date[:4]) - _YEARS_APART * copy, datetime.MINYEAR)
    return f"{year:04}{date[4:].replace('-02-29', '-02-28')}"


@cache
def _elsewhere(place: str, copy: int) -> str:
    peers = [id for id, other in all_places().items() if other.level == all_places()[place].level]
    return peers[(peers.index(place) + copy * len(peers) // 11) % len(peers)]


def stored(workspace: Workspace, copy: int, *, every: int = 1) -> Iterator[Extracted]:
    for id in workspace.db.column("SELECT id FROM documents ORDER BY id")[::every]:
        if found := load_document(workspace.db, id):
            yield varied(found.document, found.extraction, copy)


def replay(workspace: Workspace, documents: Iterable[Extracted], name: str) -> None:
    """An ingest that finds every text extracted already."""
    extractors, remaining = Extractors.using(Models()), iter(documents)

    def sources() -> Iterator[Source]:
        for number, batch in enumerate(iter(lambda: list(islice(remaining, _DOCUMENTS_A_SOURCE)), []), 1):
            with workspace.db.transaction():
                for document, extraction in batch:
                    save_text(workspace.db, text_of(document), extraction, extractors.version(document.kind))
            yield Source(f"replay:{name}/{number}", name, [document for document, _ in batch])

    ingest(workspace, sources(), subject=name, collections=[name], jobs=1)


def main(source: Path, target: Path, copies: int = 10, first: int = 0, every: int = 1) -> None:
    """--every N takes one document in N. --first goes on from a run that made that many copies."""
    with Workspace.open(source, create=False) as original, Workspace.open(target) as workspace:
        for copy in range(first, copies):
            with metered(target) as cost:
                replay(workspace, stored(original, copy, every=every), f"copy-{copy}")
            print(f"copy {copy}: {cost}; {count_holdings(workspace.db)}", flush=True)


if __name__ == "__main__":
    typer.run(main)
