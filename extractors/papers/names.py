"""The spelling-free key of a method's name: what its variants share, and its near neighbours do not."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from extractors.papers.results import Method

_POSSESSIVE = re.compile(r"(?<=\w)['’]s\b|[™®©]")
_WORD = re.compile(r"[^\W\d_]+|\d+|[+#]")
_ACCENT = re.compile("[\u0300-\u036f]")
_BRITISH = re.compile(
    r"(?<=\w{3})[iy]s(?=(?:e|ed|er|ing|ation)$)|(?<=\w{3})our|(?<=[mnb][et])re$|(?<=^pal)ae|ll(?=ing$|er$)|^grey"
)
_AMERICAN = {"is": "iz", "ys": "yz", "our": "or", "re": "er", "ae": "e", "ll": "l", "grey": "gray"}
_SAME_WORD = {
    "+": "plus",
    "#": "sharp",
    "analyses": "analysis",
    "analytical": "analytic",
    "catalogue": "catalog",
    "formula": "equation",
    "formulae": "equation",
    "geographical": "geographic",
    "hydrological": "hydrologic",
    "indexes": "index",
    "indices": "index",
    "matrices": "matrix",
    "maxima": "maximum",
    "modeling": "model",
    "processes": "process",
    "approaches": "approach",
    "programme": "program",
    "reanalyses": "reanalysis",
    "topographical": "topographic",
}
_FILLERS = frozenset({"the", "and"})
_GENERIC_ENDINGS = frozenset(
    "algorithm approach data dataset method methodology model package procedure product software technique".split()
)


def spellings(method: Method) -> tuple[str, ...]:
    return (method.name, *method.aliases)


@lru_cache(maxsize=1 << 14)
def name_words(name: str) -> tuple[str, ...]:
    """Lower-case, singular, American words, without a trailing `model` or `method`."""
    if not name.isascii() or "'" in name:
        name = _ACCENT.sub("", unicodedata.normalize("NFKD", _POSSESSIVE.sub("", name)))
    words = [_plain_word(word) for word in _WORD.findall(name) if word not in _FILLERS]
    words = [word for word in words if word not in _FILLERS] or words
    if len(words) > 2 and words[-2:] == ["data", "set"]:
        words.pop()
    while len(words) > 1 and words[-1] in _GENERIC_ENDINGS:
        words.pop()
    return tuple(words)


def join_words(words: Sequence[str]) -> str:
    """Closed up, so that `storm water`, `storm-water` and `stormwater` agree; but 2.1 is not 21."""
    key = ""
    for word in words:
        key += "-" + word if word.isdigit() and key[-1:].isdigit() else word
    return key


def name_key(name: str) -> str:
    return join_words(name_words(name))


@lru_cache(maxsize=1 << 14)
def _plain_word(word: str) -> str:
    if word.lower() not in _SAME_WORD:
        word = _singular(word)
    word = _BRITISH.sub(lambda ending: _AMERICAN[ending[0]], word.lower())
    return _SAME_WORD.get(word, word)


def _singular(word: str) -> str:
    """`ANNs` and `copulas` are plurals; `GPS`, `bias` and `analysis` are not."""
    if len(word) < 3 or not word.endswith("s"):
        return word
    if word[-2].isupper():
        return word[:-1]
    if len(word) < 4 or word.lower().endswith(("ss", "us", "is", "bias", "series")):
        return word
    return word[:-3] + "y" if word.endswith("ies") else word[:-1]
