"""The particular disasters that a paper studies, each put together from its mentions."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from extractors.papers.results import StudiedEvent
from extractors.papers.study.area import Located
from extractors.papers.study.event_mentions import WEATHER, EventMention
from extractors.papers.study.paper import Paper, best_evidence
from extractors.places.gazetteer import country_of

_LEAST_WEIGHT = 0.9
_LEAST_UNDATED_WEIGHT = 1.4
"""A famous name is dropped once in passing more readily than a date is given."""
_LEAST_SHARE = 0.2
"""Of the weight of the most mentioned disaster."""
_MONTH = len("2012-07")
_PRECISIONS = (len("2012"), _MONTH, len("2012-07-21"))
_BESIDE = 25
"""Characters between a date and the place that it goes with."""


def studied_events(
    paper: Paper, mentions: Sequence[EventMention], located: Sequence[Located], area: Sequence[str]
) -> tuple[StudiedEvent, ...]:
    """`area` is the study area, the most named place first."""
    groups: list[list[EventMention]] = []
    # Names first, then fuller dates, so that a vaguer mention finds the disaster that it refers to.
    for mention in sorted(mentions, key=lambda m: (not m.name, -len(m.date or ""), -m.weight)):
        if group := next((group for group in groups if _refers_to(mention, group)), None):
            group.append(mention)
        elif mention.weight:
            groups.append([mention])
    weights = [sum(mention.weight for mention in group) for group in groups]
    least = _LEAST_SHARE * max(weights, default=0)
    by_sentence = {sentence: list(places) for sentence, places in groupby(located, key=lambda place: place.sentence)}
    countries = dict(_countries(paper, mentions, by_sentence))
    events = (
        _event(group, by_sentence, countries, area)
        for group, weight in zip(groups, weights, strict=True)
        if weight >= max(least, paper.unit * (_LEAST_WEIGHT if _date(group) else _LEAST_UNDATED_WEIGHT))
    )
    return tuple(sorted(events, key=lambda event: min(event.evidence)))


def _date(group: Sequence[EventMention]) -> str | None:
    """The year that is given most, then the month, then the day."""
    dates = [mention.date for mention in group if mention.date]
    votes = Counter(date[:length] for date in dates for length in _PRECISIONS if len(date) >= length)
    return max(dates, key=lambda date: [votes[date[:n]] for n in _PRECISIONS if len(date) >= n], default=None)


def _refers_to(mention: EventMention, group: Sequence[EventMention]) -> bool:
    first = group[0]
    if mention.hazard != first.hazard and not (first.name and {mention.hazard, first.hazard} <= WEATHER):
        return False
    if mention.name and first.name:
        if set(mention.name.split()).isdisjoint(first.name.split()):
            return False
        # Floods recur under one place's name. A named storm or drought beside another year is still the same one.
        if first.hazard in ("cyclone", "drought") or not (mention.date and first.date):
            return True
    date = next((other.date for other in group if other.date), None)
    if not (date and mention.date):
        return any(other.sentence == mention.sentence for other in group) and bool(mention.date)
    # Days of one month are stages of one disaster more often than two disasters.
    shared = min(len(date), len(mention.date), _MONTH)
    return date[:shared] == mention.date[:shared]


def _countries(
    paper: Paper, mentions: Sequence[EventMention], located: Mapping[int, Sequence[Located]]
) -> Iterator[tuple[EventMention, str]]:
    """The country beside each mention, or the one in the same turn where the sentence pairs two lists."""
    for sentence, in_sentence in groupby(sorted(mentions, key=lambda m: (m.sentence, m.start)), lambda m: m.sentence):
        own, places = list(in_sentence), located.get(sentence, ())
        named = dict.fromkeys(country_of(place.id) for place in places)
        if "respectively" in paper.texts[sentence] and len(named) == len(own):
            yield from zip(own, named, strict=True)
        elif places:
            yield from ((mention, country_of(_nearest(mention, places).id)) for mention in own)


def _nearest(mention: EventMention, places: Sequence[Located]) -> Located:
    return min(places, key=lambda place: min(abs(place.start - mention.start), _BESIDE))


def _event(
    group: Sequence[EventMention],
    located: Mapping[int, Sequence[Located]],
    countries: Mapping[EventMention, str],
    area: Sequence[str],
) -> StudiedEvent:
    votes = [countries[mention] for mention in group if mention in countries]
    country = max(votes or map(country_of, area), key=votes.count, default=None)
    beside = {place.id for mention in group for place in located.get(mention.sentence, ())}
    inside = [id for id in area if country_of(id) == country]
    return StudiedEvent(
        hazard=group[0].hazard,
        date=_date(group),
        country=country,
        place_ids=tuple([id for id in inside if id in beside] or inside),
        name=group[0].name,
        magnitude=next((mention.magnitude for mention in group if mention.magnitude), None),
        evidence=best_evidence((mention.sentence, mention.weight) for mention in group),
    )
