"""What a block's words say about its role, whatever type it is set in."""

import re
from functools import lru_cache

from kg.readers.language import HAN

_MIN_LOWER_CASE_SHARE = 0.45
_REMEMBERED = 1024
"""Every stage asks these questions of the same blocks."""
_LONGEST_NOTICE = 700
_REFERENCE_OPENING = 150

_SENTENCE_END = re.compile(
    r"(?:(?<! et al)(?<!\be\.g)(?<!\bi\.e)(?<!Fig)\.|[?!:。！？：])[\"'”’)\]]*(?:[\d,–-]{1,12})?$"
)
_DECIMAL_END = re.compile(r"\d\.\d+$")
_ITEM = re.compile(r"[•▪◦●■‣·] ?|[–—*-] |\(?(?:\d\d?|[a-z]|[ivx]{2,4})\) |\d\d?\. |\[\d+\] ")
_CAPTION = re.compile(
    r"(?:(?:Extended Data|Supplementary|Appendix) )?"
    r"(?:Fig(?:ure)?|F ?I ?G(?: ?U ?R ?E)?|Table|T ?A ?B ?L ?E|Box|BOX|Plate|Scheme|Algorithm|Exhibit|[图表])\.? ?"
    r"(?:[A-Z]?\.?\d+(?:[.-]\d+)?|[IVX]+\b)"
    r"(?: ?[:|：—–]|\.(?!\d)|\s*$|\s+[A-Z\u3400-\u9fff]|\s+\((?:[a-zA-Z]\) ?[A-Z]|[Cc]ont))"
)
_NAME = r"(?:(?:[Vv][ao]n|[Dd][aei]r?|[Ll][ae]) ){0,2}[^\W\d_a-z][\w'’-]+(?: [^\W\d_a-z][\w'’-]+)?"
_AUTHOR_FIRST = re.compile(
    rf"(?:\[\d+\] ?|\d+\.? ?)?(?:{_NAME},? (?:[A-Z]\.|[A-Z]{{1,3}}(?:[,.]| \(| et al))|"
    rf"(?:[A-Z]\.[ -]?){{1,3}} ?{_NAME}(?:,| and | et al))"
)
_YEAR = re.compile(r"\b(?:1[89]|20)\d\d[a-z]?\b")
_NOTICE = re.compile(
    r"[\W\d]{0,3}(?:correspond(?:ence|ing author)|(?:address for|author for|to whom) corr|e-?mail|"
    r"(?:manuscript )?(?:received|accepted|published(?: online)?|revised|available online):? (?:\d|\w+\.? \d)|"
    r"(?:how )?to cite|cite (?:this|as)|citation:|copyright|(?:academic |handling )?editor:|edited by|doi:|https?://\S+$|"
    r"this (?:is an open.access|(?:article|work) is (?:an open.access|licensed|distributed))|publisher.s note|"
    r"downloaded from|article history|jel (?:class|code))|©|ª|Ó",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W\d_]{2,}")


def ends_sentence(text: str) -> bool:
    """Citation marks may follow the stop."""
    ending = text[-24:]
    return bool(_SENTENCE_END.search(ending)) and not _DECIMAL_END.search(ending)


def starts_item(text: str) -> bool:
    return bool(_ITEM.match(text))


def is_caption(text: str) -> bool:
    """`Fig. 2 Flood extent` is one; `Figure 2 shows the extent` is not."""
    return bool(_CAPTION.match(text))


def is_reference(text: str) -> bool:
    return bool(_AUTHOR_FIRST.match(text[:_REFERENCE_OPENING]) and _YEAR.search(text))


def is_notice(text: str) -> bool:
    """What a publisher adds: dates, addresses, the licence."""
    return len(text) < _LONGEST_NOTICE and bool(_NOTICE.match(text))


@lru_cache(maxsize=_REMEMBERED)
def word_count(text: str) -> int:
    """Two Chinese characters count as a word."""
    return len(_WORD.findall(text)) + len(HAN.findall(text)) // 2


@lru_cache(maxsize=_REMEMBERED)
def is_wordy(text: str) -> bool:
    """Made of ordinary words, as names, addresses, numbers and formulas are not."""
    tokens = text.split()
    ordinary = sum(len(token) > 1 and token[0].islower() and token[1].isalpha() for token in tokens)
    return ordinary >= _MIN_LOWER_CASE_SHARE * len(tokens) or 3 * len(HAN.findall(text)) > len(text)
