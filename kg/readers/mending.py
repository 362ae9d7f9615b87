"""Undoing typesetting: line ends, the hyphens at them, and ligatures."""

import re
import unicodedata
from collections.abc import Iterable, Set

PARAGRAPH_MARK = "\u2029"

_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
_SOFT_HYPHEN = "\u00ad"
_LETTERS = str.maketrans({**_LIGATURES, _SOFT_HYPHEN: None, "\u200b": None, "\ufeff": None})
_HYPHENS = "-‐"

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_UNSPACED_SCRIPT = re.compile(r"[\u3000-\u303f\u3400-\u9fff\uff00-\uffef]")
_LONGEST_WORD = 60
# Where the document does not show a word's spelling, these keep their hyphen.
_COMPOUND_STARTS = frozenset("cross half high large long low non quasi real self semi short small well".split())
_COMPOUND_ENDS = frozenset(
    "based dependent derived dimensional driven induced level prone related resolution scale sensitive specific term "
    "year".split()
)
_CONJUNCTIONS = frozenset({"and", "or", "to"})


def plain_letters(text: str) -> str:
    """Ligatures spelt out, accents joined to their letters, and invisible marks removed."""
    return unicodedata.normalize("NFC", text.translate(_LETTERS))


def vocabulary(text: str) -> frozenset[str]:
    """A document's words and compounds, in lower case: they show how it spells those that a line end cuts."""
    return frozenset(_WORD.findall(plain_letters(text).lower()))


def join_lines(lines: Iterable[str], words: Set[str] = frozenset()) -> str:
    """One paragraph from its lines. `HEC-` `RAS` and `Sentinel-` `1` keep their hyphen; `inun-` `dation` loses it."""
    pieces: list[str] = []
    for line in filter(None, (" ".join(line.split()) for line in lines)):
        if pieces:
            pieces[-1] = _line_end(pieces[-1], line, words)
        pieces.append(line)
    return plain_letters("".join(pieces))


def split_paragraphs(text: str) -> list[str]:
    """Those that `PARAGRAPH_MARK` parts, each with its lines joined."""
    return [paragraph for piece in text.split(PARAGRAPH_MARK) if (paragraph := join_lines(piece.split("\n")))]


def _line_end(line: str, following: str, words: Set[str]) -> str:
    """`line` as it runs on into the next: with a blank, as it is, or without its hyphen."""
    if line[-1] == _SOFT_HYPHEN or _UNSPACED_SCRIPT.search(line[-1] + following[0]):
        return line
    if (line[-1] + following[0]).strip("0123456789.") == "" and _UNSPACED_SCRIPT.search(line):
        return line  # Chinese is wrapped anywhere, even inside a number
    if line[-1] not in f"{_HYPHENS}–—/" or not line[-2:-1].strip():
        return f"{line} "
    if line[-1] not in _HYPHENS or not following[0].isalpha() or not line[-2].isalpha():
        return line
    before = _WORD.findall(plain_letters(line[-_LONGEST_WORD:]))
    after = _WORD.findall(plain_letters(following[:_LONGEST_WORD]))
    if not before or not after:
        return line
    if after[0] in _CONJUNCTIONS and before[-1].lower() + after[0] not in words:  # `pre- and post-event`
        return f"{line} "
    return line if _is_compound(before[-1], after[0], words) else line[:-1]


def _is_compound(before: str, after: str, words: Set[str]) -> bool:
    start, end = before.rpartition("-")[2], after.partition("-")[0]
    if f"{before}-{after}".lower() in words or f"{start}-{end}".lower() in words:
        return True
    if (start + end).lower() in words or (before + after).lower() in words:
        return False
    if len(start) == 1 or not start[1:].islower() or not end.islower():
        return True
    return "-" in before + after or start.lower() in _COMPOUND_STARTS or end in _COMPOUND_ENDS
