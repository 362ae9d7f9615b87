"""The ids that a paper's mentions had under a lexicon that did not yet list, or had not yet merged, their spellings."""

from collections import defaultdict

from extractors.papers.abbreviations import is_short_form
from extractors.papers.names import name_key
from extractors.papers.results import Method, PaperExtraction

# An unlisted name's id is its key. These are the others: merged entries, and three-letter names that were unlisted.
_EXCEPTIONS = {
    "partialdurationseries": "partial-duration-series",
    "pds": "partial-duration-series",
    "weathersurveillanceradar1988doppler": "wsr-88d",
    "wsr88d": "wsr-88d",
    "arw": "arw",
    "qpe": "qpe",
    "scs": "scs",
}
_LONGEST_AMBIGUOUS = 3


def former_methods(paper: PaperExtraction) -> dict[tuple[str, str], list[Method]]:
    """By a listed method's id and one of its spellings in this paper, what that spelling may once have been."""
    listed = {method.id: method for method in paper.methods if method.family}
    names = defaultdict(set)
    for sentence in paper.sentences:
        for mention in sentence.spans:
            if mention.method in listed:
                names[listed[mention.method]].add(sentence.text[mention.start : mention.end])
    former = {}
    for method, spelt in names.items():
        long_forms = sorted(name for name in spelt if not is_short_form(name))
        for name in spelt:
            # An abbreviation went with the long form that the paper gave it.
            meant = long_forms if long_forms and is_short_form(name) else [name]
            ids = {id: each for each in meant if (id := _former_id(each)) and id != method.id}
            former[method.id, name] = [Method(id, each, method.kind, method.family) for id, each in ids.items()]
    return former


def _former_id(name: str) -> str | None:
    key = name_key(name)
    # An unsettled SPI still gets the id `spi`, which says nothing about the papers that do settle it.
    ambiguous = len(key) <= _LONGEST_AMBIGUOUS and key.isalpha()
    return _EXCEPTIONS.get(key, None if ambiguous else key)
