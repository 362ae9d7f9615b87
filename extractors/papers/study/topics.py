"""The hazards and the kinds of flood that a paper is about."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import ahocorasick

from extractors.papers.results import Finding
from extractors.papers.study.paper import Hit, Paper, best_evidence, phrase_finder
from extractors.papers.study.terms import FLOOD_TYPE_TERMS, OTHER_SENSES, TERMS

FLOOD = "flood"
_LEAST_MAIN = 0.9
_LEAST_SECONDARY = 2.5
_LEAST_SECONDARY_FLOOD = 1.5
"""Floods come with most other hazards, so a paper that repeats the word is about them too."""
_LEAST_SHARE = 0.2
_LEAST_TYPE_SHARE = 0.3
_OTHER_SENSE_PENALTY = 2


class Term(NamedTuple):
    hazard: str
    strength: float
    """Negative where the hazard's word has another sense."""
    flood_type: str | None = None


@cache
def _finder() -> ahocorasick.Automaton:
    rows = [(phrases, Term(hazard, strength)) for hazard, strength, phrases in TERMS]
    rows += [(phrases, Term(FLOOD, strength, kind)) for kind, strength, phrases in FLOOD_TYPE_TERMS]
    rows += [(phrases, Term(hazard, -_OTHER_SENSE_PENALTY)) for hazard, phrases in OTHER_SENSES.items()]
    return phrase_finder(
        (phrase.strip() + ending, term)
        for phrases, term in rows
        for phrase in phrases.split(",")
        for ending in ("", "s", *(("ing", "ings") if phrase.endswith(FLOOD) else ()))
    )


def hazard_terms(paper: Paper) -> list[Hit[Term]]:
    return list(paper.find(_finder(), lower=True))


def topics(paper: Paper, terms: Sequence[Hit[Term]]) -> tuple[tuple[Finding, ...], tuple[Finding, ...]]:
    """The hazards and the flood types, the main one of each first."""
    by_hazard, by_type = defaultdict(list), defaultdict(list)
    for hit in terms:
        if weight := paper.weight(hit):
            by_hazard[hit.meaning.hazard].append((hit.sentence, weight * hit.meaning.strength))
            if hit.meaning.flood_type:
                by_type[hit.meaning.flood_type].append((hit.sentence, weight))

    hazards = []
    ranked = _ranked(by_hazard)
    for id, total in ranked:
        least = (_LEAST_SECONDARY_FLOOD if id == FLOOD else _LEAST_SECONDARY) if hazards else _LEAST_MAIN
        in_title = sum(weight for index, weight in by_hazard[id] if paper.is_title(index)) >= least * paper.unit
        if total >= least * paper.unit and (in_title or total >= _LEAST_SHARE * ranked[0][1]):
            hazards.append(id)
    types = _ranked(by_type) if FLOOD in hazards else []
    kept = [id for id, total in types if total >= max(_LEAST_MAIN * paper.unit, _LEAST_TYPE_SHARE * types[0][1])]
    return _findings(hazards, by_hazard), _findings(kept, by_type)


def _ranked(evidence: dict[str, list[tuple[int, float]]]) -> list[tuple[str, float]]:
    totals = ((id, sum(weight for _, weight in weighed)) for id, weighed in evidence.items())
    return sorted(totals, key=lambda item: -item[1])


def _findings(ids: Iterable[str], evidence: dict[str, list[tuple[int, float]]]) -> tuple[Finding, ...]:
    return tuple(Finding(id, best_evidence(item for item in evidence[id] if item[1] > 0)) for id in ids)
