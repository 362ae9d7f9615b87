"""The known methods and data sets: finding their names in text, and looking a name up."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from extractors.papers.lexicon_file import parse_lexicon, read_lexicon
from extractors.papers.name_finder import NameFinder
from extractors.papers.names import join_words, name_key, name_words
from extractors.papers.results import Method
from extractors.spans import Span

BUILT_IN = Path(__file__).with_name("lexicon.csv")

_RELEASE = re.compile(r"\s+(?:v(?:ersion|er)?\.? ?\d+(?:\.\d+)*|\d+(?:\.\d+)+)$", re.IGNORECASE)
_BRACKETED = re.compile(r"\s*\([^()]*\)")
# Last words that say what sort of thing a name is, and that writers add or leave out.
_HEAD_NOUNS = frozenset(
    """analysis archive classifier coefficient copula correlation criterion curve database distribution equation
    estimation estimator framework function image imagery index mission program project reanalysis satellite scheme
    sensor simulation statistic system test theory""".split()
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
        return self._finder.find(text)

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
    def _finder(self) -> NameFinder:
        return NameFinder((name, method.kind) for method in self.methods.values() for name in spellings(method))


def spellings(method: Method) -> tuple[str, ...]:
    return (method.name, *method.aliases)


def _index(pairs: Iterable[tuple[str, Method]]) -> dict[str, list[Method]]:
    index: dict[str, list[Method]] = {}
    for key, method in pairs:
        methods = index.setdefault(key, [])
        if not methods or methods[-1] is not method:
            methods.append(method)
    return index
