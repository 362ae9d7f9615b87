"""TEI, as GROBID writes it."""

from collections.abc import Iterator

from lxml.etree import _Element as Element

from kg.readers.dates import find_date
from kg.readers.outline import Block, Heading, to_sections
from kg.readers.records import Record
from kg.readers.xml_prose import first_line, line, lines, paragraphs

_FILE = "teiHeader/fileDesc"
_SOURCE = f"{_FILE}/sourceDesc/biblStruct"


def tei_record(tei: Element) -> Record:
    dates = [*tei.iterfind(f"{_FILE}/publicationStmt/date"), *tei.iterfind(f"{_SOURCE}/monogr/imprint/date")]
    abstract = (block for node in tei.iterfind("teiHeader/profileDesc/abstract") for block in _blocks(node))
    parts = [*tei.iterfind("text/body"), *tei.iterfind("text/back/div[@type='annex']")]
    keywords = "teiHeader/profileDesc/textClass/keywords"
    return {
        "kind": "paper",
        "title": first_line(tei, f"{_FILE}/titleStmt/title", f"{_SOURCE}/analytic/title"),
        "abstract": [block for block in abstract if isinstance(block, str)],
        "sections": [section for part in parts for section in to_sections(_blocks(part))],
        "date": next(filter(None, (find_date(date.get("when") or line(date)) for date in dates)), None),
        "doi": first_line(tei, f"{_SOURCE}//idno[@type='DOI']"),
        "authors": [_name(person) for person in tei.iterfind(f"{_SOURCE}/analytic/author/persName")],
        "journal": first_line(tei, f"{_SOURCE}/monogr/title"),
        "keywords": lines(tei, f"{keywords}/term") or first_line(tei, keywords),
    }


def _blocks(node: Element) -> Iterator[Block]:
    """GROBID never nests its `div`s, so the headings have no level."""
    for child in node:
        if child.tag == "head":
            number = child.get("n", "")
            yield Heading(f"{number if number[:1].isdigit() else ''} {line(child)}".strip())
        elif child.tag == "div":
            yield from _blocks(child)
        else:
            yield from paragraphs(child)


def _name(person: Element) -> str:
    return ", ".join(filter(None, (" ".join(lines(person, part)) for part in ("surname", "forename"))))
