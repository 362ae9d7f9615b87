"""The places in a paper's sentences where a particular disaster is named or dated."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from extractors.papers.study.dates import YEAR, Date, dates_in
from extractors.papers.study.paper import Hit, Paper
from extractors.papers.study.topics import Term

_NEAR = 4
"""Words between a bare year and its hazard."""
_NEAR_WITH_VERB = 9
_NEAR_MONTH = 16
_LEAST_STRENGTH = 0.3

_PROPER = r"[A-Z][^\W\d_A-Z]+(?:[-'’][^\W\d_]{2,})?"
_STORM_NAME = re.compile(rf" [\"'“‘]?({_PROPER})[\"'”’]?")
_NEXT_STORM_NAME = re.compile(rf"(?: \([^()]{{4,20}}\)| in \d{{4}})?(?:,? and|,) ({_PROPER})")
_STORM = re.compile(r"Storms?(?= [A-Z])")
_MAGNITUDE_WORDS = r"(?:M[_ ]?[wWsSL]?|\bM\([wWsSL]\)|[Mm]agnitude(?: of)?) ?[=-]? ?(\d\.\d|\d(?![\d.]))"
_MAGNITUDE = re.compile(rf"\b{_MAGNITUDE_WORDS}")
_NAME_BEFORE = re.compile(
    rf"(?:\b[Tt]he|\d|\d\)) ((?:{_PROPER} ){{0,2}}{_PROPER})(?:, {_PROPER},| \([^()]+\))?(?: {_MAGNITUDE_WORDS})? $"
)
_NOT_NAMES = frozenset(
    """A An And Of In On For The To With Using From By At As Is Its During After Before Over Under Great Large Major
    Extreme Severe Strong Recent Historical Catastrophic Devastating Exceptional Flash Center Centre Season Research
    Model Forecast Project Program Surge Track Wind Rain Rainfall Flood Water Risk Hazard Damage Impact Event Activity
    Intensity Database Data Warning Protection Evacuation Loss Storm Category Weather Committee Prediction Induced Wave
    Landfall Precipitation Climatology Simulation Analysis Study Case Effect Size Period Disaster Runoff Type Genesis
    Response Frequency Structure Motion Potential Hunter Catalog Design Sewer Drainage Tide Information Global National
    Characteristic Inundation Scenario Condition Duration Pattern Based Index Best Field Boundary Recovery Passage
    January February March April May June July August September October November December Spring Summer Autumn Winter
    Hurricane Typhoon Cyclone Tropical River Rivers""".split()
)
_OCCASION = re.compile(
    r"\b(?:event|episode|storm|rainstorm|disaster|catastrophe|downpour|(?:heavy|extreme|torrential|intense|record)"
    r" (?:rain|rainfall|precipitation))s?\b",
    re.IGNORECASE,
)
_HAPPENED = re.compile(
    r"\b(?:occurr|happen|hit\b|struck|took place|affect|caus|experienc|suffer|devastat|trigger|produc|kill|destroy"
    r"|result|led to|swept|underwent)",
    re.IGNORECASE,
)
_OF_RECORD = re.compile(
    r"\b(?:data|datasets?|maps?|survey\w*|collected|acquired|measure\w+|sampl\w+|launched|published|established"
    r"|built|constructed|installed|implemented|conducted|census|Act|Directive|season|period|land use|campaign)\b"
)
_AS_MODIFIER = re.compile(
    r"[ -](?:risk|hazard|frequenc|control|manage|insur|forecast|warning|map|model|protect|defen|season|suscept|prone"
    r"|plain|polic|directive|act\b|monitor|mitigat|index|stud|vulnerab)",
    re.IGNORECASE,
)
_OTHER_PHENOMENON = re.compile(r"El Ni|La Ni|ENSO")
_IN_LIST = re.compile(r",? ?(?:and|or|&)? ?(?:the |in |on |of )*")


class EventMention(NamedTuple):
    sentence: int
    hazard: str
    date: str | None
    name: str | None
    magnitude: float | None
    weight: float


def event_mentions(
    paper: Paper, terms: Sequence[Hit[Term]], hazards: Sequence[str], published: int | None
) -> Iterator[EventMention]:
    """Only of the paper's `hazards`, the main one first, and of named storms."""
    by_sentence = defaultdict(list)
    for term in terms:
        if term.meaning.strength >= _LEAST_STRENGTH and term.meaning.hazard in (*hazards, "cyclone"):
            by_sentence[term.sentence].append(term)
    for index, text in enumerate(paper.texts):
        own = by_sentence.get(index, [])
        dates = list(dates_in(text, published)) if YEAR.search(text) else []
        if own or dates or "Storm" in text:
            yield from _in_sentence(paper, index, own, dates, hazards[0])


def _in_sentence(
    paper: Paper, index: int, terms: Sequence[Hit[Term]], dates: list[Date], main_hazard: str
) -> Iterator[EventMention]:
    text = paper.texts[index]

    def mention(hit: Hit[Term], date: Date | None, name: str | None) -> EventMention:
        hazard = hit.meaning.hazard
        size = _MAGNITUDE.search(text, max(0, hit.start - 40), hit.end + 40) if hazard == "earthquake" else None
        return EventMention(index, hazard, date and date.iso, name, size and float(size[1]), paper.weight(hit))

    free = list(dates)
    for hit, name in _named(paper, index, terms):
        beside = [date for date in free if _words_between(text, hit, date) <= (0 if date.cited else _NEAR)]
        date = min(beside, key=lambda d: (d.start < hit.start, abs(d.start - hit.end)), default=None)
        if date:
            free.remove(date)
        if date or hit.meaning.hazard in ("cyclone", "storm", "earthquake"):
            yield mention(hit, date, name)

    lists = _lists(text, [date for date in free if not date.cited])
    if not lists:
        return
    occasions = [Hit(index, *word.span(), Term(main_hazard, 0)) for word in _OCCASION.finditer(text)]
    for listed in lists:
        whole = Date(listed[0].start, listed[-1].end, max((date.iso for date in listed), key=len), False)
        if anchor := _anchor(text, terms, whole) or _anchor(text, occasions, whole):
            yield from (mention(anchor, date, None) for date in listed)


def _named(paper: Paper, index: int, terms: Sequence[Hit[Term]]) -> Iterator[tuple[Hit[Term], str]]:
    """`Hurricane Sandy`, `Typhoons Herb and Nari`, `the Wenchuan earthquake`."""
    text = paper.texts[index]
    storms = [Hit(index, *word.span(), Term("storm", 1)) for word in _STORM.finditer(text)]
    storms = [storm for storm in storms if not any(term.start <= storm.start < term.end for term in terms)]
    for hit in [*terms, *storms]:
        if hit.meaning.hazard == "cyclone" or hit in storms:
            name = _STORM_NAME.match(text, hit.end)
            while name and _is_name(paper, hit, name[1]):
                yield (
                    hit._replace(
                        start=min(hit.start, name.start()) if name.start() == hit.end else name.start(1), end=name.end()
                    ),
                    name[1],
                )
                name = _NEXT_STORM_NAME.match(text, name.end()) if text[hit.end - 1] == "s" else None
        elif text[hit.end - 1] != "s" and (name := _NAME_BEFORE.search(text, max(0, hit.start - 60), hit.start)):
            words = name[1].split()
            if _is_name(paper, hit, words[-1]) and not _AS_MODIFIER.match(text, hit.end):
                yield hit._replace(start=name.start(1)), " ".join(word for word in words if word not in _NOT_NAMES)


def _is_name(paper: Paper, hit: Hit[Term], word: str) -> bool:
    """Capitals prove nothing in a title or a proper name, but a word that the paper also writes small is no name."""
    ordinary = (
        word in _NOT_NAMES
        or word.removesuffix("s") in _NOT_NAMES
        or word.endswith(("tion", "tions", "ment", "ity", "ased", "uced"))
    )
    return not ordinary and f" {word.partition('-')[0].lower()} " not in paper.plain


def _lists(text: str, dates: Sequence[Date]) -> list[list[Date]]:
    """`2002, 2007 and 2011` share one hazard word."""
    lists: list[list[Date]] = []
    for date in dates:
        if lists and _IN_LIST.fullmatch(text, lists[-1][-1].end, date.start):
            lists[-1].append(date)
        else:
            lists.append([date])
    return lists


def _between(text: str, hit: Hit[Term], date: Date) -> str:
    return text[min(hit.end, date.end) : max(hit.start, date.start)]


def _words_between(text: str, hit: Hit[Term], date: Date) -> int:
    return len(re.findall(r"\w\S*", _between(text, hit, date)))


def _anchor(text: str, hits: Sequence[Hit[Term]], date: Date) -> Hit[Term] | None:
    """The nearest word for a disaster that this can be the date of."""
    fitting = []
    for hit in hits:
        between, distance = _between(text, hit, date), _words_between(text, hit, date)
        if "-" in date.iso:
            reach = _NEAR_MONTH
        else:
            reach = _NEAR_WITH_VERB if _HAPPENED.search(between) else _NEAR
        adjacent = distance == 0 and date.end <= hit.start
        if distance <= reach and not _OF_RECORD.search(between) and (adjacent or not _AS_MODIFIER.match(text, hit.end)):
            fitting.append((distance, hit))
    if not fitting or _OTHER_PHENOMENON.search(text, max(0, date.start - 25), date.end + 12):
        return None
    return min(fitting)[1]
