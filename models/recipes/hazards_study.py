"""The study of emergency classification: BERT with the CEWF loss and AdaBound, and its five benchmarks."""

from collections.abc import Sequence
from functools import partial

import msgspec
import numpy as np
import torch
from torch.nn.functional import cross_entropy

from extractors.reports.classifier import BERT_SETTINGS_FILE, CLASSES, NETWORK_FILE, BertSettings, Encode, bert_encoder
from models.adabound import AdaBound
from models.batches import Example
from models.character_vectors import learn_vectors
from models.corpora.reports import LabelledReport, Report
from models.corpora.rows import hold_out
from models.errors import TrainingError
from models.export import export_token_network
from models.hazard_scores import evaluate
from models.networks import pooling
from models.networks.cewf import cewf_loss
from models.networks.classifier import Criterion, TextClassifier
from models.networks.pretrained import PretrainedEncoder
from models.recipes.elements import ENCODER
from models.recipes.hazards import training_reports
from models.recipes.job import Job
from models.training import ADAM, MakeOptimizer, Schedule, fit

__all__ = ["evaluate", "train"]

_OVER_WORD2VEC = {
    "hazards-textrcnn": pooling.RecurrentConvolution,
    "hazards-att-blstm": pooling.AttentiveLstm,
    "hazards-dpcnn": pooling.Pyramid,
}
_OVER_BERT: dict[str, tuple[MakeOptimizer, Criterion]] = {
    "hazards-bert-adam": (ADAM, cross_entropy),
    "hazards-bert-adabound": (AdaBound, cross_entropy),
    "hazards-bert": (AdaBound, cewf_loss),
}
_HEADS = {"hazard": len(CLASSES), "occurred": 2}
_LENGTH = 128
_BATCH_REPORTS = 16


def train(job: Job) -> None:
    labelled, unlabelled = training_reports(job)
    training, validation = hold_out(labelled, lambda report: report.month)
    if not training:
        raise TrainingError("every report is from a month that is held out for validation; add other months")
    torch.manual_seed(job.seed)
    length = job.length or _LENGTH
    network, vocabulary, schedule = _prepare(job, [*training, *unlabelled], length)
    settings = BertSettings(vocabulary, length)
    encode = bert_encoder(settings)
    examples, held = ([_example(report, encode) for report in part] for part in (training, validation))
    fit(
        network,
        [examples] * (job.epochs or 4),
        schedule,
        checkpoint=job.checkpoints / job.recipe,
        validate=lambda: network.accuracy(held),
    )
    export_token_network(network, encode(training[0].sentences), job.output / NETWORK_FILE)
    (job.output / BERT_SETTINGS_FILE).write_bytes(msgspec.json.encode(settings))


def _prepare(job: Job, reports: Sequence[Report], length: int) -> tuple[TextClassifier, list[str], Schedule]:
    schedule = partial(Schedule, batch_tokens=_BATCH_REPORTS * (length + 2), seed=job.seed)
    if job.recipe in _OVER_WORD2VEC:
        vectors, characters = learn_vectors(job, (text for report in reports for text in report.sentences))
        network = TextClassifier(vectors, _OVER_WORD2VEC[job.recipe](vectors.width), _HEADS)
        return network, characters.vocabulary, schedule(learning_rate=job.learning_rate or 3e-3, optimizer=ADAM)
    optimizer, criterion = _OVER_BERT[job.recipe]
    bert = PretrainedEncoder(job.encoder or ENCODER, layers=job.layers)
    # The lower layers of a cut encoder have not gathered the text into [CLS], so all tokens are pooled.
    network = TextClassifier(bert, pooling.Mean(bert.width), _HEADS, criterion=criterion)
    return network, bert.vocabulary, schedule(pretrained_learning_rate=job.learning_rate or 5e-5, optimizer=optimizer)


def _example(report: LabelledReport, encode: Encode) -> Example:
    targets = {"hazard": CLASSES.index(report.labels.hazard), "occurred": report.labels.occurred}
    return encode(report.sentences) | {name: np.array(target, np.int64) for name, target in targets.items()}
