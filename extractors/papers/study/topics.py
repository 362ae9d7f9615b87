"""The hazards that a paper is about."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from extractors.papers.results import Finding
from extractors.papers.study.paper import Hit, Paper, best_evidence, ranked, word_finder
from extractors.papers.study.terms import FLOOD_TYPE_TERMS, OTHER_SENSES, TERMS, inflected
from extractors.phrases import PhraseFinder

FLOOD = "flood"
_LEAST_MAIN = 0.9
_LEAST_SECONDARY = 2.5
_LEAST_SECONDARY_FLOOD = 1.5
"""Floods come with most other hazards, so a paper that repeats the word is about them too."""
_LEAST_SHARE = 0.2
_LEAST_FLOOD_SHARE_OF_TSUNAMI = 0.8
"""What a tsunami inundates is no flood."""
_OTHER_SENSE_PENALTY = 2


class Term(NamedTuple):
    hazard: str
    strength: float
    """Negative where the hazard's word has another sense."""
    flood_type: str | None = None


@cache
def _finder() -> PhraseFinder[Term]:
    rows = [(phrases, Term(hazard, strength)) for hazard, strength, phrases in TERMS]
    rows += [(phrases, Term(FLOOD, strength, kind)) for kind, strength, phrases in FLOOD_TYPE_TERMS]
    rows += [(phrases, Term(hazard, -_OTHER_SENSE_PENALTY)) for hazard, phrases in OTHER_SENSES.items()]
    return word_finder((phrase, term) for phrases, term in rows for phrase in inflected(phrases))


def hazard_terms(paper: Paper) -> list[Hit[Term]]:
    return list(paper.find(_finder(), lower=True))


def studied_hazards(paper: Paper, terms: Iterable[Hit[Term]]) -> tuple[Finding, ...]:
    """The main one first."""
    evidence = defaultdict(list)
    for hit in terms:
        evidence[hit.meaning.hazard].append((hit.sentence, paper.weight(hit) * hit.meaning.strength))
    hazards: list[Finding] = []
    totals = ranked(evidence)
    for id, total in totals:
        main, most = totals[0]
        secondary = _LEAST_SECONDARY_FLOOD if id == FLOOD else _LEAST_SECONDARY
        least = paper.unit * (_LEAST_MAIN if id == main else secondary)
        share = _LEAST_FLOOD_SHARE_OF_TSUNAMI if (main, id) == ("tsunami", FLOOD) else _LEAST_SHARE
        in_title = sum(weight for index, weight in evidence[id] if paper.is_title(index)) >= least
        if total >= least and (in_title or total >= share * most):
            hazards.append(Finding(id, best_evidence(evidence[id])))
    return tuple(hazards)
