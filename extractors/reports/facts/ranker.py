"""Chooses among the answers that a report offers to one question: which day, which place, how many dead.

A clue is one mention in the text, and it stands in some relation to each option: it names that place, a part of it, or
another. A linear model reads a clue's words and guesses its relation to the right answer. A small network then scores each
option by the cues and guesses of the clues in each relation to it.
"""

from collections.abc import Collection, Hashable, Mapping, Sequence
from pathlib import Path
from typing import Generic, NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

SAME = 0
"""The relation of a clue that names the option itself. Each question numbers its other relations."""
RELATIONS = 6
MAX_CLUES = 100
"""Later mentions are not weighed, since the work grows with the square of their number."""

_BIAS = -1

Answer = TypeVar("Answer", bound=Hashable)
Floats = NDArray[np.float32]


class Clue(NamedTuple):
    cues: Collection[str]
    """What the rules saw, from a small set of names."""
    words: Sequence[str]


class Option(NamedTuple, Generic[Answer]):
    answer: Answer | None
    relations: Sequence[int]
    """Of each clue to it."""
    traits: Mapping[str, float]


class Question(NamedTuple, Generic[Answer]):
    clues: Sequence[Clue]
    options: Sequence[Option[Answer]]
    """The first has the answer None."""
    traits: Mapping[str, float]
    """Those that all options share."""


class Choice(NamedTuple, Generic[Answer]):
    option: Option[Answer]
    guesses: Floats
    """[clue, relation]: how likely the clue is to stand in that relation to the right answer."""

    def clues(self, *relations: int) -> list[int]:
        """The numbers of the clues in these relations to the chosen option, the most convincing first."""
        found = [n for n, relation in enumerate(self.option.relations) if relation in relations]
        return sorted(found, key=lambda n: -self.guesses[n, self.option.relations[n]])


class Inputs(NamedTuple):
    clues: Floats
    """[clue, cue or guess]"""
    traits: Floats
    """[option, trait]"""
    relations: NDArray[np.intp]
    """[option, clue]"""


class Encoder:
    """Turns a question into a network's inputs. Names that training never saw count for nothing."""

    def __init__(self, cues: Sequence[str], traits: Sequence[str]) -> None:
        self._cues = {name: n for n, name in enumerate(cues)}
        self._traits = {name: n for n, name in enumerate(traits)}

    def encode(self, question: Question[Answer], guesses: Floats) -> Inputs:
        cues = np.zeros((len(question.clues), len(self._cues)), np.float32)
        for row, clue in zip(cues, question.clues, strict=True):
            row.put([self._cues[cue] for cue in clue.cues if cue in self._cues], 1)
        traits = np.zeros((len(question.options), len(self._traits)), np.float32)
        self._fill(traits, question.traits)
        for row, option in zip(traits, question.options, strict=True):
            self._fill(row, option.traits)
        return Inputs(
            # The logarithm tells the unlikely from the impossible.
            np.hstack([cues, 2 * guesses, np.log(guesses + 0.01) / 3 + 0.5]),
            np.sign(traits) * np.log1p(np.abs(traits)),
            np.array([option.relations for option in question.options], np.intp),
        )

    def _fill(self, rows: Floats, traits: Mapping[str, float]) -> None:
        for name, value in traits.items():
            if name in self._traits:
                rows[..., self._traits[name]] = value


class Networks(NamedTuple):
    """Several networks of one shape, whose scores are added. Every array begins with their axis."""

    clue_weights: Floats
    clue_biases: Floats
    option_weights: Floats
    option_biases: Floats
    score_weights: Floats

    def score(self, inputs: Inputs) -> Floats:
        """Each relation's clues are pooled: half of the units by their peak, and half by their sum."""
        members, options = len(self.clue_weights), len(inputs.traits)
        units = np.maximum(inputs.clues @ self.clue_weights + self.clue_biases, 0)  # [member, clue, unit]
        for_peak, for_sum = np.split(units, 2, axis=2)
        related = (inputs.relations[:, None] == np.arange(RELATIONS)[:, None]).reshape(options * RELATIONS, -1)
        peaks = (related.T[:, None, :, None] * for_peak.swapaxes(0, 1)[:, :, None]).max(axis=0, initial=0)
        sums = np.log1p(related.astype(np.float32) @ for_sum)  # [member, option and relation, unit]
        traits = np.broadcast_to(inputs.traits, (members, *inputs.traits.shape))
        pooled = np.concatenate([*(each.reshape(members, options, -1) for each in (peaks, sums)), traits], axis=2)
        hidden = np.maximum(pooled @ self.option_weights + self.option_biases, 0)
        scores: Floats = (hidden @ self.score_weights).sum(axis=(0, 2))
        return scores


class Names(NamedTuple):
    words: Sequence[str]
    cues: Sequence[str]
    traits: Sequence[str]


class Ranker:
    def __init__(self, names: Names, word_weights: Floats, networks: Networks) -> None:
        """`word_weights` is [word, relation], with the bias in a last row."""
        self._names = names
        self._rows = {word: n for n, word in enumerate(names.words)}
        self._word_weights = word_weights
        self._encoder = Encoder(names.cues, names.traits)
        self._networks = networks

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as stored:
            names = Names(*(stored[key].tobytes().decode().split("\0") for key in Names._fields))
            word_weights, *networks = (stored[key].astype(np.float32) for key in ("word_weights", *Networks._fields))
        return cls(names, word_weights, Networks(*networks))

    def save(self, path: Path) -> None:
        names = {key: np.frombuffer("\0".join(each).encode(), np.uint8) for key, each in self._names._asdict().items()}
        weights = {"word_weights": self._word_weights, **self._networks._asdict()}
        halved = {key: each.astype(np.float16) for key, each in weights.items()}
        np.savez_compressed(path, allow_pickle=False, **names, **halved)

    def choose(self, question: Question[Answer]) -> Choice[Answer]:
        guesses = self._guess(question.clues)
        if len(question.options) == 1:
            return Choice(question.options[0], guesses)
        scores = self._networks.score(self._encoder.encode(question, guesses))
        return Choice(question.options[int(scores.argmax())], guesses)

    def _guess(self, clues: Sequence[Clue]) -> Floats:
        logits = np.empty((len(clues), RELATIONS), np.float32)
        for row, clue in zip(logits, clues, strict=True):
            known = {self._rows.get(word, _BIAS) for word in (*clue.words, *clue.cues)} | {_BIAS}
            row[:] = self._word_weights.take(list(known), axis=0).sum(axis=0)
        return softmax(logits)


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=1, keepdims=True)
    return shares
