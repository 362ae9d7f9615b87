"""A document and its extraction as the JSON object that `kg extract` prints."""

from collections.abc import Iterable, Iterator
from typing import Any, get_args

from extractors.papers.results import PaperExtraction
from extractors.places.gazetteer import country_of
from extractors.reports.results import CountName, Occurrence, ReportExtraction
from kg.documents import Document, Failure, printable
from kg.ingest.sources import Source
from kg.ingest.stream import Piece, extract_each, read_sources
from kg.ingest.workers import Workers
from kg.readers import ReadOptions

Record = dict[str, Any]


def extract_records(
    offered: Iterable[Source | Failure], options: ReadOptions, workers: Workers
) -> Iterator[Record | Failure]:
    """One for every record of the input, in its order."""
    sources = (Source("", each.source, [each]) if isinstance(each, Failure) else each for each in offered)
    for (source, found), outcome in extract_each(read_sources(sources, options, workers), Piece.named_text, workers):
        if isinstance(found, Failure):
            yield found
        elif isinstance(outcome, Failure):
            yield outcome
        elif found and outcome:
            facts = _paper(found, outcome) if isinstance(outcome, PaperExtraction) else _report(found, outcome)
            yield {
                "ref": found.ref,
                "kind": found.kind,
                "title": found.title,
                "source": printable(source.name),
                **facts,
            }


def _fields(value: object, *names: str) -> Record:
    return {name: getattr(value, name) for name in names}


def _paper(document: Document, found: PaperExtraction) -> Record:
    study = found.study
    return {
        **_fields(document, "year", "doi", "url", "authors", "journal", "keywords", "type"),
        **_fields(document, "cited_by", "retracted", "text_level"),
        "hazards": [hazard.id for hazard in study.hazards],
        "flood_types": [flood.id for flood in study.flood_types],
        "countries": list(dict.fromkeys(country_of(place.id) for place in study.places)),
        "place_ids": [place.id for place in study.places],
        "events": [event for event in study.events if event.date],
        "undated_events": [event for event in study.events if not event.date],
        **_fields(found, "methods", "sentences"),
    }


def _report(document: Document, found: ReportExtraction) -> Record:
    return {
        **_fields(document, "date", "url", "outlet"),
        **_fields(found, "hazard", "secondary_hazards", "flood_types"),
        "event": found.event and _occurrence(found.event),
        "sentences": found.sentences,
    }


def _occurrence(event: Occurrence) -> Record:
    return {
        **_fields(event, "date", "country", "place"),
        **{name: event.counts[name].value if name in event.counts else None for name in get_args(CountName)},
        **_fields(event, "magnitude", "place_ids", "localities", "names", "counts", "evidence"),
    }
