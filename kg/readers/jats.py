"""JATS, the XML of PubMed Central and of most publishers."""

from collections.abc import Iterator

from lxml.etree import _Element as Element

from kg.readers.dates import find_date
from kg.readers.outline import Block, Heading, to_sections
from kg.readers.records import Record
from kg.readers.xml_prose import first_line, line, lines, paragraphs

_META = "front/article-meta"
_SECTIONS = ("sec", "app", "app-group", "boxed-text")
_NOT_PUBLICATION = ("pmc-release", "nihms-submitted")
_FULL_ABSTRACTS = (None, "abstract", "structured", "normal")


def jats_record(article: Element) -> Record:
    parts = [article.find("body"), *article.iterfind("back/sec"), *article.iterfind("back/app-group")]
    blocks = (block for part in parts if part is not None for block in _blocks(part, 0))
    retraction = article.find(f"{_META}/related-article[@related-article-type='retraction-forward']")
    return {
        "kind": "paper",
        "id": first_line(article, *(f"{_META}/article-id[@pub-id-type='{kind}']" for kind in ("pmcid", "pmc", "pmid"))),
        "title": first_line(article, f"{_META}/title-group/article-title"),
        "abstract": _abstract(article),
        "sections": to_sections(blocks),
        "date": _date(article),
        "doi": first_line(article, f"{_META}/article-id[@pub-id-type='doi']"),
        "authors": [_name(c) for c in article.iterfind(f"{_META}/contrib-group/contrib") if _is_author(c)],
        "journal": first_line(article, "front/journal-meta//journal-title"),
        "keywords": lines(article, f"{_META}/kwd-group/kwd"),
        "type": article.get("article-type"),
        "retracted": True if retraction is not None else None,
    }


def _blocks(node: Element, level: int) -> Iterator[Block]:
    """`level` is that of the heading above the node."""
    if title := line(node.find("title")):
        level += 1
        yield Heading(title, level)
    for child in node:
        if child.tag in _SECTIONS:
            yield from _blocks(child, level)
            yield Heading("", level + 1)
        elif child.tag != "title":
            yield from paragraphs(child)


def _abstract(article: Element) -> list[str]:
    """The abstract proper, before any teaser, highlights or plain-language summary."""
    abstracts = article.findall(f"{_META}/abstract")
    if not abstracts:
        return []
    abstract = min(abstracts, key=lambda node: node.get("abstract-type") not in _FULL_ABSTRACTS)
    return [block for block in _blocks(abstract, 0) if isinstance(block, str)] or paragraphs(abstract)


def _date(article: Element) -> str | None:
    """The first day of publication, online or in print; or else the year."""
    dates = set()
    for node in article.iterfind(f"{_META}/pub-date"):
        if (node.get("pub-type") or node.get("date-type")) not in _NOT_PUBLICATION:
            parts = filter(None, (line(node.find(part)) for part in ("year", "month", "day")))
            dates.add(find_date("-".join(parts) or node.get("iso-8601-date")))
    return min(filter(None, dates), key=lambda date: (date[:4], "-" not in date, date), default=None)


def _is_author(contributor: Element) -> bool:
    return contributor.get("contrib-type", "author") == "author"


def _name(contributor: Element) -> str | None:
    if (group := contributor.find("collab")) is not None:
        return group.text
    name = ", ".join(filter(None, (first_line(contributor, f".//{part}") for part in ("surname", "given-names"))))
    return name or first_line(contributor, "string-name")
