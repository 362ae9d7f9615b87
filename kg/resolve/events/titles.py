"""Names an Event in English and in Chinese."""

from collections import Counter
from collections.abc import Sequence

from extractors.hazards import HAZARDS
from extractors.places.gazetteer import country_of, lineage, place
from extractors.places.names import stem
from kg.resolve.events.days import year_of
from kg.resolve.events.names import Disaster, Region, cyclones_called, region_called
from kg.resolve.events.places import COUNTY, depth, zone_of
from kg.resolve.events.sketch import Sketch
from kg.resolve.events.studies import Study
from kg.resolve.events.votes import commonest

_STORM_WORDS = {"Typhoon": "台风", "Hurricane": "飓风", "Cyclone": "气旋", "Storm": "风暴"}
_EVERYDAY_WORDS = {
    "wildfire": "山火",
    "landslide": "山体滑坡",
    "flood": "洪灾",
    "attack": "袭击事件",
    "pollution": "污染事件",
    "poisoning": "中毒事件",
    "stampede": "踩踏事故",
    "collapse": "坍塌事故",
}
_ZONES_ZH = {"southern": "中国南方", "northern": "中国北方", "northeastern": "中国东北"}
_PLACES_NAMED = 2
_NAMED_SHARE, _REGION_SHARE, _SORT_SHARE = 0.25, 0.5, 2 / 3
"""The shares of its reports that put a proper name, a region or a sort into an Event's name."""


def event_names(
    news: Sketch, studies: Sequence[Study], *, hazard: str, when: str | None, places: Sequence[str]
) -> tuple[str, str]:
    """`when` is its date, or else that of its first report."""
    if hazard in ("cyclone", "storm") and (storm := _storm_names(news, studies)):
        return storm
    year = when[:4] if when else ""
    if disaster := _disaster(news, studies):
        if disaster.hazard == "epidemic":
            return disaster.english[0], disaster.chinese[0]
        year = str(year_of(disaster.first))
        where, where_zh = disaster.english[0], disaster.chinese[0]
    elif region := _region(news, studies, places):
        where, where_zh = region.english[0], region.chinese[0]
    else:
        where, where_zh = _where(places)
        if not news.reports:
            where = commonest(study.claim.event.name or "" for study in studies if study.name) or where
    what, what_zh = _what(news, hazard)
    if proper := _proper_name(news):
        if hazard == "air_accident":
            where, where_zh, what, what_zh = f"Flight {proper}", f"{proper}航班", "accident", "事故"
        elif hazard == "water_accident":
            where_zh += f"“{proper}”号"
        elif hazard == "wildfire":
            where_zh += f"“{proper}”"
        else:
            where_zh, what_zh = where_zh + proper, "喷发" if hazard == "volcano" else "事故"
    english = " ".join(filter(None, (year, where, what)))
    return english[0].upper() + english[1:], f"{year and year + '年'}{where_zh}{what_zh}"


def _what(news: Sketch, hazard: str) -> tuple[str, str]:
    sort = commonest(sort for report in news.reports if report.claim.hazard == hazard for sort in report.wording.sorts)
    if not sort or news.sorts[sort] / len(news.reports) <= _SORT_SHARE:
        return HAZARDS[hazard].name, _EVERYDAY_WORDS.get(hazard, HAZARDS[hazard].name_zh)
    english, chinese = sort
    return (f"{english} outbreak", f"{chinese}疫情") if hazard == "epidemic" else (english, chinese)


def _storm_names(news: Sketch, studies: Sequence[Study]) -> tuple[str, str] | None:
    storm = commonest([*news.storms.elements(), *(study.storm for study in studies if study.storm)])
    if not storm:
        return None
    said = Counter({title: sum(word in r.wording.text for r in news.sample) for title, word in _STORM_WORDS.items()})
    years = {news.year, *(year_of(study.period.first) for study in studies if study.period)}
    known = max(cyclones_called(storm), key=lambda each: (each.year in years - {None}, said[each.title]), default=None)
    if known:
        return f"{known.title} {known.english[0]}", _STORM_WORDS[known.title] + known.chinese[0]
    name = commonest(study.claim.event.name or "" for study in studies if study.storm == storm) or storm
    title = said.most_common(1)[0][0] if news.reports else "Cyclone"
    return f"{title} {name}", _STORM_WORDS[title] + name


def _disaster(news: Sketch, studies: Sequence[Study]) -> Disaster | None:
    return min([*news.disasters, *(study.disaster for study in studies if study.disaster)], default=None)


def _proper_name(news: Sketch) -> str | None:
    """That of the flight, ship, mine or volcano, unless few reports give it: then it may be another's."""
    name = commonest(name for report in news.reports for name in report.names)
    mentions = sum(name in report.names for report in news.reports)
    return name if mentions >= _NAMED_SHARE * len(news.reports) else None


def _region(news: Sketch, studies: Sequence[Study], places: Sequence[str]) -> Region | None:
    """The state or city abroad that half of the claims name. A storm over many states is none of theirs."""
    named: list[Region | None] = [
        region
        for report in news.reports
        for region in filter(None, map(region_called, report.localities))
        # The body of a quake's report also names the cities that only felt it.
        if report.claim.hazard != "earthquake" or any(name in report.wording.headline for name in region.chinese)
    ]
    named += [study.region for study in studies]
    votes = Counter(region for region in named if region and [region.country] == list(places))
    ranked = sorted(votes, key=lambda region: (-votes[region], region))
    if not ranked or votes[ranked[0]] < _REGION_SHARE * len(news.reports):
        return None
    return None if ranked[_PLACES_NAMED:] and votes[ranked[_PLACES_NAMED]] == votes[ranked[0]] else ranked[0]


def _where(places: Sequence[str]) -> tuple[str, str]:
    if len(places) > _PLACES_NAMED:
        if len(set(map(zone_of, places))) == 1 and (zone := zone_of(places[0])):
            return f"{zone} China", _ZONES_ZH[zone]
        places = sorted({country_of(id) for id in places})
    # A city's districts are little known, and many have namesakes.
    shown = [lineage(id)[-2] if depth(id) == COUNTY and place(id).name.endswith("区") else place(id) for id in places]
    english = "–".join(each.name_en for each in shown[:_PLACES_NAMED])
    chinese = "、".join(stem(each.name) if each.parent else each.name for each in shown[:_PLACES_NAMED])
    return ("multi-country", f"{chinese}等国") if shown[_PLACES_NAMED:] else (english, chinese)
