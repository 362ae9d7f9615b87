"""Finds method and data spans in English sentences, and says whether each sentence uses or quotes them."""

from pathlib import Path
from typing import NamedTuple, get_args

import msgspec
import numpy as np
from tokenizers import Tokenizer

from extractors.decoding import SpanDecoder
from extractors.papers.lexicon import Lexicon
from extractors.papers.results import Label
from extractors.papers.tokens import SCHEME, Tokens, tokenize
from extractors.runtime import TokenNetwork
from extractors.spans import Span
from extractors.version import WEIGHTS

LABELS: tuple[Label, ...] = get_args(Label)

GATE_FILE = "gate.onnx"
NETWORK_FILE = "sentences.onnx"
TOKENIZER_FILE = "tokenizer.json"
SETTINGS_FILE = "sentences.json"


class SentenceSettings(msgspec.Struct):
    transitions: list[list[float]]
    gate_threshold: float


class Reading(NamedTuple):
    spans: list[Span]
    label: Label
    """The sentence's class, given that it has a span."""
    confidence: float


class SentenceTagger:
    def __init__(self, folder: Path | None, lexicon: Lexicon, *, threads: int = 1) -> None:
        folder = folder or WEIGHTS / "paper"
        settings = msgspec.json.decode((folder / SETTINGS_FILE).read_bytes(), type=SentenceSettings)
        self._lexicon = lexicon
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        self._gate = TokenNetwork(folder / GATE_FILE)
        self._gate_threshold = settings.gate_threshold
        self._network = TokenNetwork(folder / NETWORK_FILE, threads)
        self._decoder = SpanDecoder(SCHEME, np.array(settings.transitions))

    def tokenize(self, text: str, heading: str | None) -> Tokens:
        return tokenize(text, heading, self._tokenizer, self._lexicon)

    def may_have_span(self, tokens: Tokens) -> bool:
        """A cheap first pass, which spares the encoder most sentences of a paper."""
        return bool(tokens.offsets and self._gate.run(tokens.inputs)["inside"].max() > self._gate_threshold)

    def read(self, tokens: Tokens) -> Reading:
        scores = self._network.run(tokens.inputs)
        spans: list[Span] = []
        for span in map(tokens.to_characters, self._decoder.decode(scores["emissions"])):
            if not spans or spans[-1].end <= span.start:
                spans.append(span)
        votes = scores["labels"].mean(0)
        return Reading(spans, LABELS[votes.argmax()], round(float(1 / np.exp(votes - votes.max()).sum()), 3))
