"""Chooses among the answers that a report offers to one question: which day, which place, how many dead.

A clue is one mention in the text, and it stands in some relation to each option: it names that place, a part of it, or
another. A linear model reads a clue's words and guesses its relation to the right answer. A small network then scores
each option by the cues and guesses of the clues in each relation to it.
"""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from itertools import repeat
from pathlib import Path
from typing import Generic, NamedTuple, Self, TypeVar

import numpy as np
from msgspec import Struct, msgpack
from numpy.typing import NDArray

SAME = 0
"""The relation of a clue that names the option itself. Each question numbers its other relations."""
RELATIONS = 6
MAX_CLUES = 100
"""Later mentions are not weighed, since the work grows with the square of their number."""

_EACH_RELATION = np.arange(RELATIONS)[:, None]

Answer = TypeVar("Answer", bound=Hashable)
Floats = NDArray[np.float32]


class Clue(NamedTuple):
    cues: Collection[str]
    """What the rules saw, from a small set of names."""
    bags: Mapping[str, Collection[str]]
    """Its words, by where they stand. The linear model weighs a word anew in each bag, so the cues are put in a bag
    named after the hazard's family to let them mean something else in a flood."""

    def all_bags(self) -> Iterable[tuple[str, Collection[str]]]:
        return (("cues", self.cues), ("bias", ("",)), *self.bags.items())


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


class Names(Struct, frozen=True):
    """The number of each name that training saw. Others get 0, which stands for nothing."""

    words: dict[str, dict[str, int]]
    """By bag."""
    cues: dict[str, int]
    traits: dict[str, int]

    def word_numbers(self, clues: Iterable[Clue]) -> tuple[list[int], list[int]]:
        """Those of all the clues in a row, and where each clue's begin."""
        numbers: list[int] = []
        starts = []
        for clue in clues:
            starts.append(len(numbers))
            for bag, words in clue.all_bags():
                if known := self.words.get(bag):
                    numbers += map(known.get, words, repeat(0))
        return numbers, starts

    def encode(self, question: Question[Answer], guesses: Floats) -> Inputs:
        width = len(self.cues) + 1
        cues = np.zeros((len(guesses), width), np.float32)
        cues.put([n * width + self.cues.get(cue, 0) for n, clue in enumerate(question.clues) for cue in clue.cues], 1)
        rows = []
        for option in question.options:
            rows.append(row := [0.0] * (len(self.traits) + 1))
            for name, value in (*question.traits.items(), *option.traits.items()):
                row[self.traits.get(name, 0)] = value
        traits = np.array(rows, np.float32)[:, 1:]
        return Inputs(
            # The logarithm tells the unlikely from the impossible.
            np.concatenate([cues[:, 1:], 2 * guesses, np.log(guesses + 0.01) / 3 + 0.5], axis=1),
            np.copysign(np.log1p(np.abs(traits)), traits),
            np.array([option.relations for option in question.options], np.intp),
        )


class Networks(NamedTuple):
    """Several networks of one shape, whose scores are added. Every array begins with their axis."""

    clue_weights: Floats
    clue_biases: Floats
    option_weights: Floats
    option_biases: Floats
    score_weights: Floats

    def score(self, inputs: Inputs) -> Floats:
        """Each relation's clues are pooled: half of the units by their peak, and half by their sum."""
        members, half = len(self.clue_weights), self.clue_weights.shape[2] // 2
        options, clues = inputs.relations.shape
        units = np.maximum(inputs.clues @ self.clue_weights + self.clue_biases, 0)  # [member, clue, unit]
        related = (inputs.relations[:, None] == _EACH_RELATION).reshape(options * RELATIONS, clues).astype(np.float32)
        peaks = (related.T[:, None, :, None] * units.swapaxes(0, 1)[:, :, None, :half]).max(axis=0, initial=0)
        sums = np.log1p(related @ units[..., half:])  # [member, option and relation, unit]
        blocks = (peaks, sums, inputs.traits[None].repeat(members, axis=0))
        pooled = np.concatenate([block.reshape(members, options, -1) for block in blocks], axis=2)
        hidden = np.maximum(pooled @ self.option_weights + self.option_biases, 0)
        scores: Floats = (hidden @ self.score_weights).sum(axis=(0, 2))
        return scores


class Ranker(NamedTuple):
    names: Names
    word_weights: Floats
    """[word, relation]"""
    networks: Networks

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as stored:
            word_weights, *networks = (stored[key].astype(np.float32) for key in ("word_weights", *Networks._fields))
            return cls(msgpack.decode(stored["names"].tobytes(), type=Names), word_weights, Networks(*networks))

    def save(self, path: Path) -> None:
        weights = {"word_weights": self.word_weights, **self.networks._asdict()}
        halved = {key: each.astype(np.float16) for key, each in weights.items()}
        np.savez_compressed(
            path, allow_pickle=False, names=np.frombuffer(msgpack.encode(self.names), np.uint8), **halved
        )

    def choose(self, question: Question[Answer]) -> Choice[Answer]:
        numbers, starts = self.names.word_numbers(question.clues)
        guesses = softmax(np.add.reduceat(self.word_weights.take(numbers, axis=0), starts))
        if len(question.options) == 1:
            return Choice(question.options[0], guesses)
        scores = self.networks.score(self.names.encode(question, guesses))
        return Choice(question.options[int(scores.argmax())], guesses)


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=1, keepdims=True)
    return shares
