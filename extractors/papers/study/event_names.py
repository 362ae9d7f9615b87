"""Disasters with proper names: `Hurricane Sandy`, `Typhoons Herb and Nari`, `the Wenchuan earthquake`."""

import re
from collections.abc import Iterator, Mapping, Sequence

from extractors.papers.study.paper import Hit, Paper, plain, word_finder
from extractors.papers.study.topics import Term

Named = tuple[Hit[Term], str]

MAGNITUDE = re.compile(r"\b(?:M[_ -]?\(?[wWsSL]?\)?|[Mm]agnitude(?: of)?) ?[=-]? ?(\d\.\d|\d(?![\d.]))")
AS_MODIFIER = re.compile(
    r"[ -](?:risk|hazard|frequenc|control|manage|insur|forecast|warning|map|model|protect|defen|season|suscept|prone"
    r"|plain|polic|directive|act\b|monitor|mitigat|index|stud|vulnerab|cent[er]|catalog|research|engineer|observ)",
    re.IGNORECASE,
)
"""After a hazard's word, shows that the word is not about one disaster."""

_PROPER = r"(?:[A-Z]['’])?[A-Z][^\W\d_A-Z]+(?:[-'’][^\W\d_]{2,})?"
_STORM = re.compile(r"Storms?(?= [A-Z])")
_STORM_NAME = re.compile(rf" [\"'“‘]?({_PROPER})[\"'”’]?")
_NEXT_STORM_NAME = re.compile(rf"(?: \([^()]{{4,20}}\)| in \d{{4}})?(?:,? and|,) ({_PROPER})")
_NAME_BEFORE = re.compile(
    rf"(?:\b[Tt]he|\d|\d\)) ((?:{_PROPER} ){{0,2}}{_PROPER})(?:, {_PROPER},| \([^()]+\))?(?: {MAGNITUDE.pattern})? $"
)
_LONGEST_NAME = 60
_NOT_NAMES = frozenset(
    """A An And Of In On For The To With Using From By At As Is Its During After Before Over Under Great Large Major
    Extreme Severe Strong Recent Historical Catastrophic Devastating Exceptional Flash Center Centre Season Research
    Model Forecast Project Program Surge Track Wind Rain Rainfall Flood Water Risk Hazard Damage Impact Event Database
    Data Warning Loss Storm Category Weather Committee Wave Landfall Climatology Analysis Study Case Effect Size Period
    Disaster Runoff Type Genesis Response Frequency Structure Potential Hunter Catalog Design Sewer Drainage Tide Global
    National Characteristic Scenario Pattern Index Best Field Boundary Recovery Passage Hurricane Typhoon Cyclone
    Tropical River January February March April May June July August September October November December Spring Summer
    Autumn Winter Only European American African Asian Nino Nina""".split()
)
_ORDINARY_ENDINGS = ("tion", "sion", "ment", "ity", "ased", "uced", "ical", "sting", "lling", "ning")


def named_disasters(paper: Paper, terms: Mapping[int, Sequence[Hit[Term]]]) -> dict[int, list[Named]]:
    """By sentence, each name with the stretch of text that holds it and its hazard's word."""
    named = {
        index: list(_introduced(paper, index, terms.get(index, ())))
        for index, text in enumerate(paper.texts)
        if index in terms or "Storm" in text
    }
    # Once introduced, a storm goes by its name alone.
    storms = {name: hit.meaning for row in named.values() for hit, name in row if hit.meaning.hazard == "cyclone"}
    for bare in paper.find(word_finder((plain(name), term) for name, term in storms.items())):
        row = named.setdefault(bare.sentence, [])
        if not any(hit.start <= bare.start < hit.end for hit, _ in row):
            row.append((bare, paper.texts[bare.sentence][bare.start : bare.end]))
    return named


def _introduced(paper: Paper, index: int, terms: Sequence[Hit[Term]]) -> Iterator[Named]:
    text = paper.texts[index]
    for word in _STORM.finditer(text):
        if not any(term.start <= word.start() < term.end for term in terms):
            yield from _storms(paper, Hit(index, word.start(), word.end(), Term("storm", 1)))
    for hit in terms:
        if hit.meaning.hazard == "cyclone":
            yield from _storms(paper, hit)
        elif text[hit.end - 1] != "s" and not AS_MODIFIER.match(text, hit.end):
            name = _NAME_BEFORE.search(text, max(0, hit.start - _LONGEST_NAME), hit.start)
            if name and _is_name(paper, name[1].split()[-1]):
                yield hit._replace(start=name.start(1)), " ".join(w for w in name[1].split() if w not in _NOT_NAMES)


def _storms(paper: Paper, hit: Hit[Term]) -> Iterator[Named]:
    text = paper.texts[hit.sentence]
    start, name = hit.start, _STORM_NAME.match(text, hit.end)
    while name and _is_name(paper, proper := re.sub("['’]s$", "", name[1])):
        yield hit._replace(start=start, end=name.end()), proper
        name = _NEXT_STORM_NAME.match(text, name.end()) if text[hit.end - 1] == "s" else None
        start = name.start(1) if name else start


def _is_name(paper: Paper, word: str) -> bool:
    """Capitals prove nothing in a title, but a word that the paper also writes in small letters is no name."""
    singular = word.removesuffix("s")
    if word in _NOT_NAMES or singular in _NOT_NAMES or singular.endswith(_ORDINARY_ENDINGS):
        return False
    return paper.count(word.partition("-")[0].lower()) <= paper.count(word) // 2
