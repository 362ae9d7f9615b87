"""A Chinese report in, its hazard, Actions and occurrence out."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from extractors.reports.classifier import Classifier
from extractors.reports.facts import load_rankers, read_occurrence
from extractors.reports.results import ReportExtraction, ReportSentence
from extractors.reports.sentences import split_sentences
from extractors.reports.tagger import Tagger
from extractors.sections import TITLE, Section


class ReportExtractor:
    def __init__(
        self, *, tagger: Path | None = None, classifier: Path | None = None, facts: Path | None = None
    ) -> None:
        self._tagger = Tagger(tagger)
        self._classifier = Classifier(classifier)
        self._rankers = load_rankers(facts)

    def extract(self, title: str | None, sections: Sequence[Section], published: str | None) -> ReportExtraction:
        plain = [ReportSentence(title, TITLE)] if title else []
        plain += [ReportSentence(text, part.heading) for part in sections for text in split_sentences(part.text)]
        elements = self._tagger.tag(sentence.text for sentence in plain)
        sentences = tuple(replace(sentence, spans=spans) for sentence, spans in zip(plain, elements, strict=True))
        found = self._classifier.classify(sentences)
        event = None
        if found.hazard and found.occurred:
            event = read_occurrence(sentences, found.hazard, published, rankers=self._rankers)
        return ReportExtraction(
            hazard=found.hazard,
            secondary_hazards=found.secondary_hazards,
            flood_types=found.flood_types,
            hazard_evidence=found.evidence,
            event=event,
            sentences=sentences,
        )
