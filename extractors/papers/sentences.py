"""Splits English scientific prose into verbatim sentences."""

import re
from itertools import pairwise

# A stop with its closing quotes and flattened superscript citations ("floods.12,13 The"), or a line break.
_CANDIDATE = re.compile(
    r"""[.!?\n](?:(?<=\n)|["'”’)\]]{0,3}(?:\[\d[\d,–\- ]{0,30}\]|(?<=[a-z)]\.)\d[\d,–-]{0,20})?\s)\s*"""
)
_NEXT_WORD = re.compile(r"""["'“‘(\[]{0,2}(\w*)""")
_LIST_ITEM = re.compile(r"[•▪◦*–-]\s|\(?(?:\d{1,2}|[a-h]|[ivx]{1,4})[.)]\s+[A-Z]")
_NUMBERING = re.compile(r"(?:(?i:Fig(?:ure|\.)?|Table|Step) ?)?(?:\d{1,2}(?:\.\d{1,2})*|[IVX]{1,4}|[a-h])")

_NEVER_LAST = frozenset("e.g eg i.e ie cf viz vs dr prof mr mrs ms mt approx ca c.f syn".split())
_SELDOM_LAST = frozenset(
    """al etc fig figs eq eqs eqn eqns tab tabs sect sects sec ch chap ref refs vol vols pp p nos v ver st ft inc ltd co
    corp dept univ jr sr ed eds sp spp var resp jan feb mar apr aug sep sept oct nov dec lat lon max min avg est gov
    suppl app natl int res geophys ave rd pt exp sq""".split()
)
_OPENERS = frozenset(
    """A According Additionally After All Also Although An Another As At Based Because Both But By Consequently
    Despite Due During Each Finally First For From Furthermore Given He Hence Here How However If In Is It Its
    Many Moreover Most Next On One Our Overall Results Second Several She Since So Some Such The Their Then
    There Therefore These They This Those Thus To Two Using We What When While Why With""".split()
)
_LINKING_WORDS = frozenset("a an and as at by for from in of on or than that the to using with".split())

_LONGEST_WORD = 24
_LONGEST_ASIDE = 200
_WRAP_WIDTHS = range(30, 161)
_FULL_LINE = 0.7


def split_sentences(text: str) -> list[str]:
    """All of the text, in order, as stripped sentences. A line break ends one unless it only wraps the line."""
    width = max(map(len, text.split("\n")))
    cuts = [0]
    for candidate in _CANDIDATE.finditer(text):
        stop, following = candidate.span()
        breaks = candidate[0].count("\n")
        if breaks > 1:
            ends = True
        elif text[stop] == "\n":
            ends = not _wraps(text, stop, following, width)
        else:
            ends = (breaks == 1 and width > _WRAP_WIDTHS.stop) or _ends_sentence(text, cuts[-1], stop, following)
        if ends:
            cuts.append(following)
    return [sentence for start, end in pairwise([*cuts, len(text)]) if (sentence := text[start:end].strip())]


def _last_word(text: str, end: int) -> str:
    piece = text[max(0, end - _LONGEST_WORD) : end]
    return piece.rsplit(None, 1)[-1].rpartition("(")[2].lstrip("[\"'“‘") if piece[-1:].strip() else ""


def _next_word(text: str, start: int) -> str:
    match = _NEXT_WORD.match(text, start)
    return match[1] if match else ""


def _ends_sentence(text: str, start: int, stop: int, following: int) -> bool:
    word, after = _last_word(text, stop), _next_word(text, following)
    if word.lower() in _NEVER_LAST and not word.isupper():
        return False
    if stop - start < _LONGEST_WORD and _NUMBERING.fullmatch(text[start:stop].lstrip()):
        return False
    if _in_brackets(text, start, following):
        return False
    if _is_abbreviation(word) or (word.lower() == "no" and not after.isalpha()):
        return after in _OPENERS and text[following + len(after) : following + len(after) + 1] != "."
    if after.islower():
        return bool(_LIST_ITEM.match(text, following))
    return text[following : following + 1] not in ",;:.)"


def _is_abbreviation(word: str) -> bool:
    """`Fig`, an initial, or dotted letters such as `U.S` and `a.s.l`."""
    if word.lower() in _SELDOM_LAST:
        return not word.isupper() or word in ("FIG", "P", "V")
    if len(word) == 1:
        return word.isupper()
    return word[-2:-1] == "." and word[-1].isalpha()


def _in_brackets(text: str, start: int, position: int) -> bool:
    """Whether a short aside is open here; a bracket that is never closed holds nothing together."""
    opening = text.rfind("(", max(start, position - _LONGEST_ASIDE), position)
    if opening < 0 or text.find(")", opening, position) >= 0:
        return False
    closing = text.find(")", position, opening + _LONGEST_ASIDE)
    return closing >= 0 and text.find("(", position, closing) < 0


def _wraps(text: str, position: int, following: int, width: int) -> bool:
    """Whether a line break that follows no stop lies inside a sentence."""
    if _LIST_ITEM.match(text, following):
        return False
    line = text[text.rfind("\n", 0, position) + 1 : position].rstrip()
    after = _next_word(text, following)
    if after.islower() or line.endswith((",", "-", "(")) or _last_word(line, len(line)) in _LINKING_WORDS:
        return True
    return after not in _OPENERS and width in _WRAP_WIDTHS and len(line) + len(after) >= _FULL_LINE * width
