"""The shipped hazard classifier: linear, over character n-grams and cues."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array, vstack
from tqdm import tqdm

from extractors.chinese import fold
from extractors.reports.classifier import BERT_SETTINGS_FILE, CLASSES, NETWORK_FILE
from extractors.reports.hazard_features import ROWS, features
from extractors.reports.mentions import find_mentions
from models.corpora.composed_reports import composed_reports
from models.corpora.reports import LabelledReport, Report, read_labelled_reports, read_stand_off
from models.errors import TrainingError
from models.hazard_scores import evaluate
from models.networks.linear_classifier import NONE, LinearClassifier
from models.recipes.job import Job

__all__ = ["evaluate", "train", "training_reports"]

_PART_IMPORTANCE = 0.2
"""A headline or a body seldom shows all that the whole report's label was judged from."""
_SURELY_ORDINARY = 0.5
"""The margin beyond which an unlabelled report is taken for ordinary news and learnt from."""


def train(job: Job) -> None:
    labelled, unlabelled = training_reports(job)
    fit_linear(labelled, unlabelled, seed=job.seed).export(job.output / NETWORK_FILE)
    (job.output / BERT_SETTINGS_FILE).unlink(missing_ok=True)


def training_reports(job: Job) -> tuple[list[LabelledReport], list[Report]]:
    stand_off, unlabelled = read_stand_off(job.unlabelled, job.labels)
    labelled = read_labelled_reports(job.data) + stand_off
    if len({report.labels.hazard for report in labelled}) < 2:
        raise TrainingError("training needs reports of at least two classes")
    return labelled, unlabelled


def fit_linear(labelled: Sequence[LabelledReport], unlabelled: Sequence[Report], *, seed: int) -> LinearClassifier:
    wholes = [(report.sentences, report.labels) for report in labelled] + list(composed_reports())
    parts = [(part, report.labels) for report in labelled for part in _parts(report)]
    matrix = _matrix([sentences for sentences, _ in wholes + parts], "labelled")
    classes = np.array([CLASSES.index(labels.hazard) for _, labels in wholes + parts])
    occurred = np.array([labels.occurred for _, labels in wholes + parts])
    importance = np.repeat([1, _PART_IMPORTANCE], [len(wholes), len(parts)])
    model = LinearClassifier(matrix, classes, occurred, importance=importance, seed=seed)
    if not unlabelled:
        return model
    # A feed is mostly ordinary news, far more varied than any labelled sample of it.
    rest = _matrix([report.sentences for report in unlabelled], "unlabelled")
    ordinary = rest[model.margins_of_none(rest) > _SURELY_ORDINARY]
    added = (0, ordinary.shape[0])
    return LinearClassifier(
        vstack([matrix, ordinary], "csr"),
        np.pad(classes, added, constant_values=NONE),
        np.pad(occurred, added),
        importance=np.pad(importance, added, constant_values=1),
        seed=seed,
    )


def _parts(report: LabelledReport) -> Iterator[list[str]]:
    """The report as it may also arrive: as a headline alone, or with no title."""
    sentences = report.sentences
    if report.title and len(sentences) > 1:
        for part in (sentences[:1], sentences[1:]):
            # A part that names no hazard cannot show the label of the whole.
            if report.labels.hazard is None or find_mentions(fold("".join(part))):
                yield part


def _matrix(reports: Sequence[Sequence[str]], name: str) -> csr_array:
    found = [features(sentences) for sentences in tqdm(reports, desc=name, unit="report", mininterval=5)]
    rows = np.concatenate([each["rows"] for each in found], dtype=np.int32)
    weights = np.concatenate([each["weights"] for each in found])
    starts = np.cumsum([0, *(len(each["rows"]) for each in found)], dtype=np.int32)
    matrix = csr_array((weights, rows, starts), shape=(len(found), ROWS))
    matrix.sum_duplicates()
    return matrix
