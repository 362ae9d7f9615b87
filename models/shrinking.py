"""Makes a trained BERT encoder cheaper, as the start of a student."""

from collections.abc import Callable
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn
from transformers.pytorch_utils import prune_linear_layer

from models.errors import TrainingError
from models.networks.pretrained import PretrainedEncoder


def shrink(encoder: PretrainedEncoder, *, layers: int, neuron_share: float, exercise: Callable[[], object]) -> None:
    """Keeps evenly spaced layers, and in each the feed-forward neurons that add most while `exercise` runs."""
    try:
        blocks = encoder.bert.encoder.layer
    except AttributeError as error:
        raise TrainingError("this recipe needs an encoder with BERT's layout") from error
    chosen = np.linspace(0, len(blocks) - 1, min(layers, len(blocks))).astype(int)
    kept = [blocks[index] for index in chosen.tolist()]
    activity = [torch.zeros_like(block.intermediate.dense.bias) for block in kept]
    hooks = [
        block.intermediate.register_forward_hook(partial(_add_activity, total))
        for block, total in zip(kept, activity, strict=True)
    ]
    exercise()
    for block, total, hook in zip(kept, activity, hooks, strict=True):
        hook.remove()
        worth = total.sqrt() * block.output.dense.weight.norm(dim=0)
        neurons = worth.topk(round(neuron_share * len(worth))).indices.sort().values
        block.intermediate.dense = prune_linear_layer(block.intermediate.dense, neurons)
        block.output.dense = prune_linear_layer(block.output.dense, neurons, dim=1)
    encoder.bert.encoder.layer = nn.ModuleList(kept)
    encoder.bert.config.num_hidden_layers = len(kept)


def _add_activity(total: Tensor, _module: nn.Module, _inputs: object, activations: Tensor) -> None:
    total += activations.flatten(0, 1).var(0)
