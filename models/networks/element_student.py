"""An element tagger that also learns a teacher's scores and states."""

import torch
from torch import Tensor, nn
from torch.nn.functional import kl_div, mse_loss

from models.batches import Batch
from models.networks.compact import CompactEncoder
from models.networks.element_tagger import ElementTagger

_TEMPERATURE = 2.0


class ElementStudent(ElementTagger):
    """Batches also hold the teacher's `emissions` and `states`, and whether each sentence was `taught` or is gold."""

    def __init__(self, encoder: CompactEncoder, *, state_width: int) -> None:
        super().__init__(encoder, encoder.width)
        self.imitate = nn.Linear(encoder.width, state_width)

    def predict(self, batch: Batch) -> Batch:
        return self.outputs(self.states(batch["ids"], batch.get("mask")))

    def loss(self, batch: Batch) -> Tensor:
        states = self.states(batch["ids"], batch["mask"])
        outputs = self.outputs(states)
        taught = batch["mask"] & batch["taught"][:, None]
        ours, theirs = (
            torch.log_softmax(side["emissions"][taught].float() / _TEMPERATURE, -1) for side in (outputs, batch)
        )
        scores = kl_div(ours, theirs, reduction="sum", log_target=True) * _TEMPERATURE**2
        imitation = (
            mse_loss(self.imitate(states[taught]), batch["states"][taught].float(), reduction="sum")
            / self.imitate.out_features
        )
        return 0.5 * self.supervised_loss(outputs, batch) + (0.5 * scores + 2 * imitation) / batch["mask"].sum()
