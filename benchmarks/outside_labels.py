"""Checks the shipped paper model against three public corpora that people labelled, in schemes of their own.

    python -m benchmarks.outside_labels FOLDER

FOLDER holds `hazard_impacts/sentences.csv.gz`, `climateie/spans.all.jsonl.gz` and
`ab3p_abbreviations/spans.all.jsonl.gz`.
"""

import csv
import gzip
import json
from collections import Counter
from itertools import groupby
from pathlib import Path

import typer
from msgspec import Struct

from extractors.papers.abbreviations import find_definitions
from extractors.papers.extractor import PaperExtractor
from extractors.papers.sentences import split_sentences
from extractors.sections import Section
from models.corpora.rows import read_rows
from models.scores import percent


class SpannedText(Struct):
    text: str
    spans: list[tuple[int, int, str]]
    pairs: list[tuple[str, str]] = []


def own_against_prior_work(path: Path, extractor: PaperExtractor) -> dict[str, float]:
    """Of the sentences labelled as own method or data, or else as prior work, those given a usage or quotation."""
    counts: Counter[tuple[str, str]] = Counter()
    with gzip.open(path, "rt", encoding="utf-8-sig", newline="") as file:
        for _, paper in groupby(csv.DictReader(file, delimiter=";"), lambda row: row["paper_id"]):
            rows = list(paper)
            sentences, _ = extractor.read_sentences([Section(None, row["text"]) for row in rows])
            for row, sentence in zip(rows, sentences, strict=True):
                prior, own = "PriorWork" in row["labels"], "Method" in row["labels"] or "Data" in row["labels"]
                if prior != own and sentence.label != "other":
                    counts["quotation" if prior else "usage", sentence.label] += 1
    figures: dict[str, float] = {}
    for label, opposite in (("usage", "quotation"), ("quotation", "usage")):
        found = counts[label, label] + counts[opposite, label]
        figures |= {f"{label}_sentences": found, f"{label}_precision": percent(counts[label, label], found)}
    return figures


def climate_models(path: Path, extractor: PaperExtractor) -> dict[str, float]:
    """Recall only: our spans also cover statistics and data sets, which that corpus leaves unmarked."""
    models = exact = touched = 0
    for paper in read_rows(path, SpannedText):
        found, start = set(), 0
        for sentence in extractor.extract(None, [Section(None, paper.text)], None).sentences:
            start = paper.text.index(sentence.text, start)
            found |= {(start + span.start, start + span.end) for span in sentence.spans}
            start += len(sentence.text)
        gold = {(start, end) for start, end, label in paper.spans if label == "model"}
        models += len(gold)
        exact += len(gold & found)
        touched += sum(any(a < end and start < b for a, b in found) for start, end in gold)
    return {"models": models, "exact_recall": percent(exact, models), "overlap_recall": percent(touched, models)}


def abbreviations(path: Path) -> dict[str, float]:
    gold, found = set(), set()
    for number, row in enumerate(read_rows(path, SpannedText)):
        gold |= {(number, *pair) for pair in row.pairs}
        found |= {
            (number, text[slice(*short)], text[slice(*long)])
            for text in split_sentences(row.text)
            for short, long in find_definitions(text)
        }
    return {"precision": percent(len(gold & found), len(found)), "recall": percent(len(gold & found), len(gold))}


def main(folder: Path) -> None:
    extractor = PaperExtractor()
    figures = {
        "hazard_impacts": own_against_prior_work(folder / "hazard_impacts/sentences.csv.gz", extractor),
        "climateie": climate_models(folder / "climateie/spans.all.jsonl.gz", extractor),
        "ab3p": abbreviations(folder / "ab3p_abbreviations/spans.all.jsonl.gz"),
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    typer.run(main)
