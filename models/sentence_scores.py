"""How well found classes and spans match labelled ones."""

from collections.abc import Iterable, Sequence

from extractors.papers.results import Label
from extractors.papers.tagger import LABELS
from extractors.spans import Span
from models.corpora.sentences import Passage
from models.scores import Bootstrap, Figure


def score_sentences(
    passages: Sequence[Passage], labels: Iterable[Label], spans: Iterable[Iterable[Span]] | None = None
) -> dict[str, Figure]:
    """`labels` and `spans` are what was found in each sentence. Some models find no spans."""
    sentences = [sentence for passage in passages for sentence in passage.sentences]
    papers = Bootstrap(passage.document for passage in passages for _ in passage.sentences)
    gold, found = set(enumerate(sentence.label for sentence in sentences)), set(enumerate(labels))
    figures = {
        "macro_f1": papers.mean_f1(gold, found),
        **papers.f1_by_class(gold, found, LABELS),
        "accuracy": papers.share(gold & found, gold),
    }
    if spans is not None:
        figures["span_f1"] = papers.f1(
            {(n, span.start, span.end, span.role) for n, sentence in enumerate(sentences) for span in sentence.spans},
            {(n, *span) for n, each in enumerate(spans) for span in each},
        )
    return figures | {"weighted_f1": papers.mean_f1(gold, found, weighted=True)}
