import numpy as np
import pytest
import torch
from torch import nn

from models import training
from models.batches import group_by_length
from models.training import Network, Schedule, fit

EXAMPLES = [{"ids": np.full(1 + n % 3, n % 4), "target": np.array(n % 2)} for n in range(40)]


class Parity(Network):
    def __init__(self, stop_after=None):
        super().__init__()
        torch.manual_seed(0)
        self.layers = nn.Sequential(nn.Embedding(4, 8), nn.Dropout(0.2), nn.Linear(8, 2))
        self.steps, self.stop_after = 0, stop_after

    def loss(self, batch):
        if self.steps == self.stop_after:
            raise KeyboardInterrupt
        self.steps += 1
        return nn.functional.cross_entropy(self.layers(batch["ids"][:, 0]), batch["target"])


def trained(network, folder, examples=EXAMPLES):
    fit(network, [examples] * 3, Schedule(batch_tokens=12), checkpoint=folder / "run")
    return network


def test_an_interrupted_run_resumes_to_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "_CHECKPOINT_SECONDS", -1)
    unbroken = trained(Parity(), tmp_path / "unbroken")
    with pytest.raises(KeyboardInterrupt):
        trained(Parity(stop_after=10), tmp_path)

    resumed = trained(Parity(), tmp_path)
    assert resumed.steps == unbroken.steps - 10
    torch.testing.assert_close(resumed.state_dict(), unbroken.state_dict(), rtol=0, atol=0)


def test_other_data_does_not_resume_a_checkpoint(tmp_path):
    steps = trained(Parity(), tmp_path).steps
    relabelled = [{**example, "target": 1 - example["target"]} for example in EXAMPLES]
    assert trained(Parity(), tmp_path, relabelled).steps == steps


def test_batches_hold_every_example_once():
    groups = group_by_length(EXAMPLES, 12, np.random.default_rng(0))
    assert sorted(index for group in groups for index in group) == list(range(len(EXAMPLES)))
    assert all(len(group) * max(len(EXAMPLES[index]["ids"]) for index in group) <= 12 for group in groups)
