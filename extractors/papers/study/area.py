"""The study area: which of the places that a paper names it is about."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from extractors.papers.results import Finding
from extractors.papers.study.paper import Hit, Paper, best_evidence, ranked
from extractors.papers.study.place_names import NOWHERE, PlaceName, place_names
from extractors.places.gazetteer import country_of, lineage, most_exact

_LEAST_WEIGHT = 0.9
_LEAST_FULL_TEXT_WEIGHT = 1.2
_LEAST_SHARE = 0.3
"""Of the weight of the most named place."""
_APPOSITION = (", ", " (", " in ")


class Located(NamedTuple):
    sentence: int
    start: int
    id: str
    weight: float


def locate(paper: Paper) -> list[Located]:
    """Every mention of a place in a country that the paper studies."""
    hits = [hit for hit in place_names(paper) if paper.weight(hit)]
    support: Counter[str] = Counter()
    for hit in hits:
        if hit.meaning.kind in ("region", "city") and len(hit.meaning.ids) == 1:
            support.update(place.id for place in lineage(hit.meaning.ids[0]))

    firm: list[Located] = []
    hinted: list[Located] = []
    for hit, following in zip_longest(hits, hits[1:]):
        kind, ids = hit.meaning
        id = _meant(ids, support)
        if id != NOWHERE and not _placed_elsewhere(paper, hit, id, following):
            id = _unless_namesake(id, support) if kind == "town" else id
            is_firm = kind == "region" or (kind in ("river", "city") and len(ids) == 1)
            (firm if is_firm else hinted).append(Located(hit.sentence, hit.start, id, paper.weight(hit)))
    countries = _prominent(paper, ((country_of(m.id), m.weight) for m in firm))
    countries = countries or _prominent(paper, ((country_of(m.id), m.weight) for m in firm + hinted))[:1]
    return sorted(mention for mention in firm + hinted if country_of(mention.id) in countries)


def study_area(paper: Paper, mentions: Sequence[Located]) -> tuple[Finding, ...]:
    """The most exact places, the most named first."""
    by_place = defaultdict(list)
    for mention in mentions:
        for place in lineage(mention.id):
            by_place[place.id].append((mention.sentence, mention.weight))
    countries = [id for id in by_place if id == country_of(id)]
    divisions = _prominent(paper, ((m.id, m.weight) for m in mentions if m.id not in countries))
    exact = {id: by_place[id] for id in most_exact([*divisions, *countries])}
    return tuple(Finding(id, best_evidence(exact[id])) for id, _ in ranked(exact))


def _meant(ids: Sequence[str], support: Counter[str]) -> str:
    """The namesake that lies in the most exact place which the paper names; for none or a tie, the first."""
    if len(ids) == 1:
        return ids[0]
    fits = {id: [support[place.id] for place in lineage(id) if support[place.id]] for id in ids if id != NOWHERE}
    best = max(fits, key=lambda id: (len(fits[id]), fits[id]))
    return best if fits[best] else ids[0]


def _unless_namesake(id: str, support: Counter[str]) -> str:
    """A county outside the provinces that the paper names only shares its spelling with the place meant."""
    country, *divisions = lineage(id)
    if divisions and not support[divisions[0].id] and any(lineage(other)[1:] for other in support):
        return country.id
    return id


def _placed_elsewhere(paper: Paper, hit: Hit[PlaceName], id: str, following: Hit[PlaceName] | None) -> bool:
    """As in `Alexandria, Virginia`."""
    if hit.meaning.kind == "region" or not following or following.sentence != hit.sentence:
        return False
    holder = following.meaning
    return (
        holder.kind == "region"
        and paper.texts[hit.sentence][hit.end : following.start] in _APPOSITION
        and country_of(id) not in map(country_of, holder.ids)
    )


def _prominent(paper: Paper, weighed: Iterable[tuple[str, float]]) -> list[str]:
    totals: dict[str, float] = defaultdict(float)
    for id, weight in weighed:
        totals[id] += weight
    floor = _LEAST_WEIGHT if paper.is_abstract else _LEAST_FULL_TEXT_WEIGHT * paper.unit
    least = max(floor, _LEAST_SHARE * max(totals.values(), default=0))
    return sorted((id for id, total in totals.items() if total >= least), key=lambda id: -totals[id])
