"""Tagged Chinese sentences as training examples."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from extractors.reports.characters import Characters
from extractors.reports.elements import SCHEME, TRIGGER_TYPES
from extractors.reports.results import Element
from extractors.spans import Span
from models.batches import IGNORED, Example
from models.corpora.cec import TaggedSentence, TaggedSpan

_SWAPPED_SHARE = 0.4


def elements_of(sentence: TaggedSentence) -> list[Element]:
    events = dict.fromkeys(span.event for span in sentence.spans)
    actions: dict[str | None, int] = {event: number for number, event in enumerate(events) if event is not None}
    return [Element(span.start, span.end, span.role, actions.get(span.event), span.type) for span in sentence.spans]


def element_targets(elements: Sequence[Element], length: int) -> Example:
    """Targets for `length` tokens. Token 0 is `[CLS]`, so a character's token is its offset plus one."""
    types, opens = np.full((2, length), IGNORED, np.int64)
    for element in elements:
        if element.role == "trigger" and element.type in TRIGGER_TYPES:
            types[element.start + 1] = TRIGGER_TYPES.index(element.type)
    for previous, element in pairwise(elements):
        if element.action is not None:
            opens[element.start + 1] = element.action != previous.action
    tags = SCHEME.encode((Span(element.start + 1, element.end + 1, element.role) for element in elements), length)
    return {"tags": tags, "types": types, "opens": opens}


def element_example(sentence: TaggedSentence, characters: Characters) -> Example:
    ids = characters.encode(sentence.text)
    return {"ids": ids, **element_targets(elements_of(sentence), len(ids))}


def with_swapped_spans(sentences: Sequence[TaggedSentence], rng: np.random.Generator) -> Iterator[TaggedSentence]:
    """Each sentence again, with some elements replaced by others of their role (Dai and Adel, 2020)."""
    spellings = defaultdict(list)
    for sentence in sentences:
        for span in sentence.spans:
            spellings[span.role].append(sentence.text[span.start : span.end])
    for sentence in sentences:
        text, cursor, spans = "", 0, []
        for span in sentence.spans:
            text += sentence.text[cursor : span.start]
            spelling, cursor = sentence.text[span.start : span.end], span.end
            if span.role != "trigger" and rng.random() < _SWAPPED_SHARE:
                spelling = spellings[span.role][rng.integers(len(spellings[span.role]))]
            spans.append(TaggedSpan(len(text), len(text) + len(spelling), span.role, span.event, span.type))
            text += spelling
        yield TaggedSentence(text + sentence.text[cursor:], spans)
