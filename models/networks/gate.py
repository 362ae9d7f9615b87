"""A network so small that it can read every sentence, and pass on those that may name a method."""

from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from models.batches import Batch
from models.networks.compact import GatedConvolution
from models.networks.hints import Hints
from models.training import Network

_PEAK_WEIGHT = 0.1


class Gate(Network):
    """ids and hints (batch, tokens) -> `inside` (batch, tokens): the log-odds that a token is in a span."""

    def __init__(self, words: nn.Embedding) -> None:
        super().__init__()
        width = words.embedding_dim
        self.words = words
        self.hints = Hints(width)
        self.dropout = nn.Dropout(0.15)
        self.convolutions = nn.ModuleList(GatedConvolution(width, dilation=dilation) for dilation in (1, 2))
        self.inside = nn.Linear(width, 1)

    def predict(self, batch: Batch) -> Batch:
        states = self.dropout(self.words(batch["ids"]) + 4 * self.hints(batch))
        for convolution in self.convolutions:
            states = convolution(states, batch.get("mask"))
        return {"inside": self.inside(states)[..., 0]}

    def loss(self, batch: Batch) -> Tensor:
        mask, inside, wanted = batch["mask"], self.predict(batch)["inside"], (batch["tags"] > 0).float()
        # A sentence passes on its highest score, so that is trained too.
        peaks = binary_cross_entropy_with_logits(inside.masked_fill(~mask, -1e4).amax(1), wanted.amax(1))
        return binary_cross_entropy_with_logits(inside[mask], wanted[mask]) + _PEAK_WEIGHT * peaks
