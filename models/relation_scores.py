"""Scores the uses and quotes of mentions against stand-off labels.

The labels (model-labelled) hold offsets only, so the papers are given beside them, as gzipped JSON Lines with an `id`
and either `sections` or an `abstract`. Each sentence's class and spans are given, so this measures the rules alone.
"""

import gzip
import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from extractors.papers.relations import relations
from extractors.spans import Span

LABELS = Path(__file__).with_name("labels") / "relations.jsonl"


def score_relations(papers: Sequence[Path], *, split: str = "held-out", labels: Path = LABELS) -> dict[str, float]:
    """Accuracy over mentions and the F1 of each relation, in percent."""
    sections = {}
    for path in papers:
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            for paper in map(json.loads, lines):
                sections[paper["id"]] = [part["text"] for part in paper.get("sections", ())] or [paper["abstract"]]

    pairs: list[tuple[str | None, str | None]] = []
    for row in map(json.loads, labels.read_text("utf-8").splitlines()):
        if row["split"] == split:
            text = sections[row["paper"]][row["section"]][row["start"] : row["end"]]
            found = relations(text, [Span(span["start"], span["end"], "method") for span in row["spans"]], row["label"])
            pairs += zip((span["relation"] for span in row["spans"]), found, strict=True)

    right = Counter(gold for gold, found in pairs if gold == found)
    total = Counter(relation for pair in pairs for relation in pair)
    scores = {f"{name}_f1": 2 * right[name] / max(1, total[name]) for name in ("uses", "quotes")}
    return {name: round(100 * x, 1) for name, x in {"accuracy": right.total() / len(pairs), **scores}.items()}
