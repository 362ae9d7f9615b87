"""An English paper in; its methods, how it treats each, and what it studies out."""

from collections.abc import Sequence
from pathlib import Path

from extractors.papers.generic import without_generic
from extractors.papers.lexicon import Lexicon
from extractors.papers.linking import link
from extractors.papers.relations import relations
from extractors.papers.results import Mention, Method, PaperExtraction, PaperSentence
from extractors.papers.sentences import split_sentences
from extractors.papers.study import read_study
from extractors.papers.tagger import SentenceTagger
from extractors.sections import TITLE, Section


class PaperExtractor:
    def __init__(self, *, model: Path | None = None, lexicons: Sequence[Path] = ()) -> None:
        self._lexicon = Lexicon.load(lexicons)
        self._tagger = SentenceTagger(model, self._lexicon)

    def extract(self, title: str | None, sections: Sequence[Section], year: int | None) -> PaperExtraction:
        pieces = [Section(TITLE, title)] if title else []
        pieces += [Section(part.heading, text) for part in sections for text in split_sentences(part.text)]
        sentences, methods = self.read_sentences(pieces)
        return PaperExtraction(sentences=sentences, methods=methods, study=read_study(sentences, year))

    def read_sentences(self, pieces: Sequence[Section]) -> tuple[tuple[PaperSentence, ...], tuple[Method, ...]]:
        """Each piece is one sentence of the same paper, under its heading."""
        texts = [piece.text for piece in pieces]
        readings = [self._tagger.read(piece.text, piece.heading) for piece in pieces]
        ids, methods = link(texts, [reading.spans for reading in readings], self._lexicon)
        sentences = []
        for piece, (spans, label, confidence), span_ids in zip(pieces, readings, ids, strict=True):
            linked = zip(spans, span_ids, relations(piece.text, spans, label), strict=True)
            mentions = tuple(
                Mention(span.start, span.end, "data" if span.role == "data" else "method", method, relation)
                for span, method, relation in linked
            )
            sentences.append(PaperSentence(piece.text, piece.heading, label, confidence, mentions))
        return without_generic(sentences, methods, self._lexicon.methods)
