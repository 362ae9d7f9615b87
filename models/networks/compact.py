"""A small encoder that is trained from a teacher: gated convolutions, then a BiLSTM."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import glu, pad

_BIGRAM_BUCKETS = 65521
_BIGRAM_WIDTH = 64


def principal_axes(rows: Tensor, count: int) -> Tensor:
    """rows (n, width) -> the directions (width, count) in which they vary most."""
    axes: Tensor = torch.linalg.eigh(rows.T.cov()).eigenvectors
    return axes.flip(1)[:, :count]


def narrowed_embedding(pretrained: Tensor, width: int) -> nn.Embedding:
    """An embedding of unit scale that keeps most of what a wider, pretrained one knows."""
    narrow = (pretrained - pretrained.mean(0)) @ principal_axes(pretrained, width)
    embedding: nn.Embedding = nn.Embedding.from_pretrained(narrow / narrow.std(), freeze=False)
    return embedding


class GatedConvolution(nn.Module):
    """states (batch, tokens, width) -> states. Written as one matrix product, which int8 kernels run fastest."""

    def __init__(self, width: int, *, dilation: int = 1) -> None:
        super().__init__()
        self.dilation = dilation
        self.norm = nn.LayerNorm(width)
        self.mix = nn.Linear(3 * width, 2 * width)

    def forward(self, states: Tensor, mask: Tensor | None) -> Tensor:
        normed = self.norm(states) if mask is None else self.norm(states) * mask[..., None]
        reach = 2 * self.dilation
        padded = pad(normed, (0, 0, self.dilation, self.dilation))
        return states + glu(self.mix(torch.cat([padded[:, :-reach], normed, padded[:, reach:]], -1)))


class CompactEncoder(nn.Module):
    """ids, mask (batch, tokens) -> states (batch, tokens, width)."""

    def __init__(self, characters: nn.Embedding, *, dilations: Sequence[int] = (1, 2, 1), layers: int = 2) -> None:
        super().__init__()
        self.width = width = characters.embedding_dim
        self.characters = characters
        self.bigrams = nn.Embedding(_BIGRAM_BUCKETS, _BIGRAM_WIDTH)
        nn.init.zeros_(self.bigrams.weight)
        self.widen = nn.Linear(_BIGRAM_WIDTH, width)
        # Dropping whole bigrams keeps the characters able to stand in for an unseen word.
        self.bigram_dropout = nn.Dropout1d(0.2)
        self.dropout = nn.Dropout(0.1)
        self.convolutions = nn.ModuleList(GatedConvolution(width, dilation=dilation) for dilation in dilations)
        self.norm = nn.LayerNorm(width)
        self.lstm = nn.LSTM(width, width // 2, layers, batch_first=True, bidirectional=True)

    def forward(self, ids: Tensor, mask: Tensor | None) -> Tensor:
        pairs = (pad(ids, (1, 0))[:, :-1] * 20011 + ids) % _BIGRAM_BUCKETS
        # Adam moves a weight by about the learning rate a step, too little for a rare row unless scaled up.
        bigrams = 8 * self.bigram_dropout(self.bigrams(pairs))
        states = self.dropout(self.characters(ids) + self.widen(bigrams))
        for convolution in self.convolutions:
            states = convolution(states, mask)
        states = self.norm(states) if mask is None else self.norm(states) * mask[..., None]
        output: Tensor = states + 3 * self.lstm(states)[0]
        return output
