"""A Hugging Face encoder, cut to its lowest layers."""

from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from models.errors import TrainingError


class PretrainedEncoder(nn.Module):
    """ids, mask (batch, tokens) -> states (batch, tokens, width). Embeddings stay frozen."""

    def __init__(self, name: str, *, layers: int | None = None) -> None:
        super().__init__()
        try:
            self.bert = AutoModel.from_pretrained(name, **({"num_hidden_layers": layers} if layers else {}))
            self.tokenizer = AutoTokenizer.from_pretrained(name)
        except (OSError, ValueError) as error:
            raise TrainingError(f"cannot load the encoder {name}: {str(error).splitlines()[0]}") from error
        self.bert.pooler = None
        self.bert.embeddings.requires_grad_(False)
        self.width: int = self.bert.config.hidden_size

    @property
    def vocabulary(self) -> list[str]:
        return list(self.tokenizer.convert_ids_to_tokens(range(len(self.tokenizer))))

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        states: Tensor = self.bert(input_ids=ids, attention_mask=mask).last_hidden_state
        return states
