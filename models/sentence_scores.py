"""How well found spans and classes match labelled ones."""

from collections.abc import Hashable, Iterable, Sequence

from extractors.papers.results import Label
from extractors.papers.tagger import LABELS
from extractors.spans import Span
from models.scores import f1, f1_by_class, percent

Sentences = Sequence[tuple[Label, Iterable[Span]]]


def score_sentences(gold: Sentences, found: Sentences) -> dict[str, float]:
    labels = _labels(gold), _labels(found)
    by_class = f1_by_class(*labels, LABELS)
    return {
        "macro_f1": round(sum(by_class.values()) / len(by_class), 1),
        **by_class,
        "accuracy": percent(len(labels[0] & labels[1]), len(gold)),
        "span_f1": f1(_spans(gold), _spans(found)),
    }


def _labels(sentences: Sentences) -> set[tuple[Hashable, ...]]:
    return {(n, label) for n, (label, _) in enumerate(sentences)}


def _spans(sentences: Sentences) -> set[Hashable]:
    return {(n, span) for n, (_, spans) in enumerate(sentences) for span in spans}
