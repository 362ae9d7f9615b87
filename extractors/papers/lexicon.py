"""The known methods and data sets: finding their names in text, and looking a name up."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Self

import ahocorasick
from msgspec.structs import replace

from extractors.papers.lexicon_file import parse_lexicon, read_lexicon
from extractors.papers.names import join_words, name_key, name_words
from extractors.papers.results import Method
from extractors.spans import Span

BUILT_IN = Path(__file__).with_name("lexicon.csv")

# One character for one, so that offsets hold. İ is the only letter whose lower case is longer.
_FOLD = str.maketrans({**dict.fromkeys("-‐‑‒–—−\n\r\t\u00a0\u2009", " "), "’": "'", "İ": "I"})
_RELEASE = re.compile(r"\s+(?:v(?:ersion|er)?\.? ?\d+(?:\.\d+)*|\d+(?:\.\d+)+)$", re.IGNORECASE)
_BRACKETED = re.compile(r"\s*\([^()]*\)")
# Last words that say what sort of thing a name is, and that writers add or leave out.
_HEAD_NOUNS = frozenset(
    """analysis archive classifier coefficient copula correlation criterion curve database distribution equation
    estimation estimator framework function image imagery index mission program project reanalysis satellite scheme
    sensor simulation statistic system test theory""".split()
)
_RESPELLINGS = (
    ("iz", "is"),
    ("odeling", "odelling"),
    ("eighbor", "eighbour"),
    ("paleo", "palaeo"),
    ("Center", "Centre"),
    ("analysis", "analyses"),
    ("index", "indices"),
    ("multi ", "multi"),
    ("non ", "non"),
    ("'s ", " "),
)
_SHORTEST_CASELESS = 4


class Lexicon:
    """Entries by id. A spelling that several entries share is ambiguous."""

    def __init__(self, methods: Iterable[Method]) -> None:
        self.methods = {method.id: method for method in methods}

    @classmethod
    def load(cls, extra: Sequence[Path] = ()) -> Self:
        """The built-in entries, then each file's. A later row replaces the entry with its id, and takes its aliases
        away from earlier entries. Raises ValueError, with the line and the cause, for a file that is not a lexicon."""
        methods = parse_lexicon(BUILT_IN.read_text("utf-8"), BUILT_IN)
        for path in extra:
            added = read_lexicon(path)
            taken = {name_key(name) for method in added for name in spellings(method)}
            methods = [
                replace(method, aliases=tuple(alias for alias in method.aliases if name_key(alias) not in taken))
                for method in methods
                if name_key(method.name) not in taken or any(method.id == new.id for new in added)
            ] + added
        return cls(methods)

    def find(self, text: str) -> list[Span]:
        """The longest whole-word names, from left to right. Case matters in acronyms, and not in words."""
        cased = text.translate(_FOLD)
        folded = cased.lower() + "  "
        matches = []
        for last, (length, entries) in self._automaton.iter(folded):
            start, end = last + 1 - length, last + 1
            if start and folded[start - 1].isalnum():
                continue
            if folded[end].isalnum():
                if cased[end] != "s" or folded[end + 1].isalnum():
                    continue
                end += 1
            elif folded[end] == "+":
                continue
            for cases, kind in entries:
                if cases is None or cased[start : last + 1] in cases:
                    matches.append((start, -end, kind))
                    break
        spans: list[Span] = []
        for start, negative_end, kind in sorted(matches):
            if not spans or start >= spans[-1].end:
                spans.append(Span(start, -negative_end, kind))
        return spans

    def senses(self, name: str) -> Sequence[Method]:
        """The entries that a name may stand for, by its closest spelling that the lexicon has."""
        words = name_words(name)
        found = self._by_spelling.get(name) or self._by_key.get(join_words(words))
        # An acronym written as a word looks plural: "Hydrosheds", "Modis".
        found = found or (self._by_key.get(name_key(name.upper())) if name[1:].islower() else None)
        if not found and (bare := _RELEASE.sub("", _BRACKETED.sub("", name))) != name and bare:
            return self.senses(bare) if len(bare) >= _SHORTEST_CASELESS or _RELEASE.search(name) else ()
        if not found and len(words) > 1 and words[-1] in _HEAD_NOUNS:
            found = self._by_key.get(join_words(words[:-1]))
        return found or self._by_headless_key.get(join_words(words), ())

    @cached_property
    def _by_spelling(self) -> dict[str, list[Method]]:
        return _index((name, method) for method in self.methods.values() for name in spellings(method))

    @cached_property
    def _by_key(self) -> dict[str, list[Method]]:
        return _index((name_key(name), method) for method in self.methods.values() for name in spellings(method))

    @cached_property
    def _by_headless_key(self) -> dict[str, list[Method]]:
        """`Frank` for the Frank copula, `Pettitt` for the Pettitt test."""
        names = ((name_words(name), method) for method in self.methods.values() for name in spellings(method))
        return _index(
            (join_words(words[:-1]), method) for words, method in names if len(words) > 1 and words[-1] in _HEAD_NOUNS
        )

    @cached_property
    def _automaton(self) -> ahocorasick.Automaton:
        patterns = defaultdict(list)
        for method in self.methods.values():
            for name in spellings(method):
                for variant in _variants(name.translate(_FOLD)):
                    cases = (variant, variant.upper()) if _case_matters(variant) else None
                    patterns[variant.lower()].append((cases, method.kind))
        automaton = ahocorasick.Automaton()
        for pattern, entries in patterns.items():
            automaton.add_word(pattern, (len(pattern), entries))
        automaton.make_automaton()
        return automaton


def spellings(method: Method) -> tuple[str, ...]:
    return (method.name, *method.aliases)


def _index(pairs: Iterable[tuple[str, Method]]) -> dict[str, list[Method]]:
    index: dict[str, list[Method]] = {}
    for key, method in pairs:
        methods = index.setdefault(key, [])
        if not methods or methods[-1] is not method:
            methods.append(method)
    return index


def _case_matters(name: str) -> bool:
    """`SWAT`, `Python` and `K-S` are also ordinary words or symbols in lower case; `HEC-RAS` and `ERA5` are not."""
    return not name.islower() and (name.isalpha() or len(name.replace(" ", "")) < _SHORTEST_CASELESS)


def _variants(name: str) -> Iterator[str]:
    """The name and its regular respellings. A single letter, such as R, cannot be told from a symbol."""
    if len(name) > 1:
        yield name
    if len(name) > _SHORTEST_CASELESS and name.count(" ") == 1 and (name.isupper() or name[-1].isdigit()):
        yield name.replace(" ", "")
    for ours, theirs in _RESPELLINGS:
        if ours in name:
            yield name.replace(ours, theirs)
