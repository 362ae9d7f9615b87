"""Encoder + self-attention + CRF, trained jointly with trigger types and Action boundaries."""

from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from extractors.reports.elements import SCHEME, TRIGGER_TYPES
from models.batches import IGNORED, Batch
from models.networks.attention import SelfAttention
from models.networks.chain import Chain
from models.training import Network

TYPE_WEIGHT = 0.2
_OPENS_WEIGHT = 0.1


class ElementTagger(Network):
    """ids, mask (batch, tokens) -> for each token: `emissions`, `types`, and whether it `opens` an Action.

    The last `states` are given too, for a student to imitate.
    """

    def __init__(
        self, encoder: nn.Module, width: int, *, attention: bool = True, type_weight: float = TYPE_WEIGHT
    ) -> None:
        super().__init__()
        self.encoder = encoder
        self.attention = SelfAttention(width) if attention else None
        self.dropout = nn.Dropout(0.15)
        self.sizes = {"emissions": SCHEME.size, "types": len(TRIGGER_TYPES), "opens": 2}
        self.heads = nn.Linear(width, sum(self.sizes.values()))
        self.chain = Chain(SCHEME)
        self.type_weight = type_weight

    def states(self, ids: Tensor, mask: Tensor | None) -> Tensor:
        states: Tensor = self.encoder(ids, mask)
        return self.attention(states, mask) if self.attention else states

    def outputs(self, states: Tensor) -> Batch:
        scores = self.heads(self.dropout(states)).split(list(self.sizes.values()), -1)
        return dict(zip(self.sizes, scores, strict=True))

    def predict(self, batch: Batch) -> Batch:
        states = self.states(batch["ids"], batch.get("mask"))
        return {**self.outputs(states), "states": states}

    def loss(self, batch: Batch) -> Tensor:
        return self.supervised_loss(self.predict(batch), batch)

    def supervised_loss(self, outputs: Batch, batch: Batch) -> Tensor:
        mask = batch["mask"]

        def token_loss(name: str) -> Tensor:
            targets = batch[name][mask]
            return cross_entropy(outputs[name][mask], targets, reduction="sum") / (targets != IGNORED).sum().clamp(1)

        tagging = self.chain.loss(outputs["emissions"], batch["tags"], mask)
        return tagging + self.type_weight * token_loss("types") + _OPENS_WEIGHT * token_loss("opens")
