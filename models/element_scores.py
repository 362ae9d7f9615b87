"""How well found elements match tagged ones."""

from collections.abc import Hashable, Iterable, Sequence

from extractors.reports.elements import ROLES
from extractors.reports.results import Element
from models.scores import Bootstrap, Figure, Items

Sentences = Sequence[Iterable[Element]]


def score_elements(gold: Sentences, found: Sentences, reports: Iterable[Hashable] = ()) -> dict[str, Figure]:
    """Exact-span F1, by role too; F1 by character; and, among spans found exactly, the right type and trigger.

    `reports` names each sentence's report. Without it, each sentence is resampled alone.
    """
    sample = Bootstrap(reports or range(len(gold)))
    spans = _spans(gold), _spans(found)
    both = spans[0] & spans[1]
    arguments = {span for span in both if span[-1] != "trigger"}
    return {
        "micro_f1": sample.f1(*spans),
        **sample.f1_by_class(*spans, ROLES),
        "character_f1": sample.f1(_characters(gold), _characters(found)),
        "type_accuracy": sample.share(_types(gold) & _types(found), both - arguments),
        "grouping_accuracy": sample.share(_attached(gold, arguments) & _attached(found, arguments), arguments),
    }


def _spans(sentences: Sentences) -> Items:
    return {(n, e.start, e.end, e.role) for n, elements in enumerate(sentences) for e in elements}


def _characters(sentences: Sentences) -> Items:
    return {(n, at, e.role) for n, elements in enumerate(sentences) for e in elements for at in range(e.start, e.end)}


def _types(sentences: Sentences) -> Items:
    return {
        (n, e.start, e.end, e.type) for n, elements in enumerate(sentences) for e in elements if e.role == "trigger"
    }


def _attached(sentences: Sentences, arguments: Items) -> Items:
    """Each of `arguments` with the place of its trigger."""
    return {
        (n, e.start, trigger.start, trigger.end)
        for n, elements in enumerate(sentences)
        for trigger in elements
        if trigger.role == "trigger"
        for e in elements
        if e.action == trigger.action and (n, e.start, e.end, e.role) in arguments
    }
