"""The cross-entropy weighted focal (CEWF) loss.

A reconstruction: the study's text, as we have it, describes the loss but omits its formula.
"""

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy


def cewf_loss(scores: Tensor, targets: Tensor, *, steepness: float = 4.0, focus: float = 2.0) -> Tensor:
    """scores (batch, classes), targets (batch) -> the mean of (1 - w) * cross-entropy + w * focal loss.

    With p the true class's probability, w = sigmoid(steepness * (2p - 1)): a misclassified
    report keeps nearly its whole cross-entropy, and an easy one is damped.
    """
    entropy = cross_entropy(scores.float(), targets, reduction="none")
    probability = torch.exp(-entropy)
    focal = (1 - probability) ** focus * entropy
    return torch.lerp(entropy, focal, torch.sigmoid(steepness * (2 * probability - 1))).mean()
