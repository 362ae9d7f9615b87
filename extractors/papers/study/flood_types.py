"""The kinds of flood that a paper about floods is about."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from extractors.papers.results import Finding
from extractors.papers.study.paper import Hit, Paper, best_evidence, ranked, word_finder
from extractors.papers.study.terms import FLOOD_MODIFIERS, FLOOD_SETTINGS, inflected
from extractors.papers.study.topics import FLOOD, Term
from extractors.phrases import PhraseFinder

_LEAST_NAMED = 0.9
_LEAST_SETTING = 2.5
_LEAST_SHARE = 0.3
_LEAST_FLOOD_WORDS = 3
_OPENING_SENTENCES = 3
_IN_PASSING_FACTOR = 0.65
"""Of a kind named past the opening of a paper that hardly speaks of floods: often only a possible consequence."""
_LONGEST_MODIFIERS = 50
_JOINING_WORDS = {"and", "or"}


def flood_types(paper: Paper, terms: Iterable[Hit[Term]]) -> tuple[Finding, ...]:
    """The main one first."""
    floods = [hit for hit in terms if hit.meaning.hazard == FLOOD]
    late_factor = _IN_PASSING_FACTOR if sum(hit.meaning.strength for hit in floods) < _LEAST_FLOOD_WORDS else 1
    named = (
        (kind, hit.sentence, paper.weight(hit) * (1 if hit.sentence < _OPENING_SENTENCES else late_factor))
        for hit in floods
        for kind in _kinds(paper, hit)
    )
    settings = ((hit.meaning, hit.sentence, paper.weight(hit)) for hit in paper.find(_settings(), lower=True))
    return _prominent(paper, named, _LEAST_NAMED) or _prominent(paper, settings, _LEAST_SETTING)[:1]


@cache
def _settings() -> PhraseFinder[str]:
    return word_finder((phrase, kind) for kind, phrases in FLOOD_SETTINGS.items() for phrase in inflected(phrases))


def _kinds(paper: Paper, hit: Hit[Term]) -> Iterator[str]:
    if hit.meaning.flood_type:
        yield hit.meaning.flood_type
    if hit.meaning.strength >= 1:
        for word in reversed(re.findall(r"\w+|[.;:]", paper.before(hit)[-_LONGEST_MODIFIERS:].lower())):
            if word in FLOOD_MODIFIERS:
                yield FLOOD_MODIFIERS[word]
            elif word not in _JOINING_WORDS:
                return


def _prominent(paper: Paper, weighed: Iterable[tuple[str, int, float]], least: float) -> tuple[Finding, ...]:
    """Of kinds, each with a sentence and its weight."""
    evidence = defaultdict(list)
    for kind, sentence, weight in weighed:
        evidence[kind].append((sentence, weight))
    totals = ranked(evidence)
    kept = (id for id, total in totals if total >= max(least * paper.unit, _LEAST_SHARE * totals[0][1]))
    return tuple(Finding(id, best_evidence(evidence[id])) for id in kept)
