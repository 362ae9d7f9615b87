"""The shipped rankers of a report's day, place and tolls."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from tqdm import tqdm

from extractors.reports.facts import RANKER_FILES, load_rankers, read_occurrence
from extractors.reports.facts.ranker import Question, Ranker
from extractors.reports.facts.reading import Reading
from extractors.reports.facts.tolls import TOLLS, ask_toll
from models.corpora.composed_facts import composed_reports
from models.corpora.facts import FactReport, Facts, read_fact_reports
from models.errors import TrainingError
from models.networks.ranker import EPOCHS, Example, fit_ranker
from models.recipes.job import Job
from models.scores import Bootstrap

Asked = Iterable[tuple[Question[Any], object]]
"""Questions with their right answers."""

_ASK: dict[str, Callable[[Reading, Facts], Asked]] = {
    "day": lambda reading, facts: [(reading.ask_day(), facts.date)],
    "place": lambda reading, facts: [(reading.ask_place(), facts.place_id)],
    "toll": lambda reading, facts: [
        (ask_toll(name, reading.tallies, reading.lines, reading.hazard), getattr(facts, name) or None) for name in TOLLS
    ],
}


def train(job: Job) -> None:
    reports = read_fact_reports(job.data, job.unlabelled, job.labels)
    if not reports:
        raise TrainingError("training needs reports of something that occurred")
    rankers = fit_rankers([*reports, *composed_reports(job.seed)], epochs=job.epochs or EPOCHS, seed=job.seed)
    job.output.mkdir(parents=True, exist_ok=True)
    for name, ranker in rankers.items():
        ranker.save(job.output / RANKER_FILES[name])


def evaluate(model: Path | None, data: Sequence[Path]) -> dict[str, float]:
    return score(load_rankers(model), read_fact_reports(data))


def fit_rankers(reports: Sequence[FactReport], *, epochs: int, seed: int) -> dict[str, Ranker]:
    """In turn, since a place's cues depend on the chosen day, and a toll's on both."""
    rankers: dict[str, Ranker] = {}
    readings = [(Reading(each.as_read, str(each.labels.hazard), each.date, rankers), each) for each in reports]
    for name, ask in _ASK.items():
        examples = [
            example
            for reading, report in tqdm(readings, desc=name, unit="report", mininterval=5)
            for example in _examples(ask(reading, report.labels), report.month)
        ]
        rankers[name] = fit_ranker(examples, epochs=epochs, seed=seed)
    return rankers


def score(rankers: Mapping[str, Ranker], reports: Sequence[FactReport]) -> dict[str, float]:
    """F1 of the stated facts, given the right hazard. A toll of 0 counts as no toll."""
    if not reports:
        raise TrainingError("there are no reports of an occurrence to score")
    gold = [report.labels for report in reports]
    found = [_read(report, rankers) for report in reports]
    bootstrap = Bootstrap(report.id for report in reports)
    fields = {"place_f1": ["place"], "toll_f1": TOLLS, "date_f1": ["date"], "country_f1": ["country"]}
    return {figure: bootstrap.f1(_stated(gold, names), _stated(found, names)) for figure, names in fields.items()}


def _examples(asked: Asked, group: str) -> Iterator[Example]:
    """An answer that the rules did not offer teaches nothing."""
    for question, right in asked:
        answers = [option.answer for option in question.options]
        if len(answers) > 1 and right in answers:
            yield Example(question, answers.index(right), group)


def _read(report: FactReport, rankers: Mapping[str, Ranker]) -> Facts:
    found = read_occurrence(report.as_read, str(report.labels.hazard), report.date, rankers=rankers)
    tolls = {name: found.counts[name].value if name in found.counts else None for name in TOLLS}
    return replace(report.labels, date=found.date, country=found.country, place=found.place, **tolls)


def _stated(facts: Sequence[Facts], names: Sequence[str]) -> set[tuple[int, str, str]]:
    return {(n, name, str(value)) for n, each in enumerate(facts) for name in names if (value := getattr(each, name))}
