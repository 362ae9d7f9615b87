"""Completes the spans of a whole paper from what the paper itself reveals."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

import ahocorasick

from extractors.papers.abbreviations import find_definitions
from extractors.spans import Span

_GENERIC_ENDING = re.compile(
    r" (?:algorithm|approach|data ?set|database|data|method|model|product|software|technique)s?$"
)
_SHORTEST_NAME = 2
_TAGGED_SHARE = 0.5
"""A name that no definition vouches for spreads only if this share of its occurrences are spans already."""


def spread(sentences: Sequence[str], spans: Sequence[Sequence[Span]]) -> list[list[Span]]:
    """The given spans and, where they leave room, both forms of a definition and the other occurrences of a name."""
    rows = [list(row) for row in spans]
    defined = {short for text, row in zip(sentences, rows, strict=True) for short in _complete_definitions(text, row)}
    roles = {
        text[start:end]: role
        for text, row in zip(sentences, rows, strict=True)
        for start, end, role in row
        if end - start >= _SHORTEST_NAME
    }
    if roles:
        names = ahocorasick.Automaton()
        for name in roles:
            names.add_word(name, name)
        names.make_automaton()
        tagged = Counter(text[s.start : s.end] for text, row in zip(sentences, rows, strict=True) for s in row)
        missed = [
            (row, span, name)
            for text, row in zip(sentences, rows, strict=True)
            for last, name in names.iter(text)
            if _is_whole(text, span := Span(last + 1 - len(name), last + 1, roles[name])) and not _overlaps(span, row)
        ]
        untagged = Counter(name for _, _, name in missed)
        for row, span, name in sorted(missed, key=lambda miss: -len(miss[2])):
            trusted = name in defined or tagged[name] >= _TAGGED_SHARE * (tagged[name] + untagged[name])
            if trusted and not _overlaps(span, row):
                row.append(span)
    return [sorted(row) for row in rows]


def _complete_definitions(text: str, row: list[Span]) -> list[str]:
    """Adds the missing half of each definition to `row`, and returns the abbreviations that name a method."""
    defined = []
    for (short_start, short_end), (start, end) in find_definitions(text) if row else ():
        short = next((span for span in row if span[:2] == (short_start, short_end)), None)
        long = next((span for span in row if 2 * (min(span.end, end) - max(span.start, start)) > end - start), None)
        if long and not short:
            if not _overlaps(short := Span(short_start, short_end, long.role), row):
                row.append(short)
        elif short and not long:
            words = text[start:end]
            bare = _GENERIC_ENDING.sub("", words)
            # The last word stays if the abbreviation has its initial: Storm Water Management Model.
            needed = words[len(bare) + 1 : len(bare) + 2].upper() == text[short_start:short_end].rstrip("s")[-1]
            if not _overlaps(long := Span(start, end if needed else start + len(bare), short.role), row):
                row.append(long)
        if short:
            defined.append(text[short_start:short_end])
    return defined


def _is_whole(text: str, span: Span) -> bool:
    """Not part of a word, nor of a longer name such as SWAT+, WRF-Hydro or Sentinel-1."""
    before, after = text[max(0, span.start - 2) : span.start], text[span.end : span.end + 2]
    return not re.search(r"\w[-‐]?$", before) and not re.match(r"[\w+]|[-‐][A-Z\d]", after)


def _overlaps(span: Span, others: Iterable[Span]) -> bool:
    return any(span.start < other.end and other.start < span.end for other in others)
