"""The particular disasters that a paper studies, each put together from its mentions."""

from collections.abc import Iterable, Sequence

from extractors.papers.results import StudiedEvent
from extractors.papers.study.area import Located, country_of, most_exact
from extractors.papers.study.event_mentions import EventMention
from extractors.papers.study.paper import Paper, best_evidence

_LEAST_WEIGHT = 0.9
_LEAST_SHARE = 0.2
"""Of the weight of the most mentioned disaster."""
_SAME_WEATHER = {"flood", "cyclone", "storm"}


def studied_events(
    paper: Paper, mentions: Iterable[EventMention], located: Sequence[Located], area: Sequence[str]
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
    least = max(_LEAST_WEIGHT * paper.unit, _LEAST_SHARE * max(weights, default=0))
    events = (_event(group, located, area) for group, weight in zip(groups, weights, strict=True) if weight >= least)
    return tuple(sorted(events, key=lambda event: min(event.evidence)))


def _date(group: Sequence[EventMention]) -> str | None:
    return max((mention.date for mention in group if mention.date), key=len, default=None)


def _refers_to(mention: EventMention, group: Sequence[EventMention]) -> bool:
    first, date = group[0], _date(group)
    same_weather = {mention.hazard, first.hazard} <= _SAME_WEATHER
    # Days of one month are stages of one disaster more often than two disasters.
    same_time = bool(
        date
        and mention.date
        and date[:7].startswith(mention.date[:7])
        or date
        and mention.date
        and mention.date.startswith(date)
    )
    if mention.name and first.name:
        same_name = not set(mention.name.split()).isdisjoint(first.name.split())
        return (
            same_name
            and (mention.hazard == first.hazard or same_weather)
            and (same_time or not (date and mention.date))
        )
    if first.name and not date:
        return (mention.hazard == first.hazard or same_weather) and any(m.sentence == mention.sentence for m in group)
    return same_time and (mention.hazard == first.hazard or (same_weather and bool(first.name)))


def _event(group: Sequence[EventMention], located: Sequence[Located], area: Sequence[str]) -> StudiedEvent:
    sentences = {mention.sentence for mention in group}
    beside = [place.id for place in located if place.sentence in sentences]
    countries = [country_of(id) for id in beside or area]
    country = max(countries, key=countries.count, default=None)
    places = most_exact(id for id in beside if id != country) or area
    return StudiedEvent(
        hazard=group[0].hazard,
        date=_date(group),
        country=country,
        place_ids=tuple(id for id in places if country_of(id) == country) or ((country,) if country else ()),
        name=group[0].name,
        magnitude=next((mention.magnitude for mention in group if mention.magnitude), None),
        evidence=best_evidence((mention.sentence, mention.weight) for mention in group),
    )
