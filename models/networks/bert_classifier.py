"""An encoder with two heads, trained with the CEWF loss."""

from torch import Tensor, nn

from extractors.reports.classifier import CLASSES, OUTPUTS
from models.batches import Batch
from models.networks.cewf import cewf_loss
from models.training import Network


class BertClassifier(Network):
    """ids, mask (batch, tokens) -> `hazard` (batch, classes) and `occurred` (batch, 2)."""

    def __init__(self, encoder: nn.Module, width: int) -> None:
        super().__init__()
        self.encoder = encoder
        self.dropout = nn.Dropout(0.1)
        self.sizes = [len(CLASSES), 2]
        self.heads = nn.Linear(width, sum(self.sizes))

    def predict(self, batch: Batch) -> Batch:
        mask = batch.get("mask", batch["ids"] >= 0)
        # The lower layers of a cut encoder have not gathered the text into [CLS], so all tokens are pooled.
        pooled = (self.encoder(batch["ids"], mask) * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
        return dict(zip(OUTPUTS, self.heads(self.dropout(pooled)).split(self.sizes, -1), strict=True))

    def loss(self, batch: Batch) -> Tensor:
        scores = self.predict(batch)
        return cewf_loss(scores["hazard"], batch["hazard"]) + cewf_loss(scores["occurred"], batch["occurred"])
