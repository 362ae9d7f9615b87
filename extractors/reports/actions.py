"""Groups a sentence's elements under their triggers."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from extractors.decoding import Scores
from extractors.reports.elements import TRIGGER_TYPES
from extractors.reports.results import Element
from extractors.spans import Span


def group_actions(spans: Sequence[Span], scores: Mapping[str, Scores], *, first_action: int = 0) -> tuple[Element, ...]:
    """`scores` are the tagger's outputs for the sentence.

    An Action is an unbroken stretch with one trigger, so between two triggers exactly one span
    opens the next. In a sentence without a trigger, elements belong to no Action.
    """
    types, opens = scores["types"][1:], scores["opens"][1:]
    triggers = [index for index, span in enumerate(spans) if span.role == "trigger"]
    opening = [opens[span.start, 1] - opens[span.start, 0] for span in spans]
    openers = {max(range(left + 1, right + 1), key=opening.__getitem__) for left, right in pairwise(triggers)}
    elements = []
    action = first_action
    for index, (start, end, role) in enumerate(spans):
        action += index in openers
        kind = TRIGGER_TYPES[types[start].argmax()] if role == "trigger" else None
        elements.append(Element(start, end, role, action if triggers else None, kind))
    return tuple(elements)
