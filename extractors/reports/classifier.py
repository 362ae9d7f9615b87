"""Which hazard a report is about, and whether it tells of a real occurrence."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct, json
from numpy.typing import NDArray

from extractors.hazards import HAZARDS
from extractors.reports.characters import Characters
from extractors.reports.consequences import read_consequences
from extractors.reports.hazard_features import features
from extractors.reports.results import ReportSentence
from extractors.runtime import open_session
from extractors.version import WEIGHTS

NETWORK_FILE = "classifier.onnx"
BERT_SETTINGS_FILE = "classifier.json"

CLASSES = (*HAZARDS, None)
"""What the model's `hazard` scores stand for. Its `occurred` scores stand for no and yes."""
OUTPUTS = ("hazard", "occurred")

Encode = Callable[[Sequence[str]], dict[str, NDArray[Any]]]
"""From a report's sentences to a network's inputs."""


class Classification(Struct, frozen=True):
    hazard: str | None = None
    occurred: bool = False
    secondary_hazards: tuple[str, ...] = ()
    flood_types: tuple[str, ...] = ()
    evidence: dict[str, int] = {}
    """The sentence that best shows each of the hazards and flood types."""


class BertSettings(Struct, frozen=True):
    vocabulary: list[str]
    length: int
    """How many characters of a report's opening the network reads."""


class Classifier:
    """Runs the network in `folder`: a BERT if its settings lie beside it, otherwise the linear model."""

    def __init__(self, folder: Path | None = None) -> None:
        folder = folder or WEIGHTS / "classifier"
        self._session = open_session(folder / NETWORK_FILE)
        settings = folder / BERT_SETTINGS_FILE
        self._inputs: Encode = features
        if settings.exists():
            self._inputs = bert_encoder(json.decode(settings.read_bytes(), type=BertSettings))

    def classify(self, sentences: Sequence[ReportSentence]) -> Classification:
        texts = [sentence.text for sentence in sentences]
        if not any(texts):
            return Classification()
        inputs = {name: values[None] for name, values in self._inputs(texts).items()}
        hazard_scores, occurred_scores = self._session.run(OUTPUTS, inputs)
        hazard = CLASSES[hazard_scores.argmax()]
        if hazard is None:
            return Classification()
        occurred = bool(occurred_scores.argmax())
        return Classification(hazard, occurred, *read_consequences(texts, hazard, occurred=occurred))


def bert_encoder(settings: BertSettings) -> Encode:
    characters = Characters(settings.vocabulary)
    return lambda texts: {"ids": characters.encode(" ".join(texts)[: settings.length])}
