"""A Hugging Face encoder, cut to its lowest layers."""

from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer, logging

from models.errors import TrainingError


class PretrainedEncoder(nn.Module):
    """ids, mask (batch, tokens) -> states (batch, tokens, width). Embeddings stay frozen."""

    def __init__(self, name: str, *, layers: int | None = None) -> None:
        super().__init__()
        # Leaving out layers and the pre-training head is intended, and not worth a report.
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        try:
            depth: dict[str, Any] = {"num_hidden_layers": layers} if layers else {}
            self.bert = AutoModel.from_pretrained(name, attn_implementation="eager", **depth)
            self.tokenizer = AutoTokenizer.from_pretrained(name)
        except (OSError, ValueError) as error:
            raise TrainingError(f"cannot load the encoder {name}: {str(error).splitlines()[0]}") from error
        self.bert.pooler = None
        self.bert.embeddings.requires_grad_(False)
        self.width: int = self.bert.config.hidden_size

    @property
    def vocabulary(self) -> list[str]:
        return list(self.tokenizer.convert_ids_to_tokens(list(range(len(self.tokenizer)))))

    def forward(self, ids: Tensor, mask: Tensor | None, extra: Tensor | None = None) -> Tensor:
        """`extra` (batch, tokens, embedding width) is added to the word embeddings."""
        words = self.bert.get_input_embeddings()(ids)
        embeddings = words if extra is None else words + extra
        states: Tensor = self.bert(inputs_embeds=embeddings, attention_mask=mask).last_hidden_state
        return states


class FirstTokens(PretrainedEncoder):
    """ids, mask (batch, tokens) -> the first token's state after each layer (batch, layers, width)."""

    def forward(self, ids: Tensor, mask: Tensor | None, extra: Tensor | None = None) -> Tensor:
        _, *layers = self.bert(ids, attention_mask=mask, output_hidden_states=True).hidden_states
        return torch.stack([states[:, 0] for states in layers], 1)
