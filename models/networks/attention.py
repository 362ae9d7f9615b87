"""Self-attention in plain matrix products, which export to ONNX at any length."""

from torch import Tensor, nn

_HEAD_WIDTH = 64


class SelfAttention(nn.Module):
    """states (batch, tokens, width), mask (batch, tokens) -> states, with a residual connection."""

    def __init__(self, width: int, *, heads: int = 4) -> None:
        super().__init__()
        self.heads = heads
        self.project = nn.Linear(width, 3 * heads * _HEAD_WIDTH)
        self.merge = nn.Linear(heads * _HEAD_WIDTH, width)
        self.norm = nn.LayerNorm(width)
        # Starting as the identity spares a pretrained encoder the noise of an untrained layer.
        nn.init.zeros_(self.merge.weight)

    def forward(self, states: Tensor, mask: Tensor | None) -> Tensor:
        split = self.project(states).reshape(states.shape[0], -1, 3, self.heads, _HEAD_WIDTH)
        queries, keys, values = split.permute(2, 0, 3, 1, 4).unbind()
        scores = queries @ keys.transpose(2, 3) / _HEAD_WIDTH**0.5
        if mask is not None:
            scores = scores.masked_fill(~mask[:, None, None], -1e4)
        attended = (scores.softmax(-1) @ values).transpose(1, 2).flatten(2)
        output: Tensor = self.norm(states + self.merge(attended))
        return output
