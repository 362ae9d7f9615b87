"""Scores the uses and quotes of single mentions against model-labelled stand-off labels.

    python -m benchmarks.relations fulltexts.jsonl.gz abstracts.jsonl.gz

Each sentence's class and spans are given, so this measures the rules alone.
"""

import json
from pathlib import Path

import typer
from msgspec import Struct

import models
from extractors.papers.relations import relations
from extractors.papers.results import Label, Relation
from extractors.spans import Span
from models.corpora.rows import read_rows
from models.corpora.sentences import read_papers
from models.scores import Bootstrap, percent

LABELS = Path(models.__file__).with_name("labels") / "relations.jsonl"


class LabelledMention(Struct):
    start: int
    end: int
    relation: Relation | None


class Row(Struct):
    paper: str
    section: int
    start: int
    end: int
    label: Label
    split: str
    spans: list[LabelledMention]


def main(papers: list[Path], split: str = "held-out") -> None:
    sections = read_papers(papers)
    gold: list[Relation | None] = []
    found: list[Relation | None] = []
    for row in read_rows(LABELS, Row):
        if row.split == split:
            text = sections[row.paper][row.section].text[row.start : row.end]
            gold += [span.relation for span in row.spans]
            found += relations(text, [Span(span.start, span.end, "method") for span in row.spans], row.label)
    sides = set(enumerate(gold)), set(enumerate(found))
    accuracy = percent(len(sides[0] & sides[1]), len(gold))
    by_class = Bootstrap(range(len(gold))).f1_by_class(*sides, ("uses", "quotes"))
    print(json.dumps({"mentions": len(gold), "accuracy": accuracy, **by_class}))


if __name__ == "__main__":
    typer.run(main)
