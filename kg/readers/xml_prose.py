"""The text of elements: all of it, or the running text of JATS and TEI."""

import re

from lxml.etree import _Element as Element

from kg.readers.mending import plain_letters
from kg.readers.tex import LONGEST_INLINE_MATH

_NOT_PROSE = frozenset(
    "ack alt-text annotation array attrib caption chem-struct-wrap code disp-formula disp-formula-group fig fig-group "
    "figure fn fn-group formula glossary graphic inline-graphic kwd-group label listBibl media note object-id "
    "permissions preformat ref-list sec-meta supplementary-material table table-wrap table-wrap-group tex-math".split()
)
_PARAGRAPHS = frozenset({"p", "list", "list-item", "item", "def-item", "disp-quote", "statement"})
_SPACED = frozenset({"break", "lb", "s", "term", "title"})
_BREAK = "\0"  # XML cannot hold it
_CITATION_NUMBERS = re.compile(r"\d[\d,–−\s-]*")


def all_text(node: Element) -> str:
    return "".join(map(str, node.itertext()))


def paragraphs(node: Element) -> list[str]:
    """Its text without floats, notes and display formulas. Each item of a list is a paragraph."""
    pieces = _text(node).split(_BREAK)
    return [text for piece in pieces if (text := " ".join(plain_letters(piece).split()))]


def line(node: Element | None) -> str:
    return "" if node is None else " ".join(paragraphs(node))


def lines(node: Element, path: str) -> list[str]:
    return [text for found in node.iterfind(path) if (text := line(found))]


def first_line(node: Element, *paths: str) -> str | None:
    """The text at the first of these paths that has any."""
    return next((text for path in paths for text in lines(node, path)), None)


def _text(node: Element) -> str:
    if node.tag in _NOT_PROSE or node.get("ref-type") in ("fn", "aff") or node.get("type") == "foot":
        return " " if node.tag.startswith(("fig", "table", "disp", "formula")) else ""
    inner = (node.text or "") + "".join(_text(child) + (child.tail or "") for child in node)
    if node.tag == "math":
        symbols = "".join(inner.split())
        return symbols if len(symbols) <= LONGEST_INLINE_MATH else ""
    if _is_raised_citation(node) and _CITATION_NUMBERS.fullmatch(inner.strip()):
        return f" [{inner.strip()}]"  # or `SWAT` with citation 12 would read `SWAT12`
    edge = _BREAK if node.tag in _PARAGRAPHS else " " if node.tag in _SPACED else ""
    return edge + inner + edge


def _is_raised_citation(node: Element) -> bool:
    if node.tag == "sup":
        return node.find("xref[@ref-type='bibr']") is not None
    return node.get("ref-type") == "bibr" and node.find("sup") is not None
