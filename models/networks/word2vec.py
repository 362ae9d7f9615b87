"""Word2vec's skip-gram with negative sampling (Mikolov et al., 2013), over characters."""

import torch
from torch import Tensor, nn
from torch.nn.functional import logsigmoid

from models.batches import Batch
from models.training import Network

_WINDOW = 3
_NEGATIVES = 5
_NOISE_DRAWS = 32
"""A batch shares its negatives, so that scoring them is one matrix product."""
_NOISE_POWER = 0.75


class SkipGram(Network):
    """Learns `vectors` from batches of ids. `counts` says how often each id occurs."""

    noise: Tensor

    def __init__(self, counts: Tensor, width: int) -> None:
        super().__init__()
        self.vectors = nn.Embedding(len(counts), width)
        self.contexts = nn.Embedding(len(counts), width)
        nn.init.normal_(self.vectors.weight, std=1 / width)
        nn.init.zeros_(self.contexts.weight)
        self.register_buffer("noise", counts**_NOISE_POWER)

    def loss(self, batch: Batch) -> Tensor:
        ids = batch["ids"][batch["mask"]]  # One stream, in which the markers part the sentences.
        vectors, contexts = self.vectors(ids), self.contexts(ids)
        neighbours = [(vectors * contexts.roll(shift, 0)).sum(1) for shift in range(-_WINDOW, _WINDOW + 1) if shift]
        strangers = vectors @ self.contexts(self.noise.multinomial(_NOISE_DRAWS, replacement=True)).T
        return -logsigmoid(torch.stack(neighbours)).mean() - _NEGATIVES * logsigmoid(-strangers).mean()


class CharacterVectors(nn.Module):
    """ids, mask (batch, tokens) -> states (batch, tokens, width), starting from `vectors` brought to unit scale."""

    def __init__(self, vectors: Tensor) -> None:
        super().__init__()
        self.width = vectors.shape[1]
        centred = vectors - vectors.mean(0)
        self.table = nn.Embedding.from_pretrained(centred / centred.std(), freeze=False)
        self.dropout = nn.Dropout(0.2)

    def forward(self, ids: Tensor, mask: Tensor | None) -> Tensor:
        states: Tensor = self.dropout(self.table(ids))
        return states
