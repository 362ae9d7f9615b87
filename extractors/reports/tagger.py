"""Finds triggers and their elements in Chinese sentences."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec
import numpy as np

from extractors.decoding import Scores, SpanDecoder
from extractors.reports.actions import group_actions
from extractors.reports.characters import Characters
from extractors.reports.chunks import chunk_boundaries, separate
from extractors.reports.elements import SCHEME
from extractors.reports.granularity import DEFAULT_GRANULARITY, Granularity
from extractors.reports.parsers import Parser
from extractors.reports.results import Element
from extractors.runtime import TokenNetwork
from extractors.version import WEIGHTS

NETWORK_FILE = "tagger.onnx"
SETTINGS_FILE = "tagger.json"


class TaggerSettings(msgspec.Struct):
    vocabulary: list[str]
    transitions: list[list[float]]
    parser: str | None = None
    """The dependency parser whose chunks the network was trained on, if any."""
    granularity: Granularity | msgspec.UnsetType = msgspec.UNSET
    """How finely that parser's trees are cut for tagging."""


class Tagger:
    def __init__(self, folder: Path | None = None, *, threads: int = 1) -> None:
        folder = folder or WEIGHTS / "tagger"
        self.settings = msgspec.json.decode((folder / SETTINGS_FILE).read_bytes(), type=TaggerSettings)
        self._network = TokenNetwork(folder / NETWORK_FILE, threads)
        self._characters = Characters(self.settings.vocabulary)
        self._decoder = SpanDecoder(SCHEME, np.array(self.settings.transitions))
        self._parser = Parser(self.settings.parser) if self.settings.parser else None

    def tag(self, sentences: Iterable[str]) -> Iterator[tuple[Element, ...]]:
        """The elements of each sentence of one report, with Actions numbered throughout."""
        actions = 0
        for sentence in sentences:
            elements = self.decode(self.score(sentence), first_action=actions)
            actions += sum(element.role == "trigger" for element in elements)
            yield elements

    def score(self, sentence: str) -> dict[str, Scores]:
        """The network's outputs: a row for each character, between two marker rows."""
        if not self._parser:
            return dict(self._network.run({"ids": self._characters.encode(sentence)}))
        granularity = self.settings.granularity or DEFAULT_GRANULARITY
        boundaries = chunk_boundaries(sentence, self._parser.parse(sentence), granularity)
        ids, rows = separate(sentence, boundaries, self._characters)
        return {name: values[rows] for name, values in self._network.run({"ids": ids}).items()}

    def decode(self, scores: dict[str, Scores], *, first_action: int = 0) -> tuple[Element, ...]:
        return group_actions(self._decoder.decode(scores["emissions"]), scores, first_action=first_action)
