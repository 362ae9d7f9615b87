"""What a paper studies: its hazards, its study area and particular disasters."""

import re
from collections import defaultdict
from collections.abc import Sequence

from extractors.hazards import HAZARDS
from extractors.papers.results import Finding, PaperSentence, Study
from extractors.places.gazetteer import all_places


def read_study(sentences: Sequence[PaperSentence], year: int | None) -> Study:
    """Sentence 0 may be the title; `year` is the year of publication."""
    hazards = {hazard.name: id for id, hazard in HAZARDS.items()}
    places = {place.name_en: id for id, place in all_places().items() if place.level in ("country", "province")}
    return Study(hazards=_named(sentences, hazards), places=_named(sentences, places))


def _named(sentences: Sequence[PaperSentence], ids: dict[str, str]) -> tuple[Finding, ...]:
    evidence = defaultdict(list)
    for index, sentence in enumerate(sentences):
        for word in ids.keys() & set(re.findall(r"\w+", sentence.text)):
            evidence[ids[word]].append(index)
    return tuple(Finding(id, tuple(indexes)) for id, indexes in sorted(evidence.items()))
