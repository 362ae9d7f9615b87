"""Pairs of methods, and of events, that may be one. They are suggestions: nothing here changes the graph."""

import datetime
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from extractors.places.gazetteer import all_places, contains
from kg.pages.site import Row
from kg.resolve.events.places import region_of

_DAYS_APART = 2
_SHORTEST_ACRONYM = 3
_FILLERS = frozenset("a an and for of the".split())
_GENERIC = frozenset("algorithm analysis approach data dataset framework method model software technique".split())
_PROPER_NAME = re.compile(r"^(?:Typhoon|Hurricane|Cyclone|Storm) (.+)|\bFlight (\S+)")


class Pair(NamedTuple):
    lesser: Row
    greater: Row
    """The one with more documents."""
    reason: str


def similar_methods(methods: Sequence[Row]) -> list[Pair]:
    """Digits and `+` count, so Sentinel-1 is not like Sentinel-2. Two entries of the lexicon are known to differ."""
    spelt: dict[str, Row] = {}
    abbreviated: dict[str, Row] = {}
    ranked = sorted(methods, key=lambda method: (not method["family"], -method["papers"], method["id"]))
    pairs = []
    for method in ranked:
        words = [word for word in re.findall(r"[^\W_]+\+*", method["name"].lower()) if word not in _FILLERS]
        key = "".join(
            map(_stem, [word for word in words if _stem(word) not in _GENERIC and word not in _GENERIC] or words)
        )
        initials = "".join(word[0] for word in words) if len(words) >= _SHORTEST_ACRONYM else None
        short = method["name"].lower() if method["name"].isupper() else None
        if not method["family"]:
            if key in spelt:
                pairs.append(Pair(method, spelt[key], "Nearly the same name"))
            elif other := abbreviated.get(f"long {short}") or abbreviated.get(f"short {initials}"):
                pairs.append(Pair(method, other, "One may abbreviate the other"))
        spelt.setdefault(key, method)
        if initials:
            abbreviated.setdefault(f"long {initials}", method)
        if short:
            abbreviated.setdefault(f"short {short}", method)
    return sorted(
        pairs, key=lambda pair: (pair.reason.startswith("One"), -pair.lesser["papers"], -pair.greater["papers"])
    )


def _stem(word: str) -> str:
    return word.replace("iz", "is").replace("ll", "l").removesuffix("ing").removesuffix("s") if len(word) > 4 else word


def similar_events(events: Sequence[Row]) -> list[Pair]:
    """One hazard, at about one time, where one's place holds the other's, unless they have two proper names."""
    neighbours = defaultdict(list)
    for event in events:
        for region in {region_of(place) for place in event["places"] if place in all_places()} if event["date"] else ():
            neighbours[event["hazard"], region].append(event)
    pairs = {}
    for group in neighbours.values():
        group.sort(key=lambda event: event["date"])
        for position, event in enumerate(group):
            for later in takewhile(partial(_is_close, event), group[position + 1 :]):
                if _share_a_place(event, later) and not _named_apart(event, later):
                    lesser, greater = sorted((event, later), key=lambda each: (_documents(each), each["id"]))
                    when = "the same date" if event["date"] == later["date"] else "close in time"
                    pairs[lesser["id"], greater["id"]] = Pair(lesser, greater, f"Same hazard and area, {when}")
    return sorted(
        pairs.values(),
        key=lambda pair: (pair.lesser["date"] != pair.greater["date"], -_documents(pair.greater), pair.lesser["id"]),
    )


def _is_close(first: Row, second: Row) -> bool:
    earlier: str = first["date"]
    later: str = second["date"]
    if len(earlier) < len("2000-01-01") or len(later) < len(earlier):
        return later.startswith(earlier)
    return (datetime.date.fromisoformat(later) - datetime.date.fromisoformat(earlier)).days <= _DAYS_APART


def _share_a_place(one: Row, other: Row) -> bool:
    return any(contains(a, b) or contains(b, a) for a in one["places"] for b in other["places"])


def _named_apart(one: Row, other: Row) -> bool:
    """A name in Chinese may be that of a storm which the other knows only in English."""
    names = {found[1] or found[2] for event in (one, other) if (found := _PROPER_NAME.search(event["name"]))}
    return len({name.casefold() for name in names}) == 2 and len({name.isascii() for name in names}) == 1


def _documents(event: Row) -> int:
    return int(event["reports"] + event["papers"])
