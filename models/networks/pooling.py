"""The studies' ways from an encoder's states to one vector for the text."""

import torch
from torch import Tensor, nn
from torch.nn.functional import max_pool1d, pad

from models.networks.bilstm import BiLstm

_FILTERS = 256
_KERNELS = (2, 3, 4)
_PYRAMID_LEVELS = 5
_NEVER = -1e4


class Pooling(nn.Module):
    """states (batch, tokens, the width given), mask (batch, tokens) -> (batch, `width`)."""

    dropout = 0.1
    """The rate that suits its output."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.width = width


class FirstToken(Pooling):
    """BERT's own: the state of `[CLS]`."""

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        return states[:, 0]


class Mean(Pooling):
    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        return (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)


class LayerConvolutions(Pooling):
    """BERT-CNN. Its states have a row for each layer, not each token: see `FirstTokens`."""

    dropout = 0.3

    def __init__(self, width: int) -> None:
        super().__init__(len(_KERNELS) * _FILTERS)
        self.convolutions = nn.ModuleList(nn.Conv1d(width, _FILTERS, kernel) for kernel in _KERNELS)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        # An encoder may have been cut to fewer layers than the widest kernel spans.
        layers = pad(states.transpose(1, 2), (max(max(_KERNELS) - int(states.shape[1]), 0), 0))
        return torch.cat([convolution(layers).relu().amax(2) for convolution in self.convolutions], 1)


class LastStates(Pooling):
    """BERT-RNN: the state in which each direction of a BiLSTM ends."""

    def __init__(self, width: int) -> None:
        lstm = BiLstm(width)
        super().__init__(lstm.width)
        self.lstm = lstm

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        forward, backward = self.lstm(states, mask).chunk(2, 2)
        last = mask.long().cumsum(1) * mask == mask.sum(1, keepdim=True)
        return torch.cat([(forward * last[..., None]).sum(1), backward[:, 0]], 1)


class RecurrentConvolution(Pooling):
    """TextRCNN (Lai et al., 2015): each token between its two contexts, projected, and max-pooled."""

    def __init__(self, width: int) -> None:
        super().__init__(_FILTERS)
        self.lstm = BiLstm(width)
        self.project = nn.Linear(self.lstm.width + width, self.width)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        latent: Tensor = self.project(torch.cat([self.lstm(states, mask), states], 2)).tanh()
        return latent.masked_fill(~mask[..., None], _NEVER).amax(1)


class AttentiveLstm(Pooling):
    """Att-BLSTM (Zhou et al., 2016): a BiLSTM's states, averaged under learnt attention."""

    def __init__(self, width: int) -> None:
        lstm = BiLstm(width)
        super().__init__(lstm.width)
        self.lstm = lstm
        self.attend = nn.Linear(self.width, 1, bias=False)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        read: Tensor = self.lstm(states, mask)
        scores: Tensor = self.attend(read.tanh()).masked_fill(~mask[..., None], _NEVER)
        return (scores.softmax(1) * read).sum(1).tanh()


class Pyramid(Pooling):
    """DPCNN (Johnson and Zhang, 2017): pre-activated pairs of convolutions with shortcuts, halving the length."""

    def __init__(self, width: int) -> None:
        super().__init__(_FILTERS)
        self.regions = nn.Conv1d(width, self.width, 3, padding=1)
        self.levels = nn.ModuleList(nn.Sequential(*self._layer(), *self._layer()) for _ in range(_PYRAMID_LEVELS))

    def _layer(self) -> tuple[nn.Module, nn.Module]:
        return nn.ReLU(), nn.Conv1d(self.width, self.width, 3, padding=1)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        regions: Tensor = self.regions((states * mask[..., None]).transpose(1, 2))
        for level in self.levels:
            regions = max_pool1d(regions + level(regions), 3, stride=2, padding=1)
        return regions.amax(2)
