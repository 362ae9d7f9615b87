"""Plain text: one document, or a database's export that was saved as .txt."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from kg.documents import Document, Failure
from kg.readers.article import article_record
from kg.readers.columns import CONTENT_FIELDS, known_fields
from kg.readers.decoding import decode
from kg.readers.delimited import read_delimited
from kg.readers.mending import join_lines, vocabulary
from kg.readers.options import ReadOptions
from kg.readers.outline import Block, Heading, is_usual_heading, looks_like_heading
from kg.readers.records import check_length, to_document
from kg.readers.tagged import read_ris, read_web_of_science

_OPENING = 4000
_WRAP_WIDTHS = range(30, 161)
_FULL_LINE_SHARE = 0.85

_RIS = re.compile(r"^TY  ?- ", re.MULTILINE)
_WEB_OF_SCIENCE = re.compile(r"\s*(?:FN .*\nVR |PT [A-Z]\n)")
_NEW_PARAGRAPH = re.compile(r"\u3000|\s*(?:[-*•]|\d\d?[.)]) ")
_RULE = re.compile(r"[-=_*~ ]{3,}")
_CHINESE_STOPS = tuple("。！？”")


def read_text(name: str, data: bytes, options: ReadOptions) -> Iterator[Document | Failure]:
    text = decode(data)
    opening = text[:_OPENING]
    if _RIS.search(opening):
        yield from read_ris(name, data, options)
    elif _WEB_OF_SCIENCE.match(opening):
        yield from read_web_of_science(name, data, options)
    elif any(map(_is_table_header, opening.split("\n"))):
        yield from read_delimited(name, data, options)
    else:
        check_length(text)
        yield to_document(article_record(_blocks(text)), options)


def _is_table_header(line: str) -> bool:
    fields = known_fields(line.split("\t"))
    return len(fields) > 1 and bool(fields & CONTENT_FIELDS)


def _blocks(text: str) -> Iterator[Block]:
    """Paragraphs, whether each is one long line or is wrapped over several."""
    lines = ["" if _RULE.fullmatch(line) else line.rstrip() for line in text.strip().splitlines()]
    words, full_width = vocabulary(text), _full_width(lines)
    paragraph: list[str] = []
    for line, following in pairwise([*lines, ""]):
        runs_on = bool(line) and _runs_on(line, following, full_width)
        if not paragraph and not runs_on and looks_like_heading(line.strip()):
            yield Heading(line.strip())
        elif line:
            paragraph.append(line)
            if not runs_on:
                yield join_lines(paragraph, words)
                paragraph = []


def _width(line: str) -> int:
    return len(line) if line.isascii() else sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in line)


def _full_width(lines: list[str]) -> float:
    """The width from which a line has reached the margin; infinite if the text is not wrapped."""
    widths = sorted(_width(line) for line in lines if line)
    margin = widths[len(widths) * 9 // 10] if widths else 0
    full = _FULL_LINE_SHARE * margin
    cut = [line for line, following in pairwise(lines) if following and line[-1:].isalnum() and _width(line) >= full]
    # One long line without a stop is a title.
    is_wrapped = margin in _WRAP_WIDTHS and (len(cut) > 1 or (len(cut) == 1 and cut[0] != lines[0]))
    return full if is_wrapped else float("inf")


def _runs_on(line: str, following: str, full_width: float) -> bool:
    if not following or _NEW_PARAGRAPH.match(following) or line.endswith(_CHINESE_STOPS):
        return False
    if following.lstrip()[0].islower() or (line.endswith(("-", ",", "，", "、", "\u00ad")) and line[-2:-1].strip()):
        return True
    if is_usual_heading(following.strip()) and following.strip()[-1] != ".":
        return False
    next_word = following.split()[0] if following.isascii() else ""
    return _width(line) + len(next_word) >= full_width or _ends_mid_phrase(line)


def _ends_mid_phrase(line: str) -> bool:
    return line.rpartition(" ")[2] in ("a", "an", "and", "by", "for", "from", "in", "of", "the", "to", "with")
