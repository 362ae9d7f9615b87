"""The shipped hazard classifier: linear, over character n-grams and cues."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array, vstack
from sklearn.metrics import f1_score
from tqdm import tqdm

from extractors.chinese import fold
from extractors.reports.classifier import BERT_SETTINGS_FILE, CLASSES, NETWORK_FILE, Classifier
from extractors.reports.hazard_features import ROWS, features
from extractors.reports.mentions import find_mentions
from extractors.reports.results import ReportSentence
from models.corpora.composed_reports import composed_reports
from models.corpora.reports import LabelledReport, Report, read_labelled_reports, read_stand_off
from models.errors import TrainingError
from models.networks.linear_classifier import NONE, LinearClassifier
from models.recipes.job import Job

_SURELY_ORDINARY = 0.5
"""The margin beyond which an unlabelled report is taken for ordinary news and learnt from."""


def train(job: Job) -> None:
    labelled, unlabelled = training_reports(job)
    fit_linear(labelled, unlabelled, seed=job.seed).export(job.output / NETWORK_FILE)
    (job.output / BERT_SETTINGS_FILE).unlink(missing_ok=True)


def evaluate(model: Path | None, data: Sequence[Path]) -> dict[str, float]:
    return score(Classifier(model), read_labelled_reports(data))


def training_reports(job: Job) -> tuple[list[LabelledReport], list[Report]]:
    stand_off, unlabelled = read_stand_off(job.unlabelled, job.labels)
    labelled = read_labelled_reports(job.data) + stand_off
    if len({report.labels.hazard for report in labelled}) < 2:
        raise TrainingError("training needs reports of at least two classes")
    return labelled, unlabelled


def fit_linear(labelled: Sequence[LabelledReport], unlabelled: Sequence[Report], *, seed: int) -> LinearClassifier:
    views = [(view, report.labels) for report in labelled for view in _views(report)] + list(composed_reports())
    matrix = _matrix([view for view, _ in views], "labelled")
    classes = np.array([CLASSES.index(labels.hazard) for _, labels in views])
    occurred = np.array([labels.occurred for _, labels in views])
    model = LinearClassifier(matrix, classes, occurred, seed)
    if not unlabelled:
        return model
    # A feed is mostly ordinary news, far more varied than any labelled sample of it.
    rest = _matrix([report.sentences for report in unlabelled], "unlabelled")
    ordinary = rest[model.margins(rest)[:, NONE] > _SURELY_ORDINARY]
    added = (0, ordinary.shape[0])
    classes, occurred = np.pad(classes, added, constant_values=NONE), np.pad(occurred, added)
    return LinearClassifier(vstack([matrix, ordinary], "csr"), classes, occurred, seed)


def score(classifier: Classifier, reports: Sequence[LabelledReport]) -> dict[str, float]:
    """Percentages. `false_events` is the share of reports of no occurrence that would make an Event."""
    if not reports:
        raise TrainingError("there are no reports to score")
    found = [classifier.classify([ReportSentence(text) for text in report.sentences]) for report in reports]
    hazards = np.array([(str(a.labels.hazard), str(b.hazard)) for a, b in zip(reports, found, strict=True)]).T
    occurred = np.array([(a.labels.occurred, b.occurred) for a, b in zip(reports, found, strict=True)]).T
    shares = {
        "hazard_accuracy": np.mean(hazards[0] == hazards[1]),
        "hazard_macro_f1": f1_score(*hazards, labels=np.unique(hazards[0]), average="macro"),
        "occurred_accuracy": np.mean(occurred[0] == occurred[1]),
        "false_events": np.sum(~occurred[0] & occurred[1]) / max(np.sum(~occurred[0]), 1),
    }
    return {name: round(100 * float(share), 1) for name, share in shares.items()}


def _views(report: LabelledReport) -> Iterator[list[str]]:
    """The report as it may arrive: whole, as a headline alone, or with no title."""
    sentences = report.sentences
    yield sentences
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
