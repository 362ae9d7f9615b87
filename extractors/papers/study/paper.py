"""A paper as one searchable text, and how much each of its sentences says about what the paper itself studies."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import Generic, NamedTuple, TypeVar

from extractors.papers.results import PaperSentence
from extractors.phrases import PhraseFinder, leftmost_longest
from extractors.sections import TITLE

T = TypeVar("T")

# The unit of weight is one ordinary sentence of an abstract.
_TITLE_WEIGHT = 3.0
_BODY_WEIGHT = 0.25
_SECTION_WEIGHTS = (
    (r"acknowledg|reference|bibliograph|funding|affiliation|author|competing|conflicts? of|disclaimer|availability", 0),
    (r"abstract|^summary$|key ?words|highlights", 1),
    (r"(?:study|research|test|field|project) (?:area|site|region|basin|catchment|domain|location)|case stud", 1),
    (r"(?:area|region|site)s? (?:of (?:study|interest)|description)|(?:geograph|geolog|region|physic)\w+ setting", 1),
    (r"introduction|background|literature|related work|previous|discussion", 0.1),
    (r"conclu|summary", 0.4),
)
_LONGEST_ABSTRACT = 30
"""In sentences. A longer text is weighed by its sections."""
_SENTENCES_PER_UNIT = 200
_OWN_WORK_FACTOR = 1.5
_CITING_FACTOR = 0.4
_EXAMPLE_FACTOR = 0.25
_IN_NAME_FACTOR = 0.3
_CONTEXT = 90
MOST_EVIDENCE = 3

_OWN_WORK = re.compile(
    r"\b(?:[Tt]h(?:is|e present) (?:study|paper|work|article|research)|[Cc]ase stud|[Ss]tudy (?:area|site|region)"
    r"|[Ww]e (?:[a-z]+ly )?(?:stud|appl|analy|investigat|examin|focus|simulat|select|present|assess|test))"
)
_CITATION = re.compile(r"et al\b|\[\d+[\],–-]|[a-z], (?:19|20)\d\d[a-z]?[;)]")
_COPYRIGHT = re.compile(r"©|\([Cc]\) ?(?:19|20)\d\d|Copyright|Published by|Licensee ")
_ABOUT_AUTHORS = re.compile(
    r"rights reserved|@\w|orresponding author|(?:funded|supported|financed) by the [A-Z]"
    r"|^\W?\d? ?(?:Department|School|College|Faculty|Institute) of"
)
_EXAMPLE = re.compile(
    r"\b(?:such as|e\. ?g\.|[Ff]or (?:example|instance)|[Uu]nlike|(?<!-)like|than (?:in|that|those|for)|similar to"
    r"|contrast (?:to|with)|[Cc]ompar(?:ed|ing|able|ison) (?:to|with)|(?:originally|first) (?:develop|propos|design)ed"
    r"|elsewhere)(?!\w| \d)(?:(?!\b(?:we|is|are|was|were|has|have|observ\w+|measure\w+)\b)[^;:)]){0,60}$"
)


class Hit(NamedTuple, Generic[T]):
    """A phrase in a sentence, with what it means."""

    sentence: int
    start: int
    end: int
    meaning: T


@cache
def _plain_letters() -> list[str]:
    unaccented = (unicodedata.normalize("NFD", chr(code))[0] for code in range(0x2070))
    return [letter if letter.isalnum() else " " for letter in unaccented]


def plain(text: str) -> str:
    """Without accents, and with blanks for punctuation. One character for one, so that offsets hold."""
    return text.translate(_plain_letters())


def word_finder(phrases: Iterable[tuple[str, T]]) -> PhraseFinder[T]:
    """For `Paper.find`: a blank at each end keeps a plain phrase from matching inside a word."""
    return PhraseFinder((f" {phrase} ", meaning) for phrase, meaning in phrases)


class Paper:
    def __init__(self, sentences: Sequence[PaperSentence]) -> None:
        self.sentences = sentences
        self.texts = [_in_mixed_case(_without_copyright(sentence.text)) for sentence in sentences]
        self.is_abstract = len(sentences) <= _LONGEST_ABSTRACT
        self.unit = 1 if self.is_abstract else 1 + len(sentences) / _SENTENCES_PER_UNIT
        """The weight that evidence needs: a long text names more things by chance."""
        self._plain = " " + " \n ".join(map(plain, self.texts)) + " "
        self._starts = list(accumulate((len(text) + 3 for text in self.texts), initial=1))
        self._weights: dict[int, float] = {}
        self._counts: dict[str, int] = {}

    def find(self, finder: PhraseFinder[T], *, lower: bool = False) -> Iterator[Hit[T]]:
        """In order; of overlapping phrases the first and longest."""
        padded = finder.find_all(self._plain.lower() if lower else self._plain)
        for start, end, meaning in leftmost_longest((start + 1, end - 1, meaning) for start, end, meaning in padded):
            index = bisect_right(self._starts, start) - 1
            yield Hit(index, start - self._starts[index], end - self._starts[index], meaning)

    def count(self, word: str) -> int:
        if word not in self._counts:
            self._counts[word] = self._plain.count(f" {word} ")
        return self._counts[word]

    def before(self, hit: Hit[T]) -> str:
        return self.texts[hit.sentence][max(0, hit.start - _CONTEXT) : hit.start]

    def after(self, hit: Hit[T]) -> str:
        return self.texts[hit.sentence][hit.end : hit.end + _CONTEXT]

    def is_title(self, index: int) -> bool:
        return self.sentences[index].section == TITLE

    def weight(self, hit: Hit[T]) -> float:
        """Less in an example or a comparison, and inside the name of a method or a data set."""
        if hit.sentence not in self._weights:
            self._weights[hit.sentence] = self._sentence_weight(hit.sentence)
        weight = self._weights[hit.sentence]
        if any(span.start < hit.end and hit.start < span.end for span in self.sentences[hit.sentence].spans):
            weight *= _IN_NAME_FACTOR
        return weight * _EXAMPLE_FACTOR if _EXAMPLE.search(self.before(hit)) else weight

    def _sentence_weight(self, index: int) -> float:
        if self.is_title(index):
            return _TITLE_WEIGHT * self.unit
        text = self.texts[index]
        weight = _section_weight(self.sentences[index].section or "")
        if not weight or _ABOUT_AUTHORS.search(text):
            return 0
        if _OWN_WORK.search(text):
            return _OWN_WORK_FACTOR * (1 if self.is_abstract else max(weight, 2 * _BODY_WEIGHT))
        if self.is_abstract:
            return 1
        return weight * _CITING_FACTOR if _CITATION.search(text) else weight


def _without_copyright(text: str) -> str:
    """The notice often runs on from an abstract's last sentence."""
    return _COPYRIGHT.split(text, maxsplit=1)[0]


def _in_mixed_case(text: str) -> str:
    """Older titles are in capitals, which hides their names."""
    if not text.isupper():
        return text
    return re.sub(r"\b(?!USA?\b|UK\b)[A-Z]{2,}", lambda word: word[0].capitalize(), text)


@lru_cache(maxsize=256)
def _section_weight(heading: str) -> float:
    matching = (weight for pattern, weight in _SECTION_WEIGHTS if re.search(pattern, heading, re.IGNORECASE))
    return next(matching, _BODY_WEIGHT)


def ranked(evidence: Mapping[str, Iterable[tuple[int, float]]]) -> list[tuple[str, float]]:
    """Each id with the total weight of its sentences, the heaviest first."""
    totals = ((id, sum(weight for _, weight in weighed)) for id, weighed in evidence.items())
    return sorted(totals, key=lambda item: -item[1])


def best_evidence(weighed: Iterable[tuple[int, float]]) -> tuple[int, ...]:
    """The most telling sentences, best first."""
    best_first = sorted(weighed, key=lambda item: (-item[1], item[0]))
    return tuple(dict.fromkeys(sentence for sentence, weight in best_first if weight > 0))[:MOST_EVIDENCE]
