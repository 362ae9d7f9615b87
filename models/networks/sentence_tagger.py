"""Encoder + CRF for method and data spans, with the sentence's class."""

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, mse_loss

from extractors.papers.tagger import LABELS
from extractors.papers.tokens import SCHEME
from models.batches import Batch
from models.networks.chain import Chain
from models.networks.hints import Hints
from models.networks.pretrained import PretrainedEncoder
from models.training import Network

_LABEL_WEIGHT = 0.15
_TEMPERATURE = 2.0


class SentenceNetwork(Network):
    """ids and hints (batch, tokens) -> for each token: `emissions`, and `labels`, whose mean is the sentence's.

    Batches hold `tags` and `label`, a distribution that is all zeros for a sentence without a span.
    Those for a student also hold its teacher's `emissions` and `states`.
    """

    def __init__(self, encoder: PretrainedEncoder) -> None:
        super().__init__()
        self.encoder = encoder
        self.hints = Hints(encoder.bert.get_input_embeddings().embedding_dim)
        self.dropout = nn.Dropout(0.1)
        self.emissions = nn.Linear(encoder.width, SCHEME.size)
        self.labels = nn.Linear(encoder.width, len(LABELS))
        self.chain = Chain(SCHEME)

    def predict(self, batch: Batch) -> Batch:
        states = self.encoder(batch["ids"], batch.get("mask"), self.hints(batch))
        dropped = self.dropout(states)
        return {"emissions": self.emissions(dropped), "labels": self.labels(dropped), "states": states}

    def loss(self, batch: Batch) -> Tensor:
        outputs, mask = self.predict(batch), batch["mask"]
        votes = (outputs["labels"] * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
        loss = self.chain.loss(outputs["emissions"], batch["tags"], mask)
        loss = loss + _LABEL_WEIGHT * cross_entropy(votes, batch["label"])
        if "states" in batch:
            softened = torch.softmax(batch["emissions"][mask].float() / _TEMPERATURE, -1)
            loss = loss + _TEMPERATURE * cross_entropy(outputs["emissions"][mask] / _TEMPERATURE, softened)
            states = batch["states"][mask].float()
            loss = loss + 0.5 * mse_loss(outputs["states"][mask], states) / states.var()
        return loss
