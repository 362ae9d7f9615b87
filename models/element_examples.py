"""Tagged Chinese sentences as training examples."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from extractors.reports.characters import Characters
from extractors.reports.elements import SCHEME, TRIGGER_TYPES
from extractors.reports.results import Element
from extractors.spans import Span
from models.batches import IGNORED, Example
from models.corpora.cec import TaggedSentence


def elements_of(sentence: TaggedSentence) -> list[Element]:
    events = list(dict.fromkeys(span.event for span in sentence.spans))
    return [Element(span.start, span.end, span.role, events.index(span.event), span.type) for span in sentence.spans]


def element_targets(elements: Sequence[Element], length: int) -> Example:
    """Targets for `length` tokens. Token 0 is `[CLS]`, so a character's token is its offset plus one."""
    types, opens = np.full((2, length), IGNORED, np.int64)
    for element in elements:
        if element.role == "trigger" and element.type in TRIGGER_TYPES:
            types[element.start + 1] = TRIGGER_TYPES.index(element.type)
    for previous, element in pairwise(elements):
        opens[element.start + 1] = element.action != previous.action
    tags = SCHEME.encode((Span(element.start + 1, element.end + 1, element.role) for element in elements), length)
    return {"tags": tags, "types": types, "opens": opens}


def element_example(sentence: TaggedSentence, characters: Characters) -> Example:
    ids = characters.encode(sentence.text)
    return {"ids": ids, **element_targets(elements_of(sentence), len(ids))}
