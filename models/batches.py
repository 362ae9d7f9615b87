"""Examples as arrays, and batches of them with little padding."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

Example = dict[str, NDArray[Any]]
"""Named arrays: `ids` and others with a row per token, or scalars."""

Batch = dict[str, Tensor]

IGNORED = -100
"""A class target that adds nothing to the loss, as in `torch.nn.functional.cross_entropy`."""

_LENGTH_JITTER = 0.1


def group_by_length(
    examples: Sequence[Example], tokens: int, rng: np.random.Generator | None = None
) -> list[list[int]]:
    """Indexes of examples, in groups of at most `tokens` once padded. With `rng`, shuffled."""
    lengths = np.array([len(example["ids"]) for example in examples])
    keys = lengths * rng.uniform(1, 1 + _LENGTH_JITTER, len(lengths)) if rng else lengths
    groups: list[list[int]] = []
    for index in np.argsort(keys, kind="stable").tolist():
        if not groups or (len(groups[-1]) + 1) * lengths[index] > tokens:
            groups.append([])
        groups[-1].append(index)
    if rng:
        rng.shuffle(groups)
    return groups


def collate(examples: Sequence[Example], device: torch.device) -> Batch:
    """Pads with zeros, and adds `mask` (batch, tokens), true on real tokens."""
    batch = {}
    for name in examples[0]:
        arrays = [torch.as_tensor(example[name]) for example in examples]
        batch[name] = pad_sequence(arrays, batch_first=True) if arrays[0].ndim else torch.stack(arrays)
    lengths = torch.tensor([len(example["ids"]) for example in examples])
    batch["mask"] = torch.arange(int(lengths.max())) < lengths[:, None]
    return {name: tensor.to(device) for name, tensor in batch.items()}
