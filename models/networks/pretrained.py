"""A Hugging Face encoder, cut to its lowest layers."""

import torch
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, AutoTokenizer, logging

from models.errors import TrainingError


class PretrainedEncoder(nn.Module):
    """ids, mask (batch, tokens) -> states (batch, tokens, width). Embeddings stay frozen."""

    def __init__(self, name: str, *, layers: int | None = None) -> None:
        super().__init__()
        # Leaving out layers and the pre-training head is intended, and not worth a report.
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        try:
            config = AutoConfig.from_pretrained(name)
            if layers and layers > config.num_hidden_layers:
                raise TrainingError(f"the encoder {name} has only {config.num_hidden_layers} layers")
            config.num_hidden_layers = layers or config.num_hidden_layers
            self.bert = AutoModel.from_pretrained(name, config=config, attn_implementation="eager")
            self.tokenizer = AutoTokenizer.from_pretrained(name)
        except (OSError, ValueError) as error:
            raise TrainingError(f"cannot load the encoder {name}: {str(error).splitlines()[0]}") from error
        if not hasattr(self.bert, "embeddings") or self.tokenizer.cls_token is None:
            raise TrainingError(f"{name} is not an encoder of BERT's kind")
        self.bert.pooler = None
        self.bert.embeddings.requires_grad_(False)
        self.width: int = self.bert.config.hidden_size

    @property
    def vocabulary(self) -> list[str]:
        """The tokens in the order of their ids, with the markers under BERT's names."""
        tokenizer = self.tokenizer
        markers = {tokenizer.unk_token: "[UNK]", tokenizer.cls_token: "[CLS]", tokenizer.sep_token: "[SEP]"}
        return [markers.get(token, token) for token in tokenizer.convert_ids_to_tokens(list(range(len(tokenizer))))]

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
