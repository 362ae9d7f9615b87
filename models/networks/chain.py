"""A linear-chain CRF over BIOES tags."""

import numpy as np
import torch
from torch import Tensor
from torchcrf import CRF

from extractors.spans import TagScheme

_FORBIDDEN = -30.0


class Chain(CRF):
    """A CRF that starts out knowing which tags cannot follow which."""

    def __init__(self, scheme: TagScheme) -> None:
        super().__init__(scheme.size, batch_first=True)
        with torch.no_grad():
            self.transitions.copy_(torch.as_tensor(np.where(scheme.may_follow, 0, _FORBIDDEN)))
            self.start_transitions.copy_(torch.as_tensor(np.where(scheme.may_start, 0, _FORBIDDEN)))
            self.end_transitions.copy_(torch.as_tensor(np.where(scheme.may_end, 0, _FORBIDDEN)))

    def loss(self, emissions: Tensor, tags: Tensor, mask: Tensor) -> Tensor:
        """emissions (batch, tokens, tags), tags and mask (batch, tokens) -> negative log-likelihood per token."""
        likelihood: Tensor = self(emissions.float(), tags, mask, reduction="token_mean")
        return -likelihood
