"""Unlabelled Chinese news."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from extractors.reports.sentences import split_sentences
from models.corpora.rows import read_rows


class NewsItem(Struct):
    text: str
    title: str | None = None


def read_news_sentences(paths: Sequence[Path]) -> Iterator[list[str]]:
    """Each item's sentences, its title first."""
    for path in paths:
        for item in read_rows(path, NewsItem):
            yield split_sentences(f"{item.title or ''}\n{item.text}")
