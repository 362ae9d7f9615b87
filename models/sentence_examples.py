"""Sentences of papers as training examples."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from tokenizers import Tokenizer

from extractors.decoding import SpanDecoder
from extractors.papers.lexicon import Lexicon
from extractors.papers.sentences import split_sentences
from extractors.papers.tagger import LABELS
from extractors.papers.tokens import HINT_SIZES, SCHEME, tag_pieces, tokenize
from extractors.runtime import WINDOW_TOKENS
from extractors.sections import Section
from extractors.spans import Span
from models.batches import Example
from models.corpora.sentences import Passage
from models.networks.sentence_tagger import SentenceNetwork
from models.training import predict

_SENTENCES_AT_ONCE = 2000


def inputs_of(example: Example) -> Example:
    return {name: example[name] for name in ("ids", *HINT_SIZES)}


def labelled_examples(passages: Iterable[Passage], tokenizer: Tokenizer, lexicon: Lexicon) -> Iterator[Example]:
    for passage in passages:
        for sentence in passage.sentences:
            tokens = tokenize(sentence.text, passage.section, tokenizer, lexicon)
            tags = tag_pieces((Span(span.start, span.end, span.role) for span in sentence.spans), tokens.offsets)
            label = np.array([bool(sentence.spans) and name == sentence.label for name in LABELS], np.float32)
            if 0 < len(tokens.offsets) <= WINDOW_TOKENS:
                yield {**tokens.inputs, "tags": tags, "label": label}


def unlabelled_examples(sections: Iterable[Section], tokenizer: Tokenizer, lexicon: Lexicon) -> Iterator[Example]:
    for section in sections:
        for text in split_sentences(section.text):
            tokens = tokenize(text, section.heading, tokenizer, lexicon)
            if 0 < len(tokens.offsets) <= WINDOW_TOKENS:
                yield dict(tokens.inputs)


def taught_examples(teacher: SentenceNetwork, examples: Sequence[Example]) -> Iterator[Example]:
    """Each example with the teacher's scores and states, and with its tags and label where the example has none."""
    decoder = SpanDecoder(SCHEME, np.array(teacher.chain.transitions.tolist()))
    for start in range(0, len(examples), _SENTENCES_AT_ONCE):
        part = examples[start : start + _SENTENCES_AT_ONCE]
        for example, padded in zip(part, predict(teacher, list(map(inputs_of, part))), strict=True):
            scores = {name: rows[: len(example["ids"])] for name, rows in padded.items()}
            spans = decoder.decode(scores["emissions"])
            votes = np.exp(scores["labels"].mean(0))
            yield {
                "tags": np.pad(SCHEME.encode(spans, len(example["ids"]) - 2), 1),
                "label": votes / votes.sum() * bool(spans),
                "emissions": scores["emissions"].astype(np.float16),
                "states": scores["states"].astype(np.float16),
                **example,
            }
