"""Sections from a run of headings and paragraphs, without the parts of a paper that are not its prose."""

import re
from collections.abc import Iterable

from msgspec import Struct

from extractors.sections import Section


class Heading(Struct, frozen=True):
    text: str
    """Empty to end the sections of this level without opening another."""
    level: int | None = None
    """1 is outermost. None where the source does not nest its headings: their numbers and names then decide."""


Block = Heading | str
"""A heading or a paragraph."""

_LONGEST_HEADING = 80
_NUMBER = re.compile(r"(?:(\d\d?(?:\.\d\d?)*)\.?(?:[ |]+|(?=[A-Z][a-z]))|[IVX]{1,4}\. +)(?=\D|\d+\S)")
_NUMBERED_HEADING = re.compile(r"\d\d?(?:\.\d\d?)*\.? +[A-Z][^.,;]*")
_RUN_IN_LABEL = re.compile(r"([^:：.]{1,50})[:：.]")
_PARENT = re.compile(
    r"(?:(?:data|materials?) (?:and|&) |research |online )?(?:methods?|methodology)(?: and (?:data|materials?))?|"
    r"results?(?: and (?:discussions?|analys[ie]s))?|discussions?(?: and conclusions?)?",
    re.IGNORECASE,
)
_STANDALONE = re.compile(
    r"abstract|introduction|related works?|(?:summary and )?conclusions?(?: and \w+(?: \w+)?)?|concluding remarks|"
    r"appendi(?:x|ces)(?: \w{1,2})?(?:[.:] .{0,80})?",
    re.IGNORECASE,
)
_REFERENCES = re.compile(
    r"references?(?: cited| and notes| list)?|bibliography|(?:literature|works) cited|参考文献", re.IGNORECASE
)
_NOT_PROSE = re.compile(
    rf"{_REFERENCES.pattern}|acknowledge?ments?(?: and .*)?|"
    r"funding(?: information| sources?| statement)?|financial support|(?:credit )?author(?:s|ship)?\W{0,2} ?"
    r"(?:contributions?|information|details|affiliations?)(?: statement)?|affiliations?|"
    r"(?:declarations? of )?(?:competing (?:financial )?interests?|conflicts? of interests?)(?: statement)?|"
    r"declarations?(?: of interests?)?|disclosures?(?: statement)?|(?:electronic )?supp(?:lementary|lemental|orting) "
    r"(?:materials?|information|data)|compliance with ethical standards|publisher.s note|open access|orcid|"
    r"additional information|peer review(?: information)?|associated data|"
    r"footnotes|abbreviations|(?:table of )?contents|致谢",
    re.IGNORECASE,
)


class _OpenHeading(Struct):
    name: str
    level: int
    adopts: bool
    """Whether plain headings that follow it in a flat source are its subsections."""


def heading_name(text: str) -> str:
    """A heading without its number."""
    number = _NUMBER.match(text)
    return text[number.end() if number else 0 :].strip(" .:：")


def is_usual_heading(text: str) -> bool:
    """Whether this is a name that papers give their main parts."""
    name = heading_name(text)
    return any(pattern.fullmatch(name) for pattern in (_PARENT, _STANDALONE, _NOT_PROSE))


def is_references_heading(text: str) -> bool:
    return bool(_REFERENCES.fullmatch(heading_name(text)))


def looks_like_heading(line: str) -> bool:
    """For sources that do not mark their headings: a usual name, or a number and a few words."""
    return len(line) <= _LONGEST_HEADING and (is_usual_heading(line) or bool(_NUMBERED_HEADING.fullmatch(line)))


def to_sections(blocks: Iterable[Block]) -> list[Section]:
    """Paragraphs under their joined headings. References, acknowledgements and the like are left out."""
    path: list[_OpenHeading] = []
    sections: list[tuple[str, list[str]]] = []
    follows_heading = False
    for block in blocks:
        if isinstance(block, Heading):
            if name := heading_name(block.text):
                if follows_heading and not _NOT_PROSE.fullmatch(path[-1].name):
                    path[-1].adopts = True
                level = block.level or _flat_level(block.text, path)
                adopts = bool(_PARENT.fullmatch(name) or _NUMBER.match(block.text)) and not _NOT_PROSE.fullmatch(name)
                path = [*(outer for outer in path if outer.level < level), _OpenHeading(name, level, adopts)]
                follows_heading = True
            elif block.level:
                path = [outer for outer in path if outer.level < block.level]
                follows_heading = False
        elif block and not _is_statement(block):
            follows_heading = False
            if not any(_NOT_PROSE.fullmatch(heading.name) for heading in path):
                joined = " > ".join(heading.name for heading in path)
                if not sections or sections[-1][0] != joined:
                    sections.append((joined, []))
                sections[-1][1].append(block)
    return [Section(heading or None, "\n".join(paragraphs)) for heading, paragraphs in sections]


def _is_statement(paragraph: str) -> bool:
    """A paragraph that carries its own heading, as in `Funding: none.`"""
    label = _RUN_IN_LABEL.match(paragraph)
    return bool(label and _NOT_PROSE.fullmatch(label[1]))


def _flat_level(text: str, path: list[_OpenHeading]) -> int:
    if number := _NUMBER.match(text):
        return (number[1] or "").count(".") + 1
    if is_usual_heading(text):
        return 1
    return max((heading.level for heading in path if heading.adopts), default=0) + 1
