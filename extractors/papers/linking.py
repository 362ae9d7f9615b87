"""Gives each span of one paper a method id, from that paper and the lexicon alone."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from itertools import pairwise

from extractors.papers.abbreviations import MINOR_WORDS, find_definitions, is_short_form, long_form_start
from extractors.papers.lexicon import Lexicon
from extractors.papers.names import name_key, name_words, spellings
from extractors.papers.results import Method, Role
from extractors.spans import Span

# An abbreviation this long is seldom coined twice, so its long form may stray further from the lexicon's.
_DISTINCTIVE_LENGTH = 4
_UNMISTAKABLE_LENGTH = 6
_SHARED_WORDS = 0.7
_SAME_WORD_RATIO = 0.75
_STEM_LENGTH = 5
# These often mean something that is no method, such as sea surface temperature or total suspended solids.
_HOMOGRAPHS = frozenset("ams api ddf dic dmi fwi gls mc2 mcs mos ols pce sem sms sst swe tss wms".split())
_BEFORE_BRACKETS = re.compile(r"(?: (?:model|method|algorithm|approach|technique)s?)? ?\(")

_FAMILY_WORDING = {
    "drought index": r"drought",
    "terrain index": r"susceptibility|curvature|\bTWI\b|wetness index",
    "probability distribution": r"\bGEV\b|return (?:period|level)|flood frequency",
    "machine learning": r"\btrain(?:ed|ing)\b|neural|learning|\bSVM\b|\bANNs?\b",
    "optimisation": r"metaheuristic|swarm|genetic algorithm|global optimi[sz]|optimi[sz]ation algorithm",
    "remote sensing and spatial analysis": r"satellite|imagery|\bGIS\b",
    "weather and climate model": r"mesoscale|weather (?:forecast|predict|model)|\bGFS\b",
}


def link(
    sentences: Sequence[str], spans: Sequence[Sequence[Span]], lexicon: Lexicon
) -> tuple[list[list[str]], list[Method]]:
    """The id of each span of each sentence, and the methods that they name in order of first mention."""
    names = [[" ".join(text[s.start : s.end].split()) for s in row] for text, row in zip(sentences, spans, strict=True)]
    glossary = _Glossary(sentences, spans, lexicon)
    meanings = {name: glossary.meaning(name) for row in names for name in row}
    ids = {name: glossary.identify(meaning) for name, meaning in meanings.items()}

    mentions: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for row, row_spans in zip(names, spans, strict=True):
        for name, span in zip(row, row_spans, strict=True):
            mentions[ids[name]].append((name, span.role))
    methods = []
    for identifier, found in mentions.items():
        meaning = meanings[found[0][0]]
        methods.append(meaning if isinstance(meaning, Method) else _unlisted(identifier, meaning, found))
    return [[ids[name] for name in row] for row in names], methods


def _unlisted(identifier: str, name: str, mentions: Sequence[tuple[str, str]]) -> Method:
    kind: Role = "data" if Counter(role for _, role in mentions).most_common(1)[0][0] == "data" else "method"
    return Method(identifier, name, kind, None, tuple(sorted({spelling for spelling, _ in mentions} - {name})))


class _Glossary:
    """What one paper means by a name: an entry of the lexicon, or else its own fullest wording."""

    def __init__(self, sentences: Sequence[str], spans: Sequence[Sequence[Span]], lexicon: Lexicon) -> None:
        self.sentences, self.spans, self.lexicon = sentences, spans, lexicon
        self.defined: dict[str, Method | str] = {}
        for text, row in zip(sentences, spans, strict=True):
            for short, long in _defined_pairs(text, row):
                self._define(short, long)
        for text, row in zip(sentences, spans, strict=True):
            for acronym, description in _described_acronyms(text, row):
                self._describe(acronym, description)

    def meaning(self, name: str) -> Method | str:
        key = name_key(name)
        if meaning := self.defined.get(key):
            return meaning
        if long := self._spelled_out(name):
            return self._definition(name, long)
        senses = self._senses(name)
        if len(senses) == 1 and not (len(key) == 2 and key.isalpha()) and key not in _HOMOGRAPHS:
            return senses[0]
        return self._settle(senses) or name

    def identify(self, meaning: Method | str) -> str:
        if isinstance(meaning, Method):
            return meaning.id
        key = name_key(meaning) or "-".join(f"{ord(symbol):x}" for symbol in meaning)
        return f"{key}-unlisted" if key in self.lexicon.methods else key

    def _define(self, short: str, long: str) -> None:
        meaning = self._definition(short, long)
        first = self.defined.setdefault(name_key(short), meaning)
        if not self._senses(long):
            self.defined.setdefault(name_key(long), first if _shared_words(long, first) == 1 else meaning)

    def _describe(self, acronym: str, description: str) -> None:
        """An unlisted description is what its acronym is, if that is known well enough."""
        meaning = self.meaning(acronym)
        sure = isinstance(meaning, Method) and len(name_key(acronym)) >= _DISTINCTIVE_LENGTH
        if not self._senses(description) and (sure or _shared_words(description, meaning) >= _SHARED_WORDS):
            self.defined.setdefault(name_key(description), meaning)

    def _definition(self, short: str, long: str) -> Method | str:
        by_long, by_short = self._senses(long), self.lexicon.senses(short)
        key = name_key(short)
        distinctive = len(by_short) == 1 and len(key) >= _DISTINCTIVE_LENGTH
        # The short form may be the more exact of the two: "Soil and Water Assessment Tool (SWAT+)".
        if distinctive and (len(key) >= _UNMISTAKABLE_LENGTH or not key.isalpha() or not short.isalpha()):
            return by_short[0]
        needed = _SHARED_WORDS if distinctive else 1
        reworded = [method for method in by_short if _shared_words(long, method) >= needed]
        both = [method for method in by_long if method in by_short]
        for fitting in (both, reworded, by_long) if distinctive else (both, by_long, reworded):
            if len(fitting) == 1:
                return fitting[0]
        return self.defined.get(name_key(long), long)

    def _senses(self, name: str) -> Sequence[Method]:
        return self.lexicon.senses(name) or self.lexicon.senses(_contracted(name))

    def _settle(self, senses: Sequence[Method]) -> Method | None:
        """The one sense that the paper also names in full, or else the one whose field it speaks of."""
        if not senses:
            return None
        fitting = [method for method in senses if method in self._named] or [
            method for method in senses if method.family in self._fields
        ]
        if not fitting and len(senses) == 1 and any(method.family == senses[0].family for method in self._named):
            return senses[0]
        return fitting[0] if len(fitting) == 1 else None

    def _spelled_out(self, name: str) -> str | None:
        """The one span of this paper whose initials are an abbreviation that it never defines."""
        if not is_short_form(name):
            return None
        found = {name_key(long): long for long in self._by_initials.get(name_key(name), ())}
        return next(iter(found.values())) if len(found) == 1 else None

    @cached_property
    def _by_initials(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for text, row in zip(self.sentences, self.spans, strict=True):
            for name in (text[start:end] for start, end, _ in row):
                if len(words := name.replace("-", " ").split()) > 1 and not is_short_form(name):
                    # An acronym gives all of its letters: "TC genesis index" is TCGI.
                    letters = (w if w.isupper() else w[0] for w in words if w.lower() not in MINOR_WORDS)
                    index["".join(letters).lower()].append(name)
        return index

    @cached_property
    def _named(self) -> set[Method]:
        """Entries that the paper names beyond doubt, in a span or not."""
        names = {self._text[start:end] for start, end, _ in self.lexicon.find(self._text)}
        sure = (name for name in names if len(name_key(name)) > 2 and name_key(name) not in _HOMOGRAPHS)
        return {senses[0] for name in sure if len(senses := self.lexicon.senses(name)) == 1}

    @cached_property
    def _fields(self) -> set[str]:
        return {family for family, wording in _FAMILY_WORDING.items() if re.search(wording, self._text, re.IGNORECASE)}

    @cached_property
    def _text(self) -> str:
        return " ".join(self.sentences)


def _defined_pairs(text: str, spans: Sequence[Span]) -> Iterator[tuple[str, str]]:
    """(short, long) for each definition; a span that covers the long form knows its extent better."""
    for (short_start, short_end), (start, end) in find_definitions(text):
        covering = [
            span for span in spans if span.start < end and start < span.end and not span.start <= short_start < span.end
        ]
        if len(covering) == 1 and 2 * (covering[0].end - covering[0].start) > end - start:
            span = covering[0]
            if long_form_start(text[short_start:short_end], text[span.start : span.end]) is not None:
                start, end = span.start, span.end
        yield text[short_start:short_end], " ".join(text[start:end].split())


def _described_acronyms(text: str, spans: Sequence[Span]) -> Iterator[tuple[str, str]]:
    """(acronym, description) where the letters need not fit: `Lagrangian particle model (FLEXPART)`."""
    for one, other in pairwise(spans):
        description, acronym = text[one.start : one.end], text[other.start : other.end]
        bracketed = _BEFORE_BRACKETS.fullmatch(text, one.end, other.start) and text.startswith(")", other.end)
        if bracketed and " " in description and is_short_form(acronym) and sum(map(str.isupper, acronym)) > 1:
            yield acronym, description


def _contracted(name: str) -> str:
    """`ISC Bulletin` for `International Seismological Centre (ISC) Bulletin`."""
    for short, long in find_definitions(name):
        return name[: min(*long, *short)] + name[slice(*short)] + name[max(*long, *short) + 1 :]
    return name


def _shared_words(long: str, meaning: Method | str) -> float:
    """The share of a long form's words that a meaning's names have too, give or take an ending or a slip."""
    names = spellings(meaning) if isinstance(meaning, Method) else (meaning,)
    theirs = {word for name in names for word in name_words(name)}
    ours = [word for word in name_words(long) if word not in MINOR_WORDS] or [long]
    return sum(any(_same_word(word, other) for other in theirs) for word in ours) / len(ours)


def _same_word(one: str, other: str) -> bool:
    same_stem = len(one) >= _STEM_LENGTH and one[:_STEM_LENGTH] in other
    return same_stem or SequenceMatcher(None, one, other).ratio() >= _SAME_WORD_RATIO
