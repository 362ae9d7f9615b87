"""How well found elements match tagged ones."""

from collections.abc import Hashable, Iterable, Sequence

from extractors.reports.elements import ROLES
from extractors.reports.results import Element
from models.scores import f1, f1_by_class, percent

Sentences = Sequence[Iterable[Element]]
Items = set[tuple[Hashable, ...]]


def score_elements(gold: Sentences, found: Sentences) -> dict[str, float]:
    """Exact-span F1, by role too; F1 by character; and, among spans found exactly, the right type and trigger."""
    spans = _spans(gold), _spans(found)
    both = spans[0] & spans[1]
    arguments = {span for span in both if span[-1] != "trigger"}
    return {
        "micro_f1": f1(*spans),
        **f1_by_class(*spans, ROLES),
        "character_f1": f1(_characters(gold), _characters(found)),
        "type_accuracy": percent(len(_types(gold) & _types(found)), len(both - arguments)),
        "grouping_accuracy": percent(len(_attached(gold, arguments) & _attached(found, arguments)), len(arguments)),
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
