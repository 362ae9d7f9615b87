"""Embeddings of the hints that come with each word piece."""

import torch
from torch import Tensor, nn

from extractors.papers.tokens import HINT_SIZES
from models.batches import Batch

_SHARE_WITHOUT_LEXICON = 0.15


class Hints(nn.Module):
    """Each hint (batch, tokens) -> their sum (batch, tokens, width)."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.tables = nn.ParameterDict({name: torch.zeros(size, width) for name, size in HINT_SIZES.items()})

    def forward(self, batch: Batch) -> Tensor:
        hints = {name: batch[name] for name in HINT_SIZES}
        if self.training:
            # The network must also find the methods that no lexicon lists.
            kept = torch.rand(len(batch["ids"]), 1, device=batch["ids"].device) > _SHARE_WITHOUT_LEXICON
            hints["lexicon"] = hints["lexicon"] * kept
        return torch.stack([self.tables[name][values] for name, values in hints.items()]).sum(0)
