"""Names an Event in English and in Chinese."""

from collections import Counter
from collections.abc import Iterable, Sequence

from extractors.hazards import HAZARDS
from extractors.places.gazetteer import common_place, lineage, place
from extractors.places.names import stem
from kg.resolve.events.days import day_of, year_of
from kg.resolve.events.names import Disaster, cyclones_called, disasters, region_called
from kg.resolve.events.places import overlap
from kg.resolve.events.sketch import Sketch
from kg.resolve.events.studies import Study
from kg.resolve.events.wording import sort_names

_STORM_WORDS = {"Typhoon": "台风", "Hurricane": "飓风", "Cyclone": "气旋", "Storm": "风暴"}
_EVERYDAY_WORDS = {"wildfire": "山火", "landslide": "山体滑坡", "flood": "洪灾"}
_PLACES_NAMED = 2


def event_names(
    news: Sketch, studies: Sequence[Study], *, hazard: str, when: str | None, places: Sequence[str]
) -> tuple[str, str]:
    """`when` is its date, or else that of its first report."""
    if hazard in ("cyclone", "storm") and (storm := _storm_names(news, studies)):
        return storm
    what = HAZARDS[hazard].name, _EVERYDAY_WORDS.get(hazard, HAZARDS[hazard].name_zh)
    year = when[:4] if when else ""
    if disaster := _disaster(news, studies, hazard, day_of(when), places):
        year, where = str(year_of(disaster.first)), (disaster.english[0], disaster.chinese[0])
    else:
        where = _flight(news, hazard) or _where(news, studies, places)
        sorts = Counter(
            sort for report in news.reports if report.claim.hazard == hazard for sort in report.wording.sorts
        )
        if (sort := _commonest(sorts.elements())) and sorts[sort] * 2 > len(news.reports):
            what = sort_names(sort)
    english = " ".join(filter(None, (year, where[0], what[0])))
    return english[0].upper() + english[1:], f"{year and year + '年'}{where[1]}{what[1]}"


def _commonest(names: Iterable[str]) -> str | None:
    votes = Counter(names)
    return max(sorted(votes), key=votes.__getitem__, default=None)


def _storm_names(news: Sketch, studies: Sequence[Study]) -> tuple[str, str] | None:
    storm = _commonest([*news.storms.elements(), *(study.storm for study in studies if study.storm)])
    if not storm:
        return None
    said = Counter({title: sum(word in r.wording.text for r in news.sample) for title, word in _STORM_WORDS.items()})
    years = {news.year, *(year_of(study.period.first) for study in studies if study.period)}
    known = max(cyclones_called(storm), key=lambda each: (each.year in years - {None}, said[each.title]), default=None)
    if known:
        return f"{known.title} {known.english[0]}", _STORM_WORDS[known.title] + known.chinese[0]
    name = _commonest(study.claim.event.name or "" for study in studies if study.storm == storm) or storm
    title = said.most_common(1)[0][0] if news.reports else "Cyclone"
    return f"{title} {name}", _STORM_WORDS[title] + name


def _disaster(
    news: Sketch, studies: Sequence[Study], hazard: str, day: int | None, places: Sequence[str]
) -> Disaster | None:
    called = [*news.disasters, *(study.disaster for study in studies if study.disaster)]
    floods = (
        each for each in disasters() if each.hazard == hazard == "flood" and day and each.first <= day <= each.last
    )
    return min(
        called or [each for each in floods if set(places) <= set(each.places) and overlap(places, each.places)],
        default=None,
    )


def _flight(news: Sketch, hazard: str) -> tuple[str, str] | None:
    flight = _commonest(name for report in news.reports for name in report.names) if hazard == "air_accident" else None
    return (flight, f"{flight}航班") if flight else None


def _where(news: Sketch, studies: Sequence[Study], places: Sequence[str]) -> tuple[str, str]:
    regions = [region_called(name) for report in news.reports for name in report.localities]
    regions += [study.region for study in studies]
    votes = Counter(region for region in regions if region and [region.country] == list(places))
    leaders = sorted(votes, key=lambda region: (-votes[region], region))[: _PLACES_NAMED + 1]
    # A storm over many states is none of theirs.
    if (
        leaders
        and votes[leaders[0]] * 2 >= len(news.reports)
        and votes[leaders[-1]] * (len(leaders) > _PLACES_NAMED) < votes[leaders[0]]
    ):
        return leaders[0].english[0], leaders[0].chinese[0]
    shown = [place(id) for id in places]
    if len(shown) > _PLACES_NAMED and (holder := common_place(places)):
        shown = [holder]
    more = len(shown) > _PLACES_NAMED
    shown = shown[:_PLACES_NAMED]
    english = "–".join(each.name_en for each in shown) + (" region" if more else "")
    chinese = "、".join(stem(each.name) if len(lineage(each.id)) > 1 else each.name for each in shown)
    proper = _commonest(study.claim.event.name or "" for study in studies if study.name)
    return (proper if proper and not news.reports else english), chinese + ("等国" if more else "")
