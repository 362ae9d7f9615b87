"""What a paper studies: its hazards, its study area and particular disasters."""

from collections.abc import Sequence

from extractors.papers.results import PaperSentence, Study
from extractors.papers.study.area import locate, study_area
from extractors.papers.study.event_mentions import event_mentions
from extractors.papers.study.events import studied_events
from extractors.papers.study.paper import Paper
from extractors.papers.study.topics import hazard_terms, topics


def read_study(sentences: Sequence[PaperSentence], year: int | None) -> Study:
    """Sentence 0 may be the title; `year` is the year of publication."""
    paper = Paper(sentences)
    terms = hazard_terms(paper)
    hazards, flood_types = topics(paper, terms)
    located = locate(paper)
    places = study_area(paper, located)
    mentions = event_mentions(paper, terms, [hazard.id for hazard in hazards], year) if hazards else ()
    events = studied_events(paper, mentions, located, [place.id for place in places])
    return Study(hazards=hazards, flood_types=flood_types, places=places, events=events)
