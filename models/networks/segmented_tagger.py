"""The element tagger for input with separators between dependency chunks."""

from torch import Tensor

from models.batches import Batch
from models.networks.element_tagger import ElementTagger


class SegmentedTagger(ElementTagger):
    """Separators inform the encoder and the attention, but have no tags: the CRF runs over `rows` alone.

    So a span may cross a separator, and targets are those of the plain text.
    """

    def loss(self, batch: Batch) -> Tensor:
        rows = batch["rows"]
        outputs = {name: values.take_along_dim(rows[..., None], 1) for name, values in self.predict(batch).items()}
        mask = rows > 0  # Padding points at row 0, as otherwise only `[CLS]` does.
        mask[:, 0] = True
        return self.supervised_loss(outputs, {**batch, "mask": mask})
