"""The hazard classifier of the study: BERT, trained with the CEWF loss and AdaBound."""

from collections.abc import Sequence

import msgspec
import numpy as np
import torch

from extractors.reports.classifier import (
    BERT_SETTINGS_FILE,
    CLASSES,
    NETWORK_FILE,
    OUTPUTS,
    BertSettings,
    Encode,
    bert_encoder,
)
from models.adabound import AdaBound
from models.batches import Example
from models.corpora.reports import LabelledReport
from models.corpora.rows import hold_out
from models.errors import TrainingError
from models.export import export_token_network
from models.networks.bert_classifier import BertClassifier
from models.networks.pretrained import PretrainedEncoder
from models.recipes.elements import ENCODER
from models.recipes.hazards import evaluate, training_reports
from models.recipes.job import Job
from models.training import Schedule, fit, predict

__all__ = ["evaluate", "train"]

_BATCH_REPORTS = 16


def train(job: Job, *, length: int = 128) -> None:
    """The network reads the first `length` characters of each report."""
    training, validation = hold_out(training_reports(job)[0], lambda report: report.month)
    if not training:
        raise TrainingError("every report is from a month that is held out for validation; add other months")
    torch.manual_seed(job.seed)
    encoder = PretrainedEncoder(job.encoder or ENCODER, layers=job.layers)
    settings = BertSettings(encoder.vocabulary, length)
    encode = bert_encoder(settings)
    network = BertClassifier(encoder, encoder.width)
    held = [_example(report, encode) for report in validation]
    fit(
        network,
        [[_example(report, encode) for report in training]] * (job.epochs or 4),
        Schedule(batch_tokens=_BATCH_REPORTS * (length + 2), seed=job.seed, optimizer=AdaBound),
        checkpoint=job.checkpoints / "classifier",
        validate=lambda: _validate(network, held),
    )
    export_token_network(network, encode(training[0].sentences), job.output / NETWORK_FILE)
    (job.output / BERT_SETTINGS_FILE).write_bytes(msgspec.json.encode(settings))


def _example(report: LabelledReport, encode: Encode) -> Example:
    targets = {"hazard": CLASSES.index(report.labels.hazard), "occurred": report.labels.occurred}
    return encode(report.sentences) | {name: np.array(target, np.int64) for name, target in targets.items()}


def _validate(network: BertClassifier, examples: Sequence[Example]) -> dict[str, float]:
    pairs = list(zip(examples, predict(network, examples), strict=True))
    right = {name: sum(bool(found[name].argmax() == gold[name]) for gold, found in pairs) for name in OUTPUTS}
    return {f"{name}_accuracy": round(100 * count / len(pairs), 1) for name, count in right.items() if pairs}
