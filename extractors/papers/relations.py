"""Whether a paper uses or only quotes each method that a sentence mentions."""

from collections.abc import Sequence

from extractors.papers.results import Label, Relation
from extractors.spans import Span

_BY_LABEL: dict[Label, Relation | None] = {"usage": "uses", "quotation": "quotes", "other": None}


def relations(text: str, spans: Sequence[Span], label: Label) -> list[Relation | None]:
    return [_BY_LABEL[label] for _ in spans]
