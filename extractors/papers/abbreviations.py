"""Finds where a sentence defines an abbreviation.

After Schwartz and Hearst (2003), "A simple algorithm for identifying abbreviation definitions in biomedical text".
Their right-to-left match takes the first alignment; here one that spells the initials of words is tried before it.
"""

import re
from typing import NamedTuple

_BRACKETS = re.compile(r"[(\[]\s*+([^()\[\]]{2,160}?)\s?(?:[)\]]|[;,]\s|;)")
_WHOLE_BRACKETS = re.compile(r"[(\[]\s*+([^()\[\];]{2,160}?)\s?[)\];]")
_INTRODUCTION = re.compile(
    r"(?:here(?:in)?after|henceforth|abbreviated|denoted|called|i\.e\.|or)(?: referred to)?(?: as)?,? "
)
_NOT_SHORT_FORM = re.compile(
    r"[IVX]{1,3}|[ivx]+|\d+[a-z]?|(?:Fig|Tab|Eq|Sect|Appendix|Step|Case|see|e\.g|i\.e)(?:[a-z]{0,6}\.?)"
    r"(?: .*|\d.*)?|.* (?:19|20)\d\d[a-z]?"
)
_SHORT_FORM = re.compile(r"\w[\w\-‐–/&+*.' ]*")
_CLAUSE_START = re.compile(r".*(?:[;:]\s|[=!?]|\s[(\[](?![^()\[\]]*[)\]]))", re.DOTALL)
_ASIDE = re.compile(r"\([^()]*\)")
_WORD = re.compile(r"[^\W_]+")
MINOR_WORDS = frozenset("a an and at by de for from in of on s the to with".split())
_CLAUSE_WORDS = frozenset("is are was were we which that has have been its their".split())

_SHORT_LENGTHS = range(2, 13)
_LONGEST_LONG_FORM = 200
_SPARE_WORDS = 1
_SHORTEST_PROPER_NAME = 5


class Definition(NamedTuple):
    """Where the two forms lie in their sentence, as (start, end)."""

    short: tuple[int, int]
    long: tuple[int, int]


def find_definitions(text: str) -> list[Definition]:
    """Definitions written as `long form (SHORT)` or as `SHORT (long form)`."""
    if "(" not in text and "[" not in text:
        return []
    found = (_long_form_first(text, inside) or _short_form_first(text, inside) for inside in _BRACKETS.finditer(text))
    return [definition for definition in found if definition]


def is_short_form(name: str) -> bool:
    """Whether a name has the look of an abbreviation, and is no citation, figure or list number."""
    return (
        len(name) in _SHORT_LENGTHS
        and name.count(" ") <= 1
        and not name.islower()
        and bool(_SHORT_FORM.fullmatch(name))
        and any(map(str.isupper, name))
        and not _NOT_SHORT_FORM.fullmatch(name)
    )


def long_form_start(short: str, words: str) -> int | None:
    """Where the ending of `words` that `short` abbreviates begins."""
    letters = [letter.lower() for letter in re.sub(r"(?<=[A-Z])s$", "", short) if letter.isalnum()]
    words = _ASIDE.sub(lambda aside: " " * len(aside[0]), words)
    start = _by_initials(letters, words)
    if start is None and not (short.istitle() and len(short) >= _SHORTEST_PROPER_NAME):
        start = _by_letters(letters, words)
    if start is None:
        return None
    start = _whole_compound(words, start)
    long = words[start:].split()
    too_long = sum(word not in MINOR_WORDS for word in long) > len(letters) + _SPARE_WORDS
    if too_long or len(words) - start <= len(short) + 1 or short in long or _CLAUSE_WORDS.intersection(long):
        return None
    return start


def _by_initials(letters: list[str], words: str) -> int | None:
    remaining = list(letters)
    for word in reversed(list(_WORD.finditer(words))):
        minor = word[0].lower() in MINOR_WORDS
        if word[0][0].lower() == remaining[-1] and not (minor and len(remaining) == 1):
            remaining.pop()
            if not remaining:
                return word.start()
        elif not minor:
            break
    return None


def _by_letters(letters: list[str], words: str) -> int | None:
    position = len(words)
    for letter in reversed(letters[1:]):
        position -= 1
        while position >= 0 and words[position].lower() != letter:
            position -= 1
    starts = [
        word.start()
        for word in _WORD.finditer(words)
        if word.start() < position and word[0][0].lower() == letters[0] and word[0].lower() not in MINOR_WORDS
    ]
    return starts[-1] if starts else None


def _whole_compound(words: str, start: int) -> int:
    """`non-linear model (LM)` does not define `linear model`."""
    while start > 1 and words[start - 1] in "-‐" and words[start - 2].isalnum():
        start -= 1
        while start and words[start - 1].isalnum():
            start -= 1
    return start


def _long_form_first(text: str, inside: re.Match[str]) -> Definition | None:
    start, end = inside.span(1)
    if introduction := _INTRODUCTION.match(text, start, end):
        start = introduction.end()
    short = text[start:end]
    if not is_short_form(short) or (short.istitle() and re.match(r", \d{4}", text[end : end + 6])):
        return None
    first = max(0, inside.start() - _LONGEST_LONG_FORM)
    if clause := _CLAUSE_START.match(text, first, inside.start()):
        first = clause.end()
    words = text[first : inside.start()].rstrip().rstrip("\"'”’")
    offset = long_form_start(short, words)
    return None if offset is None else Definition((start, end), (first + offset, first + len(words)))


def _short_form_first(text: str, inside: re.Match[str]) -> Definition | None:
    before = text[max(0, inside.start() - 2 * _SHORT_LENGTHS.stop) : inside.start()]
    short = (before.split() or [""])[-1]
    if sum(map(str.isupper, short)) < 2 or not is_short_form(short):
        return None
    end = inside.start() - (len(before) - len(before.rstrip()))
    # A comma may end the long form or lie within it: "SLOSH (Sea, Lake and Overland Surges from Hurricanes)".
    for brackets in (inside, _WHOLE_BRACKETS.match(text, inside.start())):
        if brackets and not re.search(r"et al|\d{4}$", brackets[1]):
            offset = long_form_start(short, brackets[1])
            if offset is not None and brackets[1][:offset].lower() in ("", "the ", "a ", "an "):
                return Definition((end - len(short), end), (brackets.start(1) + offset, brackets.end(1)))
    return None
