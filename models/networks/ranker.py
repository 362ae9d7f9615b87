"""Fits the rankers of `extractors.reports.facts`: the linear model on clues, then the networks on options."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array
from torch import Tensor, nn
from torch.nn import functional

from extractors.reports.facts.ranker import (
    RELATIONS,
    Floats,
    Inputs,
    Names,
    Networks,
    Question,
    Ranker,
    softmax,
)

MIN_GROUPS = 3
"""A word is learnt if the examples of this many groups have it."""
PENALTY, STEPS, FOLDS = 5.0, 30, 5
MEMBERS, UNITS = 3, 32
EPOCHS, BATCH_SIZE, LEARNING_RATE, WEIGHT_DECAY = 12, 96, 0.01, 0.7
CLUE_DROPOUT, OPTION_DROPOUT = 0.2, 0.15

Name = TypeVar("Name", str, tuple[str, str])


class Example(NamedTuple):
    question: Question[Any]
    right: int
    """The number of the right option."""
    group: str
    """Examples of one group may tell of one occurrence."""


def fit_ranker(examples: Sequence[Example], *, epochs: int = EPOCHS, seed: int) -> Ranker:
    """Every example must offer a choice."""
    names = _names(examples)
    word_weights, guesses = _fit_clues(examples, names)
    inputs = [names.encode(example.question, each) for example, each in zip(examples, guesses, strict=True)]
    torch.manual_seed(seed)
    members = [_fit_network(inputs, [example.right for example in examples], epochs) for _ in range(MEMBERS)]
    return Ranker(names, word_weights, Networks(*map(np.stack, zip(*members, strict=True))))


def _names(examples: Sequence[Example]) -> Names:
    by_group = defaultdict[str, set[tuple[str, str]]](set)
    cues: set[str] = set()
    traits: set[str] = set()
    for question, _, group in examples:
        traits.update(question.traits, *(option.traits for option in question.options))
        for clue in question.clues:
            cues.update(clue.cues)
            by_group[group].update((bag, word) for bag, words in clue.all_bags() for word in words)
    seen = Counter(word for words in by_group.values() for word in words)
    by_bag = defaultdict[str, dict[str, int]](dict)
    for (bag, word), n in _numbered(word for word, groups in seen.items() if groups >= MIN_GROUPS).items():
        by_bag[bag][word] = n
    return Names(dict(by_bag), _numbered(cues), _numbered(traits))


def _numbered(names: Iterable[Name]) -> dict[Name, int]:
    return {name: n for n, name in enumerate(sorted(names), 1)}


def _fit_clues(examples: Sequence[Example], names: Names) -> tuple[Floats, list[Floats]]:
    """The linear model, and each example's guesses by a model that never saw its group.

    The networks must learn how far to trust guesses on new reports, not on those that the words were fitted to.
    """
    numbers, starts = names.word_numbers(clue for example in examples for clue in example.question.clues)
    known = np.minimum(numbers, 1).astype(np.float32)
    matrix = csr_array((known, numbers, [*starts, len(numbers)]))
    matrix.eliminate_zeros()
    relations = np.array([r for example in examples for r in example.question.options[example.right].relations])
    sizes = np.array([len(example.question.clues) for example in examples])
    # A long report's many clues are far from independent.
    shares = 1 / np.sqrt(np.repeat(sizes, sizes), dtype=np.float32)
    folds = np.repeat([zlib.crc32(example.group.encode()) % FOLDS for example in examples], sizes)
    guesses = np.empty((len(starts), RELATIONS), np.float32)
    models = []
    for fold in range(FOLDS):
        kept = folds != fold
        models.append(_fit_linear(matrix[kept], relations[kept], shares[kept]))
        guesses[~kept] = softmax(matrix[~kept] @ models[-1])
    return np.mean(models, axis=0), np.split(guesses, np.cumsum(sizes)[:-1])


def _fit_linear(matrix: csr_array, relations: NDArray[np.int64], shares: Floats) -> Floats:
    """Multinomial logistic regression, with a column for every relation whether or not it occurs."""
    wanted = np.eye(RELATIONS, dtype=np.float32)[relations]
    # Rare and common words converge alike on this scale.
    scale = 1 / np.sqrt(PENALTY + 0.1 * (shares @ matrix))[:, None]

    def loss(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        weights = flat.reshape(-1, RELATIONS) * scale
        guesses = softmax(matrix @ weights.astype(np.float32))
        misfit = -shares @ np.log((guesses * wanted).sum(axis=1) + 1e-12)
        gradient = matrix.T @ ((guesses - wanted) * shares[:, None]) + PENALTY * weights
        return misfit + PENALTY / 2 * (weights**2).sum(), (gradient * scale).ravel()

    start = np.zeros(matrix.shape[1] * RELATIONS)
    found = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": STEPS, "maxcor": 4})
    weights: Floats = (found.x.reshape(-1, RELATIONS) * scale).astype(np.float32)
    return weights


class _Batch(NamedTuple):
    clues: Tensor
    traits: Tensor
    pooled: Tensor
    """The clues in each relation to each option, one bag after another."""
    bag_starts: Tensor
    seats: Tensor
    """[question, option]: true where the question has such an option."""
    right: Tensor


def _batch(questions: Sequence[Inputs], right: Sequence[int]) -> _Batch:
    pooled, bags = [], []
    first_clue = first_option = 0
    for inputs in questions:
        options, clues = inputs.relations.shape
        pooled.append(np.tile(first_clue + np.arange(clues), options))
        bags.append(((first_option + np.arange(options))[:, None] * RELATIONS + inputs.relations).ravel())
        first_clue, first_option = first_clue + clues, first_option + options
    bag_of = np.concatenate(bags)
    sizes = np.array([len(inputs.traits) for inputs in questions])
    arrays = (
        np.vstack([inputs.clues for inputs in questions]),
        np.vstack([inputs.traits for inputs in questions]),
        np.concatenate(pooled)[np.argsort(bag_of, kind="stable")],
        np.searchsorted(np.sort(bag_of), np.arange(first_option * RELATIONS)),
        np.arange(sizes.max()) < sizes[:, None],
        np.array(right),
    )
    return _Batch(*map(torch.from_numpy, arrays))


class _Network(nn.Module):
    """One member of `Networks`."""

    def __init__(self, like: Inputs) -> None:
        super().__init__()
        self.clue = nn.Sequential(nn.Dropout(CLUE_DROPOUT), nn.Linear(like.clues.shape[1], UNITS), nn.ReLU())
        width = RELATIONS * UNITS + like.traits.shape[1]
        self.option = nn.Sequential(
            nn.Dropout(OPTION_DROPOUT), nn.Linear(width, UNITS), nn.ReLU(), nn.Linear(UNITS, 1, bias=False)
        )

    def forward(self, batch: _Batch) -> Tensor:
        """The loss of a softmax over each question's options."""
        for_peak, for_sum = (half.contiguous() for half in self.clue(batch.clues).chunk(2, dim=1))
        peaks = functional.embedding_bag(batch.pooled, for_peak, batch.bag_starts, mode="max")
        sums = functional.embedding_bag(batch.pooled, for_sum, batch.bag_starts, mode="sum").log1p()
        options = len(batch.traits)
        scores = self.option(torch.cat([peaks.view(options, -1), sums.view(options, -1), batch.traits], dim=1))
        seated = torch.full(batch.seats.shape, -torch.inf).masked_scatter(batch.seats, scores)
        return functional.cross_entropy(seated, batch.right)


def _fit_network(questions: Sequence[Inputs], right: Sequence[int], epochs: int) -> list[Floats]:
    """Its arrays, in the order of `Networks`."""
    parts = (part.tolist() for part in torch.randperm(len(questions)).split(BATCH_SIZE))
    batches = [_batch([questions[n] for n in part], [right[n] for n in part]) for part in parts]
    network = _Network(questions[0])
    optimiser = torch.optim.AdamW(network.parameters(), LEARNING_RATE, weight_decay=WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, epochs * len(batches))
    for _ in range(epochs):
        for n in torch.randperm(len(batches)).tolist():
            optimiser.zero_grad()
            network(batches[n]).backward()
            optimiser.step()
            schedule.step()
    return [np.atleast_2d(each.detach().numpy().T) for each in network.parameters()]
