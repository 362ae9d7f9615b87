"""The places in a paper's sentences where a particular disaster is named or dated."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from extractors.papers.study.dates import Date, dates_in
from extractors.papers.study.event_names import AS_MODIFIER, MAGNITUDE, named_disasters
from extractors.papers.study.paper import Hit, Paper
from extractors.papers.study.topics import FLOOD, Term

WEATHER = {FLOOD, "cyclone", "storm"}
"""One spell of weather is called by any of these."""
_KNOWN_BY_NAME = {"cyclone", "storm", "earthquake"}

# How many words may stand between a date and its hazard. Names and the shortest words are not counted.
_REACH = 3
_REACH_WITH_VERB = 6
_REACH_OF_MONTH = 10
_COUNTED_WORD = re.compile(r"\b(?!the\b)[a-z][\w-]{2,}")

_LEAST_STRENGTH = 0.4
"""Of a word that a date can belong to. `fire` and `TC` are weak only until the paper's hazard is known."""
_FIRST_STORM_NAMES = "1945"
_LONGEST_DROUGHT_YEARS = 15
_NEARBY = 40
_LONGEST_SENTENCE = 1500
"""Anything longer is a flattened table or a list of references, where nearness means nothing."""

_OCCASION = re.compile(r"\b(?:event|episode|disaster|catastrophe)s?\b", re.IGNORECASE)
_WET_OCCASION = re.compile(
    rf"{_OCCASION.pattern}|\b(?:storm|rainstorm|downpour|(?:heavy|extreme|torrential|intense|record)(?: \w+)? "
    r"(?:rain|rainfall|precipitation))s?\b",
    re.IGNORECASE,
)
_HAPPENED = re.compile(
    r"\b(?:occurr|happen|hit\b|struck|took place|affect|caus|experienc|suffer|devastat|trigger|produc|kill|destroy"
    r"|result|led to|swept|underwent|damage|notabl)",
    re.IGNORECASE,
)
_OF_RECORD = re.compile(
    r"\b(?:data|datasets?|maps?|survey\w*|collected|acquired|measure\w+|sampl\w+|launched|published|established|operations"
    r"|built|constructed|installed|implemented|conducted|census|Act|Directive|season|period|land use|campaign)\b"
)
_OTHER_PHENOMENON = re.compile(r"El Ni|La Ni|ENSO")
_IN_LIST = re.compile(r",? ?(?:and|or|&)? ?(?:the |in |on |of )*")


class EventMention(NamedTuple):
    sentence: int
    start: int
    hazard: str
    date: str | None
    name: str | None
    magnitude: float | None
    weight: float


def event_mentions(
    paper: Paper, terms: Sequence[Hit[Term]], hazards: Sequence[str], published: int | None
) -> Iterator[EventMention]:
    """Of the paper's `hazards`, the main one first, and of named storms."""
    by_sentence = defaultdict(list)
    for term in terms:
        readable = len(paper.texts[term.sentence]) <= _LONGEST_SENTENCE
        if readable and (term.meaning.strength >= _LEAST_STRENGTH or term.meaning.hazard in ("wildfire", "cyclone")):
            by_sentence[term.sentence].append(term)
    named = named_disasters(paper, by_sentence)
    nameable = {*hazards, *(WEATHER if hazards[0] in WEATHER else ())}
    for index, text in enumerate(paper.texts):
        if len(text) > _LONGEST_SENTENCE:
            continue
        own = by_sentence.get(index, [])
        dates = list(dates_in(text, published))
        for hit, name in named.get(index, ()):
            date = _date_of_name(text, hit, dates)
            dates = [other for other in dates if other != date]
            if hit.meaning.hazard in nameable and (date or hit.meaning.hazard in _KNOWN_BY_NAME):
                yield _mention(paper, hit, date, name)
        for listed in _lists(text, [date for date in dates if not date.cited]):
            if anchor := _anchor(text, index, own, hazards, listed):
                yield from (_mention(paper, anchor, date, None) for date in listed if _could_last(text, anchor, date))


def _mention(paper: Paper, hit: Hit[Term], date: Date | None, name: str | None) -> EventMention:
    hazard, text = hit.meaning.hazard, paper.texts[hit.sentence]
    size = MAGNITUDE.search(text, max(0, hit.start - _NEARBY), hit.end + _NEARBY) if hazard == "earthquake" else None
    return EventMention(
        sentence=hit.sentence,
        start=date.start if date else hit.start,
        hazard=hazard,
        date=date.iso if date else None,
        name=name,
        magnitude=float(size[1]) if size else None,
        weight=paper.weight(hit),
    )


def _date_of_name(text: str, hit: Hit[Term], dates: Sequence[Date]) -> Date | None:
    def belongs(date: Date) -> bool:
        between = _between(text, hit, date)
        if hit.meaning.hazard == "cyclone" and date.iso < _FIRST_STORM_NAMES:
            return False
        if date.cited:
            return between == " ("
        apart = re.search(r"\band\b|;" if date.start > hit.start else r"\band\b|[;)]", between)
        return not apart and _distance(between) <= _REACH and _could_last(text, hit, date)

    return min(filter(belongs, dates), key=lambda date: len(_between(text, hit, date)), default=None)


def _lists(text: str, dates: Sequence[Date]) -> list[list[Date]]:
    """`2002, 2007 and 2011` share one hazard's word."""
    lists: list[list[Date]] = []
    for date in dates:
        if lists and _IN_LIST.fullmatch(text, lists[-1][-1].end, date.start):
            lists[-1].append(date)
        else:
            lists.append([date])
    return lists


def _anchor(
    text: str, index: int, terms: Sequence[Hit[Term]], hazards: Sequence[str], listed: Sequence[Date]
) -> Hit[Term] | None:
    """The word for the disaster that these are the dates of: a hazard's, or else one such as `event`."""
    dates = Date(listed[0].start, listed[-1].end, max((date.iso for date in listed), key=len), cited=False)
    if _OTHER_PHENOMENON.search(text, max(0, dates.start - _NEARBY // 2), dates.end + _NEARBY // 2):
        return None
    main = Term(FLOOD if FLOOD in hazards and hazards[0] in WEATHER else hazards[0], 0)
    nearest = _nearest(text, terms, dates)
    if nearest and nearest.meaning.hazard not in hazards:
        if {nearest.meaning.hazard, main.hazard} <= WEATHER:
            return nearest._replace(meaning=main)
        if not _distance(_between(text, nearest, dates)):
            return None
        nearest = _nearest(text, [term for term in terms if term.meaning.hazard in hazards], dates)
    words = (_WET_OCCASION if main.hazard in (*WEATHER, "landslide") else _OCCASION).finditer(text)
    occasions = [Hit(index, word.start(), word.end(), main) for word in words]
    return nearest or _nearest(text, occasions, dates)


def _nearest(text: str, hits: Sequence[Hit[Term]], date: Date) -> Hit[Term] | None:
    fitting = []
    for hit in hits:
        between = _between(text, hit, date)
        distance = _distance(between)
        reach = _REACH_OF_MONTH if "-" in date.iso else _REACH_WITH_VERB if _HAPPENED.search(between) else _REACH
        dated = between == " " and date.end <= hit.start and text[hit.start].islower()
        dated = dated and not text.startswith(" season", hit.end)
        if distance <= reach and not _OF_RECORD.search(between) and (dated or not AS_MODIFIER.match(text, hit.end)):
            fitting.append((distance, len(between), hit))
    return min(fitting)[-1] if fitting else None


def _could_last(text: str, hit: Hit[Term], date: Date) -> bool:
    """A winter's disaster runs into the next year, and a drought for several. Any other range is a period of record."""
    if not date.years:
        return True
    longest = _LONGEST_DROUGHT_YEARS if hit.meaning.hazard == "drought" and text[hit.end - 1] != "s" else 1
    return date.years <= longest and not _distance(_between(text, hit, date))


def _between(text: str, hit: Hit[Term], date: Date) -> str:
    return text[min(hit.end, date.end) : max(hit.start, date.start)]


def _distance(between: str) -> int:
    return len(_COUNTED_WORD.findall(between))
