"""Finds method and data spans in English sentences, and says whether each sentence uses or quotes them."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, get_args

import msgspec
import numpy as np
from tokenizers import Tokenizer

from extractors.decoding import SpanDecoder
from extractors.papers.lexicon import Lexicon
from extractors.papers.results import Label
from extractors.papers.tokens import SCHEME, tokenize
from extractors.runtime import TokenNetwork
from extractors.spans import Span
from extractors.version import WEIGHTS

LABELS: tuple[Label, ...] = get_args(Label)

GATE_FILE = "gate.onnx"
NETWORK_FILE = "sentences.onnx"
TOKENIZER_FILE = "tokenizer.json"
SETTINGS_FILE = "sentences.json"

_LEAST_PROBABILITY = 0.5
"""Of a span. The network finds a few too many, so this measures better than the decoder's default."""


class SentenceSettings(msgspec.Struct):
    transitions: list[list[float]]
    gate_threshold: float


class Reading(NamedTuple):
    spans: Sequence[Span] = ()
    label: Label = "other"
    confidence: float | None = None


class SentenceTagger:
    def __init__(self, folder: Path | None, lexicon: Lexicon) -> None:
        folder = folder or WEIGHTS / "paper"
        settings = msgspec.json.decode((folder / SETTINGS_FILE).read_bytes(), type=SentenceSettings)
        self._lexicon = lexicon
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        self._gate = TokenNetwork(folder / GATE_FILE)
        self._gate_threshold = settings.gate_threshold
        self._network = TokenNetwork(folder / NETWORK_FILE)
        self._decoder = SpanDecoder(SCHEME, np.array(settings.transitions), least_probability=_LEAST_PROBABILITY)

    def read(self, text: str, heading: str | None) -> Reading:
        tokens = tokenize(text, heading, self._tokenizer, self._lexicon)
        # The gate is a cheap first pass, which spares the encoder most sentences of a paper.
        if not tokens.offsets or self._gate.run(tokens.inputs)["inside"].max() <= self._gate_threshold:
            return Reading()
        scores = self._network.run(tokens.inputs)
        spans: list[Span] = []
        for span in map(tokens.to_characters, self._decoder.decode(scores["emissions"])):
            if not spans or spans[-1].end <= span.start:
                spans.append(span)
        if not spans:
            return Reading()
        votes = scores["labels"].mean(0)
        return Reading(spans, LABELS[votes.argmax()], round(float(1 / np.exp(votes - votes.max()).sum()), 3))
