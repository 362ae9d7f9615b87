"""How well a report classifier's classes match labelled ones."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from extractors.reports.classifier import Classification, Classifier
from extractors.reports.results import ReportSentence
from models.corpora.reports import Labels, read_labelled_reports
from models.errors import TrainingError
from models.scores import Bootstrap, Figure, of_classes

_RARE_ONE_IN = 3


def evaluate(model: Path | None, data: Sequence[Path]) -> dict[str, Figure]:
    reports = read_labelled_reports(data)
    if not reports:
        raise TrainingError("there are no reports to score")
    classifier = Classifier(model)
    found = [classifier.classify([ReportSentence(text) for text in report.sentences]) for report in reports]
    return score_hazards([report.labels for report in reports], found)


def score_hazards(gold: Sequence[Labels], found: Sequence[Labels | Classification]) -> dict[str, Figure]:
    """`false_events` is the share of reports of no occurrence that would make an Event.

    `rare_f1` pools the third of the labelled classes that have the fewest reports.
    """
    reports = Bootstrap(range(len(gold)))
    hazards = [{(n, str(each.hazard)) for n, each in enumerate(side)} for side in (gold, found)]
    occurred = [{(n, each.occurred) for n, each in enumerate(side)} for side in (gold, found)]
    uneventful = {(n, False) for n, each in enumerate(gold) if not each.occurred}
    sizes = Counter(name for _, name in hazards[0])
    rare = sorted(sizes, key=lambda name: (sizes[name], name))[: max(len(sizes) // _RARE_ONE_IN, 1)]
    return {
        "hazard_accuracy": reports.share(hazards[0] & hazards[1], hazards[0]),
        "hazard_macro_f1": reports.mean_f1(*hazards),
        "occurred_accuracy": reports.share(occurred[0] & occurred[1], occurred[0]),
        "false_events": reports.share(uneventful - occurred[1], uneventful),
        "hazard_weighted_f1": reports.mean_f1(*hazards, weighted=True),
        "rare_f1": reports.f1(*(of_classes(side, rare) for side in hazards)),
    }
