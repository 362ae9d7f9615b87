"""The one training loop: seeded, checkpointed, and the same for every network."""

import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.optim import Optimizer
from tqdm import tqdm

from models.batches import Batch, Example, collate, group_by_length
from models.errors import TrainingError

_WARMUP_SHARE = 0.06
_CHECKPOINT_SECONDS = 180
_PREDICTION_TOKENS = 2048

MakeOptimizer = Callable[[list[dict[str, Any]]], Optimizer]
"""From groups of parameters, each with its rate."""

ADAM = partial(torch.optim.Adam, fused=True)
ADAMW = partial(torch.optim.AdamW, weight_decay=0.01, fused=True)


class Network(nn.Module):
    """What the loop needs of a model. Parameters under `encoder.bert` learn at the slower rate."""

    def loss(self, batch: Batch) -> Tensor:
        raise NotImplementedError

    def predict(self, batch: Batch) -> Batch:
        """Named outputs, each (batch, ...) or (batch, tokens, ...)."""
        raise NotImplementedError


@dataclass(frozen=True)
class Schedule:
    learning_rate: float = 1e-3
    pretrained_learning_rate: float = 5e-5
    batch_tokens: int = 512
    seed: int = 0
    optimizer: MakeOptimizer = ADAMW


def fit(
    network: Network,
    epochs: Sequence[Sequence[Example]],
    schedule: Schedule,
    *,
    checkpoint: Path,
    validate: Callable[[], object] = lambda: "",
) -> None:
    """Trains on each epoch's examples in turn, going on from `checkpoint` if there is one."""
    if not epochs or not all(epochs):
        raise TrainingError("there is nothing to train on")
    name, device = checkpoint.stem, torch.device("cuda" if torch.cuda.is_available() else "cpu")
    network.to(device)
    rng = np.random.default_rng(schedule.seed)
    plan = [group_by_length(examples, schedule.batch_tokens, rng) for examples in epochs]
    total = sum(map(len, plan))
    optimizer = schedule.optimizer(_parameter_groups(network, schedule))
    rates = torch.optim.lr_scheduler.LambdaLR(optimizer, partial(_rate_factor, total=total))
    parts: dict[str, Any] = {"network": network, "optimizer": optimizer, "rates": rates}
    checkpoint = checkpoint.with_suffix(f".{_fingerprint(network, epochs, schedule)}.pt")
    if checkpoint.exists():
        for part, state in torch.load(checkpoint, map_location=device).items():
            parts[part].load_state_dict(state)

    step, saved_at = 0, time.monotonic()
    with tqdm(total=total, initial=rates.last_epoch, desc=name, unit="batch", mininterval=5) as progress:
        for number, (examples, groups) in enumerate(zip(epochs, plan, strict=True), 1):
            losses = []
            for group in groups:
                step += 1
                if step <= rates.last_epoch:
                    continue
                # Seeding each step makes a resumed run draw the same dropout as an unbroken one.
                torch.manual_seed(schedule.seed * total + step)
                losses.append(_learn(network, optimizer, collate([examples[index] for index in group], device)))
                rates.step()
                progress.update()
                if step == total or time.monotonic() - saved_at > _CHECKPOINT_SECONDS:
                    _save(parts, checkpoint)
                    saved_at = time.monotonic()
            if losses:
                progress.write(f"epoch {number}: loss {np.mean(losses):.3f} {validate()}", file=progress.fp)
    network.eval()


@torch.no_grad()
def predict(network: Network, examples: Sequence[Example]) -> list[Example]:
    """The network's outputs for each example, in order. Token outputs keep their batch's padding."""
    network.eval()
    device = next(network.parameters()).device
    results: list[Example] = [{} for _ in examples]
    for group in group_by_length(examples, _PREDICTION_TOKENS):
        outputs = network.predict(collate([examples[index] for index in group], device))
        for name, rows in outputs.items():
            for index, row in zip(group, rows.float().cpu().numpy(), strict=True):
                results[index][name] = row
    return results


def _learn(network: Network, optimizer: Optimizer, batch: Batch) -> float:
    network.train()
    device = batch["ids"].device
    with torch.autocast(device.type, torch.bfloat16, enabled=_has_bfloat16(device)):
        loss = network.loss(batch)
    optimizer.zero_grad()
    torch.autograd.backward(loss)
    nn.utils.clip_grad_norm_(network.parameters(), 1.0)
    optimizer.step()
    return loss.item()


def _has_bfloat16(device: torch.device) -> bool:
    return torch.cuda.is_bf16_supported() if device.type == "cuda" else torch.cpu._is_avx512_bf16_supported()


def _parameter_groups(network: Network, schedule: Schedule) -> list[dict[str, Any]]:
    def trainable(pretrained: bool) -> Iterator[nn.Parameter]:
        for name, parameter in network.named_parameters():
            if parameter.requires_grad and name.startswith("encoder.bert.") == pretrained:
                yield parameter

    rates: Iterable[tuple[bool, float]] = ((True, schedule.pretrained_learning_rate), (False, schedule.learning_rate))
    return [{"params": list(trainable(pretrained)), "lr": rate} for pretrained, rate in rates]


def _rate_factor(step: int, *, total: int) -> float:
    return min((step + 1) / (_WARMUP_SHARE * total), 1 - step / total)


def _fingerprint(network: Network, epochs: Sequence[Sequence[Example]], schedule: Schedule) -> str:
    """Other data or settings must not resume from this run's checkpoint."""
    rates = schedule.learning_rate, schedule.pretrained_learning_rate
    digest = zlib.crc32(repr((network, rates, schedule.batch_tokens, schedule.seed)).encode())
    for example in chain.from_iterable(epochs):
        for values in example.values():
            digest = zlib.crc32(values.tobytes(), digest)
    return f"{digest:08x}"


def _save(parts: dict[str, Any], checkpoint: Path) -> None:
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    unfinished = checkpoint.with_suffix(".partial")
    torch.save({name: part.state_dict() for name, part in parts.items()}, unfinished)
    unfinished.replace(checkpoint)
