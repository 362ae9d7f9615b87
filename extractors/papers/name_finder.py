"""Finds the names of known methods in text, as whole words and in their regular respellings."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from extractors.papers.results import Role
from extractors.phrases import Match, PhraseFinder, leftmost_longest
from extractors.spans import Span

# One character for one, so that offsets hold. İ is the only letter whose lower case is longer.
_FOLD = str.maketrans({**dict.fromkeys("-‐‑‒–—−\n\r\t\u00a0\u2009", " "), "’": "'", "İ": "I"})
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


class NameFinder:
    def __init__(self, names: Iterable[tuple[str, Role]]) -> None:
        patterns: dict[str, list[tuple[tuple[str, ...] | None, Role]]] = defaultdict(list)
        for name, role in names:
            for variant in _variants(name.translate(_FOLD)):
                cases = (variant, variant.upper()) if _case_matters(variant) else None
                patterns[variant.lower()].append((cases, role))
        self._finder = PhraseFinder(patterns.items())

    def find(self, text: str) -> list[Span]:
        """The longest names, from left to right. Case matters in acronyms, and not in words."""
        return [Span(*match) for match in leftmost_longest(self._whole_words(text.translate(_FOLD)))]

    def _whole_words(self, cased: str) -> Iterator[Match[Role]]:
        folded = cased.lower() + "  "
        for start, end, entries in self._finder.find_all(folded):
            plural = cased[end : end + 1] == "s" and not folded[end + 1].isalnum()
            goes_on = folded[end] == "+" or (folded[end].isalnum() and not plural)
            if goes_on or (start and folded[start - 1].isalnum()):
                continue
            for cases, role in entries:
                if cases is None or cased[start:end] in cases:
                    yield start, end + plural, role
                    break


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
