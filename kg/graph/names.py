"""From what a user calls a hazard, place, method or event, in either language, to its id."""

import difflib
import logging
import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from extractors.hazards import FLOOD_TYPES, HAZARDS
from extractors.places.gazetteer import LEVELS, all_places
from kg.errors import UsageError

if TYPE_CHECKING:
    from kg.graph.store import Store

_CHOICES_SHOWN = 5
_CLEAR_LEAD = 3
"""A name that fits several events means the one with this many times the documents of the next."""
_HAZARD_WORDS = {"typhoon": "cyclone", "hurricane": "cyclone", "飓风": "cyclone", "洪水": "flood", "洪灾": "flood"}
_PLACE_ENDING = "(?:[省市县区州盟旗]|.*(?:自治.|地区|特别行政区)| (?:province|city|county|district|prefecture))?"
_CHINESE = "\u3400-\u9fff"

_EVENT_BY_ID = """
OPTIONAL MATCH (e:Event {id: $id})
OPTIONAL MATCH (:Report {id: $id})-[:REPORTS]->(reported:Event)
RETURN coalesce(e.id, reported.id)"""
_EVENTS_BY_WORDS = """
MATCH (e:Event)
WITH e, toLower(e.name + ' ' + e.name_zh + ' ' + coalesce(e.date, '')) AS words
WHERE words CONTAINS $terms[0] AND all(term IN $terms WHERE words CONTAINS term)
RETURN e.id AS id, e.name, e.name_zh, e.date, COUNT { (e)<-[:REPORTS|STUDIES]-() } AS documents
ORDER BY documents DESC, id"""
_METHODS_BY_NAME = """
MATCH (m:Method) WHERE toLower(m.name) CONTAINS $name OR any(alias IN m.aliases WHERE toLower(alias) = $name)
RETURN m.id AS id, m.name, m.aliases, COUNT { (m)<-[:USES]-() } AS papers ORDER BY papers DESC, id"""

log = logging.getLogger(__name__)


def hazard_id(text: str) -> str:
    hazards = HAZARDS | FLOOD_TYPES
    ids = {name: id for id, hazard in hazards.items() for name in (id, hazard.name, hazard.name_zh)} | _HAZARD_WORDS
    name = text.lower().removesuffix("s")
    if name in ids:
        return ids[name]
    if len(partly := [id for id, hazard in hazards.items() if name and name in hazard.name_zh]) == 1:
        return partly[0]
    raise UsageError(f"{text!r} is not a hazard; the hazards are {', '.join(hazards)}")


def place_id(text: str) -> str:
    """A name may lack its ending (四川, Wenchuan). Of namesakes the largest is meant, if it is alone at its level."""
    places, name = all_places(), text.lower()
    if text.upper() in places:
        return text.upper()
    names = {id: [n.lower() for n in (p.name, p.name_en, *p.aliases, *p.aliases_en)] for id, p in places.items()}
    with_ending = re.compile(re.escape(name) + _PLACE_ENDING)
    fitting = [places[id] for id in places if any(map(with_ending.fullmatch, names[id]))]
    if not fitting:
        every_name = {n for own in names.values() for n in own}
        raise _unknown("place", text, difflib.get_close_matches(name, every_name, n=_CHOICES_SHOWN, cutoff=0.75))
    level = min((place.level for place in fitting), key=LEVELS.index)
    largest = [place for place in fitting if place.level == level]
    if len(largest) > 1:
        raise _ambiguous(text, (f"{p.id} ({places[p.parent].name if p.parent else ''}{p.name})" for p in largest))
    return largest[0].id


def method_id(store: "Store", text: str) -> str:
    name = text.lower()
    if store.query("MATCH (m:Method {id: $id}) RETURN m.id", {"id": name}).rows:
        return name
    found = store.query(_METHODS_BY_NAME, {"name": name}).rows
    named = [row for row in found if row[1].lower() == name]
    fitting = named or [row for row in found if name in map(str.lower, row[2] or ())]
    if not fitting:
        raise _unknown("method", text, [row[1] for row in found[:_CHOICES_SHOWN]])
    if len(fitting) > 1:
        raise _ambiguous(text, (f"{id} ({title})" for id, title, *_ in fitting))
    return str(fitting[0][0])


def event_id(store: "Store", text: str) -> str:
    """By its id, the id of one of its reports, or words of its names and date: `Wenchuan 2008`, `汶川地震`."""
    if found := store.query(_EVENT_BY_ID, {"id": text}).rows[0][0]:
        return str(found)
    # Chinese has no spaces, and 汶川地震 must find 汶川县地震.
    terms = re.findall(rf"[{_CHINESE}]|[^\s,{_CHINESE}]+", text.lower())
    events = store.query(_EVENTS_BY_WORDS, {"terms": terms}).rows if terms else []
    in_order = re.compile(".*?".join(term for term in terms if re.match(f"[{_CHINESE}]", term)))
    events = [event for event in events if in_order.search(event[2])]
    events = [event for event in events if text.lower() in (event[1].lower(), event[2].lower())] or events
    if not events:
        raise UsageError(f"No event is called {text!r}; `kg query events` lists them")
    choices = [f"{id} ({name}, {name_zh}, {date or 'undated'})" for id, name, name_zh, date, _ in events]
    if len(events) > 1:
        if events[0][-1] < _CLEAR_LEAD * max(events[1][-1], 1):
            raise _ambiguous(text, choices)
        log.warning("%r fits %d events; taking the one with most documents, %s", text, len(events), choices[0])
    return str(events[0][0])


def _unknown(kind: str, text: str, near: Sequence[str]) -> UsageError:
    return UsageError(f"No {kind} is called {text!r}" + (f"; did you mean {' or '.join(near)}?" if near else ""))


def _ambiguous(text: str, choices: Iterable[str]) -> UsageError:
    listed = list(choices)
    more = f"; and {len(listed) - _CHOICES_SHOWN} more" if len(listed) > _CHOICES_SHOWN else ""
    return UsageError(f"{text!r} is ambiguous. Give an id: {'; '.join(listed[:_CHOICES_SHOWN])}{more}")
