"""The known methods and data sets: finding their names in text, and looking a name up."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from extractors.papers.generic import is_generic
from extractors.papers.lexicon_file import read_lexicon
from extractors.papers.name_finder import NameFinder
from extractors.papers.names import join_words, name_key, name_words, spellings
from extractors.papers.results import Method
from extractors.spans import Span

BUILT_IN = Path(__file__).with_name("lexicon.csv")

_RELEASE = re.compile(r"\s+(?:v(?:ersion|er)?\.? ?\d+(?:\.\d+)*|\d+(?:\.\d+)+)$", re.IGNORECASE)
_MAKERS = "DHI|ECMWF|EPA|ESA|ESRI|FAO|FEMA|JMA|NASA|NCAR|NCEP|NOAA|NWS|USACE|USDA|USEPA|USGS|UK|US"
# Words that leave a name's meaning as it is.
_PADDING = re.compile(
    rf"\s*\([^()]*\)|^(?:(?:{_MAKERS})(?:['’]s)?[ /-])+"
    r"|(?i:^(?:(?:[12]-?D|(?:one|two)[ -]dimensional|classic(?:al)?|conventional|traditional|original|well-known)[ -])+"
    r"|(?:[ -]based| famil(?:y|ies))$| probability(?= distribution)|(?<= distribution) functions?$)"
)
# Last words that say what sort of thing a name is, and that writers add or leave out.
_HEAD_NOUNS = frozenset(
    """analysis archive classifier coefficient correlation criterion curve database distribution equation estimation
    estimator formulation framework function image imagery index mission optimizer program project reanalysis satellite
    scheme sensor simulation statistic system test theory""".split()
)
_SHORTEST_BARE_NAME = 4
_SHORTEST_MISSPELT_KEY = 10
_SHORTEST_MISSPELT_WORD = 6


class Lexicon:
    """Entries by id. A spelling that several entries share is ambiguous."""

    def __init__(self, methods: Iterable[Method]) -> None:
        self.methods = {method.id: method for method in methods}

    @classmethod
    def load(cls, extra: Sequence[Path] = ()) -> Self:
        """The built-in entries, then each file's. A later row replaces the entry with its id, and takes its aliases
        away from earlier entries. Raises ValueError, with the line and the cause, for a file that is not a lexicon."""
        methods = read_lexicon(BUILT_IN)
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
        found: Sequence[Method] = self._by_spelling.get(name) or self._by_spelling.get(name.lower(), ())
        found = found or self._by_key.get(join_words(words), ())
        # An acronym written as a word looks plural: "Hydrosheds", "Modis".
        if not found and (name[1:].islower() or len(name) > _SHORTEST_BARE_NAME):
            found = self._by_key.get(name_key(name.upper()), ())
        found = found or self._without_padding(name) or self._without_head(words)
        if found or is_generic(name):
            return found
        return self._by_headless_key.get(name_key(name)) or self._misspelt(words)

    def _without_padding(self, name: str) -> Sequence[Method]:
        """What remains may be too short to trust: `R(Z)` is not R, nor `NOAA SST` storm transposition."""
        if (bare := _PADDING.sub("", name).strip()) != name:
            sure = len(bare) >= _SHORTEST_BARE_NAME
            return [method for method in self.senses(bare) if sure or (len(bare) > 1 and method.name == bare)]
        return self.senses(bare) if (bare := _RELEASE.sub("", name)) != name else ()

    def _without_head(self, words: Sequence[str]) -> Sequence[Method]:
        stem = words[:-1]
        if len("".join(stem)) < 2 or words[-1] not in _HEAD_NOUNS:
            return ()
        return self._by_key.get(join_words(stem)) or self._without_head(stem)

    def _misspelt(self, words: Sequence[str]) -> Sequence[Method]:
        """The one entry whose long name has a letter more or less: `Mann-Kendal`."""
        found = set(self._by_shortened_key.get(join_words(words), ()))
        found.update(method for key in _shortened_keys(words) for method in self._by_key.get(key, ()))
        return list(found) if len(found) == 1 else ()

    @cached_property
    def _by_spelling(self) -> dict[str, list[Method]]:
        return _index((name, method) for method in self.methods.values() for name in spellings(method))

    @cached_property
    def _by_key(self) -> dict[str, list[Method]]:
        return _index((join_words(words), method) for words, method in self._wordings)

    @cached_property
    def _by_headless_key(self) -> dict[str, list[Method]]:
        """`Frank` for the Frank copula, `Pettitt` for the Pettitt test."""
        heads = _HEAD_NOUNS | {"copula"}
        return _index(
            (join_words(words[:-1]), method) for words, method in self._wordings if words[1:] and words[-1] in heads
        )

    @cached_property
    def _by_shortened_key(self) -> dict[str, list[Method]]:
        return _index((key, method) for words, method in self._wordings for key in _shortened_keys(words))

    @cached_property
    def _wordings(self) -> list[tuple[tuple[str, ...], Method]]:
        return [(name_words(name), method) for method in self.methods.values() for name in spellings(method)]

    @cached_property
    def _finder(self) -> NameFinder:
        return NameFinder((name, method.kind) for method in self.methods.values() for name in spellings(method))


def _shortened_keys(words: Sequence[str]) -> Iterator[str]:
    """A first letter, or any letter of a short word, makes another method: `asymmetric`, `LH-moment`, `type II`."""
    key = "".join(words)
    if len(key) >= _SHORTEST_MISSPELT_KEY and key.isalpha():
        for word, end in zip(words, accumulate(map(len, words)), strict=True):
            if len(word) >= _SHORTEST_MISSPELT_WORD:
                yield from (key[:at] + key[at + 1 :] for at in range(end - len(word) + 1, end))


def _index(pairs: Iterable[tuple[str, Method]]) -> dict[str, list[Method]]:
    index: dict[str, list[Method]] = {}
    for key, method in pairs:
        methods = index.setdefault(key, [])
        if not methods or methods[-1] is not method:
            methods.append(method)
    return index
