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
_LONGEST_MODIFIERS = 50
_JOINING_WORDS = {"and", "or"}


def flood_types(paper: Paper, terms: Iterable[Hit[Term]]) -> tuple[Finding, ...]:
    """The main one first."""
    named = (
        Hit(hit.sentence, hit.start, hit.end, kind)
        for hit in terms
        if hit.meaning.hazard == FLOOD
        for kind in _kinds(paper, hit)
    )
    return (
        _prominent(paper, named, _LEAST_NAMED)
        or _prominent(paper, paper.find(_settings(), lower=True), _LEAST_SETTING)[:1]
    )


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


def _prominent(paper: Paper, hits: Iterable[Hit[str]], least: float) -> tuple[Finding, ...]:
    evidence = defaultdict(list)
    for hit in hits:
        evidence[hit.meaning].append((hit.sentence, paper.weight(hit)))
    totals = ranked(evidence)
    kept = (id for id, total in totals if total >= max(least * paper.unit, _LEAST_SHARE * totals[0][1]))
    return tuple(Finding(id, best_evidence(evidence[id])) for id in kept)
