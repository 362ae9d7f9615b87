"""Markdown, as people and PDF converters write it."""

import re
from collections.abc import Iterator, Set
from itertools import pairwise

import yaml
from markdown_it import MarkdownIt
from markdown_it.token import Token

from kg.documents import Document
from kg.readers.article import article_record
from kg.readers.decoding import decode
from kg.readers.mending import join_lines, vocabulary
from kg.readers.options import ReadOptions
from kg.readers.outline import Block, Heading
from kg.readers.records import check_length, to_document
from kg.readers.tex import inline_math, without_notes
from kg.readers.values import as_line

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(\w[\w -]*:.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_FRONT_MATTER_LINE = re.compile(r"^(\w+): *(.+)", re.MULTILINE)
_EMBEDDED_IMAGE = re.compile(r"data:image/[\w+]+;base64,[\w+/=]+")
_DISPLAY_MATH = re.compile(
    r"\$\$[^$]*\$\$|\\begin\{(equation|align|eqnarray|figure|table)\*?\}.{0,9999}?\\end\{\1\*?\}", re.S
)
# Pandoc's rule tells a formula from prices: no blank inside either dollar sign, and no digit after the second.
_INLINE_MATH = re.compile(r"(?<!\\)\$(?=\S)([^$]{1,1000})(?<=\S)\$(?!\d)")
_FOOTNOTE = re.compile(r"^\[\^[^\]\n]+\]:.*|\[\^[^\]\n]{1,40}\]", re.MULTILINE)
_HEADING_ATTRIBUTES = re.compile(r" ?\{[#.-][^{}]*\}$")


def read_markdown(name: str, data: bytes, options: ReadOptions) -> Iterator[Document]:
    stated, text = _split_front_matter(_EMBEDDED_IMAGE.sub("", decode(data)))
    check_length(text)
    found = article_record(_blocks(text), title=as_line(stated.get("title")))
    yield to_document({**found, **stated}, options)


def _split_front_matter(text: str) -> tuple[dict[str, object], str]:
    if not (match := _FRONT_MATTER.match(text)):
        return {}, text
    try:
        fields = yaml.load(match[1].expandtabs(), yaml.BaseLoader)  # builds nothing but strings, lists and dicts
    except yaml.YAMLError:  # most often `title: Floods: a review`
        fields = None
    if not isinstance(fields, dict):
        fields = dict(_FRONT_MATTER_LINE.findall(match[1]))
    stated = {key.lower(): without_notes(value) if isinstance(value, str) else value for key, value in fields.items()}
    return {key: value for key, value in stated.items() if value}, text[match.end() :]


def _blocks(text: str) -> Iterator[Block]:
    text = _INLINE_MATH.sub(lambda math: inline_math(math[1]), _DISPLAY_MATH.sub(" ", _FOOTNOTE.sub("", text)))
    words = vocabulary(text)
    for opening, token in pairwise(MarkdownIt("commonmark").enable("table").parse(text)):
        if opening.type == "heading_open":
            yield Heading(_HEADING_ATTRIBUTES.sub("", _inline_text(token, words)), int(opening.tag[1]))
        elif opening.type == "paragraph_open" and not token.content.startswith("!["):  # a figure, with its caption
            yield _inline_text(token, words)


def _inline_text(token: Token, words: Set[str]) -> str:
    pieces = []
    for child in token.children or ():
        if child.type in ("text", "code_inline"):
            pieces.append(child.content)
        elif child.type in ("softbreak", "hardbreak") or child.content.startswith("<br"):
            pieces.append("\n")
    return join_lines("".join(pieces).split("\n"), words)
