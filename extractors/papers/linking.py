"""Gives each span of one paper a method id, from that paper and the lexicon alone."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cached_property

from extractors.papers.abbreviations import find_definitions, is_short_form, long_form_start
from extractors.papers.lexicon import Lexicon, spellings
from extractors.papers.names import name_key, name_words
from extractors.papers.results import Method, Role
from extractors.spans import Span

_SAME_LONG_FORM = 0.8
"""Likeness of two long forms of one abbreviation, above which they are wordings of one name."""
_RELATED_LONG_FORM = 0.55
"""The same for a distinctive abbreviation, which is seldom coined twice."""
_DISTINCTIVE_LENGTH = 4


def link(
    sentences: Sequence[str], spans: Sequence[Sequence[Span]], lexicon: Lexicon
) -> tuple[list[list[str]], list[Method]]:
    """The id of each span of each sentence, and the methods that they name in order of first mention."""
    names = [[" ".join(text[s.start : s.end].split()) for s in row] for text, row in zip(sentences, spans, strict=True)]
    paper = _Paper(sentences, spans, lexicon)
    meanings = {name: paper.meaning(name) for row in names for name in row}
    ids = {name: paper.identify(meaning) for name, meaning in meanings.items()}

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


class _Paper:
    """What one paper means by a name: an entry of the lexicon, or else its own fullest wording."""

    def __init__(self, sentences: Sequence[str], spans: Sequence[Sequence[Span]], lexicon: Lexicon) -> None:
        self.sentences, self.spans, self.lexicon = sentences, spans, lexicon
        self.defined: dict[str, Method | str] = {}
        for text, row in zip(sentences, spans, strict=True):
            for short, long in _defined_pairs(text, row):
                meaning = self.defined.setdefault(name_key(short), self._definition(short, long))
                if self.defined[name_key(short)] == self._definition(short, long) or _alike(long, meaning):
                    self.defined.setdefault(name_key(long), meaning)

    def meaning(self, name: str) -> Method | str:
        if meaning := self.defined.get(name_key(name)):
            return meaning
        senses = self.lexicon.senses(name)
        if len(senses) == 1:
            return senses[0]
        if senses:
            return self._settle(senses) or name
        return self._spelled_out(name) or name

    def identify(self, meaning: Method | str) -> str:
        if isinstance(meaning, Method):
            return meaning.id
        key = name_key(meaning) or "-".join(f"{ord(symbol):x}" for symbol in meaning)
        return f"{key}-unlisted" if key in self.lexicon.methods else key

    def _definition(self, short: str, long: str) -> Method | str:
        by_long, by_short = self.lexicon.senses(long), self.lexicon.senses(short)
        if len(agreed := [method for method in by_long if method in by_short] or by_long) == 1:
            return agreed[0]
        distinctive = len(by_short) == 1 and len(name_key(short)) >= _DISTINCTIVE_LENGTH
        likeness, closest = max(((_likeness(long, m), m) for m in by_short), key=lambda x: x[0], default=(0.0, None))
        if closest and likeness >= (_RELATED_LONG_FORM if distinctive else _SAME_LONG_FORM):
            return closest
        if closest and distinctive and all(map(is_short_form, spellings(closest))):
            return closest
        return self.defined.get(name_key(long), long)

    def _settle(self, senses: Sequence[Method]) -> Method | None:
        """The one sense that the paper also names in full, or else the one whose family it draws on."""
        families = {method.family for method in self._unambiguous}
        for fitting in ([m for m in senses if m in self._unambiguous], [m for m in senses if m.family in families]):
            if fitting:
                return fitting[0] if len(fitting) == 1 else None
        return None

    def _spelled_out(self, name: str) -> Method | str | None:
        """The one span of this paper whose initials are an abbreviation that it never defines."""
        if not is_short_form(name) or len(key := name_key(name)) < 3:
            return None
        found = {name_key(long): long for long in self._by_initials.get(key, ())}
        return self.meaning(*found.values()) if len(found) == 1 else None

    @cached_property
    def _by_initials(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for text, row in zip(self.sentences, self.spans, strict=True):
            for name in (text[start:end] for start, end, _ in row):
                if not is_short_form(name):
                    index["".join(word[0] for word in name.lower().replace("-", " ").split())].append(name)
        return index

    @cached_property
    def _unambiguous(self) -> set[Method]:
        names = {text[start:end] for text in self.sentences for start, end, _ in self.lexicon.find(text)}
        return {senses[0] for name in names if len(senses := self.lexicon.senses(name)) == 1}


def _defined_pairs(text: str, spans: Sequence[Span]) -> Iterator[tuple[str, str]]:
    """(short, long) for each definition; a span that covers the long form knows its extent better."""
    for (short_start, short_end), (start, end) in find_definitions(text):
        covering = [span for span in spans if span.start < end and start < span.end]
        if len(covering) == 1 and 2 * (covering[0].end - covering[0].start) > end - start:
            span = covering[0]
            if long_form_start(text[short_start:short_end], text[span.start : span.end]) is not None:
                start, end = span.start, span.end
        yield text[short_start:short_end], " ".join(text[start:end].split())


def _likeness(long: str, meaning: Method | str) -> float:
    names = spellings(meaning) if isinstance(meaning, Method) else (meaning,)
    ours = " ".join(name_words(long))
    return max(SequenceMatcher(None, ours, " ".join(name_words(name))).ratio() for name in names)


def _alike(long: str, meaning: Method | str) -> bool:
    return _likeness(long, meaning) >= _SAME_LONG_FORM
