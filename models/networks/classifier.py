"""An encoder, a pooling and linear heads: the shape of every network that the studies classify with."""

from collections.abc import Callable, Mapping, Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from models.batches import Batch, Example
from models.networks.pooling import Pooling
from models.scores import percent
from models.training import Network, predict

Criterion = Callable[[Tensor, Tensor], Tensor]
"""scores (batch, classes), targets (batch) -> the loss."""


class TextClassifier(Network):
    """ids, mask (batch, tokens) -> scores (batch, classes) for each of `heads`. Batches hold a target for each."""

    def __init__(
        self, encoder: nn.Module, pooling: Pooling, heads: Mapping[str, int], *, criterion: Criterion = cross_entropy
    ) -> None:
        super().__init__()
        self.encoder, self.pooling, self.criterion = encoder, pooling, criterion
        self.dropout = nn.Dropout(pooling.dropout)
        self.heads = nn.ModuleDict({name: nn.Linear(pooling.width, classes) for name, classes in heads.items()})

    def predict(self, batch: Batch) -> Batch:
        mask = batch.get("mask", batch["ids"] >= 0)
        pooled = self.dropout(self.pooling(self.encoder(batch["ids"], mask), mask))
        return {name: head(pooled) for name, head in self.heads.items()}

    def loss(self, batch: Batch) -> Tensor:
        return torch.stack([self.criterion(scores, batch[name]) for name, scores in self.predict(batch).items()]).sum()

    def accuracy(self, examples: Sequence[Example]) -> dict[str, float]:
        pairs = list(zip(examples, predict(self, examples), strict=True))
        right = {name: sum(bool(found[name].argmax() == gold[name]) for gold, found in pairs) for name in self.heads}
        return {f"{name}_accuracy": percent(count, len(pairs)) for name, count in right.items() if pairs}
