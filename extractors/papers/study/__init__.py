"""What a paper studies: its hazards, its study area and particular disasters."""

from collections.abc import Sequence

from extractors.papers.results import Finding, PaperSentence, Study
from extractors.papers.study.area import locate, study_area
from extractors.papers.study.event_mentions import event_mentions
from extractors.papers.study.events import studied_events
from extractors.papers.study.flood_types import flood_types
from extractors.papers.study.paper import MOST_EVIDENCE, Paper
from extractors.papers.study.topics import FLOOD, hazard_terms, studied_hazards


def read_study(sentences: Sequence[PaperSentence], year: int | None) -> Study:
    """Sentence 0 may be the title; `year` is the year of publication."""
    paper = Paper(sentences)
    terms = hazard_terms(paper)
    hazards = studied_hazards(paper, terms)
    located = locate(paper)
    places = study_area(paper, located)
    mentions = list(event_mentions(paper, terms, [hazard.id for hazard in hazards], year)) if hazards else []
    events = studied_events(paper, mentions, located, [place.id for place in places])
    # A paper may call the storm that it studies by its name alone.
    known = {hazard.id for hazard in hazards}
    implied = {event.hazard: event.evidence for event in events if len(event.evidence) >= MOST_EVIDENCE}
    hazards += tuple(Finding(id, evidence) for id, evidence in implied.items() if id not in known)
    kinds = flood_types(paper, terms) if FLOOD in known else ()
    return Study(hazards=hazards, flood_types=kinds, places=places, events=events)
