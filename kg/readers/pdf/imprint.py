"""A paper's own DOI and date. They are read from its publisher's lines, never from its prose or references."""

import re
from collections import Counter
from collections.abc import Mapping

from kg.readers.article import byline_fields
from kg.readers.dates import find_date
from kg.readers.mending import plain_letters
from kg.readers.pdf.blocks import Block
from kg.readers.pdf.headings import opens_references
from kg.readers.pdf.wording import is_reference
from kg.readers.values import as_doi

_YEAR = r"(?<![\d./–-])((?:19|20)\d\d)(?![\d/–-])"
_DAY = r"(\d\d? \w{3,9}\.?,? \d{4}|\w{3,9}\.? \d\d?, \d{4}|\d{4}-\d\d-\d\d)"
_PUBLISHED = re.compile(rf"(?:published(?: online)?|available online|date of publication)(?: on)? ?:? ?{_DAY}", re.I)
_COPYRIGHT = re.compile(rf"(?:©|ª|Ó|copyright)\D{{0,40}}{_YEAR}|{_YEAR} (?:IEEE|Elsevier|The Author)", re.IGNORECASE)
_ACCEPTED = re.compile(rf"accepted\b.{{0,30}}?{_YEAR}", re.IGNORECASE)
_CITED = re.compile(_YEAR)
_DATE_ALONE = re.compile(rf"(?:(?:dated?|draft|preprint|version)\W{{1,3}})?{_DAY}", re.IGNORECASE)
_DOWNLOADED = re.compile(r"download|accessed|licensed use|printed on", re.IGNORECASE)
_CITE_AS = re.compile(r"(?:how )?to cite|cite this|citation:", re.IGNORECASE)
_CUT_DOI = re.compile(r"(\b10\.(?:\d{4,9}/(?:\S*[./-])?)?)\n(?=\S*\d\S*$|\S*\d\S*\n)")
_OTHER_WORK = re.compile(
    r"\bdata(?:set)?\b|\bcode\b|\bsee\b|comment(?:ary)? on|reply to|original article can|correction to", re.I
)
_NOT_PAPERS = ("10.13039/", "10.5281/", "10.6084/", "10.5061/", "10.1594/")
"""Funders, and the repositories of data and code."""


def find_doi(properties: Mapping[str, str], running: list[str], matter: list[Block]) -> str | None:
    """What the file states; else the one at the foot of its pages; else the one on its first page."""
    stated = [properties["doi"], properties["Subject"][:200]]
    repeated = [doi for doi, _ in Counter(map(as_doi, running)).most_common()]
    printed = (
        as_doi(_CUT_DOI.sub(r"\1", plain_letters("\n".join(line.text for line in block.lines))))
        for block in _own_matter(matter)
        if not _OTHER_WORK.search(block.text) or _CITE_AS.match(block.text)
    )
    found = (doi for doi in (*map(as_doi, stated), *repeated, *printed) if doi and not doi.startswith(_NOT_PAPERS))
    return next(found, None)


def find_published(running: list[str], matter: list[Block]) -> str | None:
    """The day of publication or, failing that, the year of the issue, of the copyright or of acceptance."""
    texts = [plain_letters(block.text) for block in _own_matter(matter)]
    heads = [line for line in dict.fromkeys(running) if not _DOWNLOADED.search(line)]
    days = [
        *(match[1] for text in (*texts, *heads) for match in _PUBLISHED.finditer(text)),
        *(byline_fields(text).get("date", "") for text in texts),
    ]
    # A page's number can pass for a year, but it changes.
    cited = Counter(year for line in running if line in heads and len(line) > 12 for year in _CITED.findall(line))
    years = [
        *(year for year, count in cited.most_common(1) if count > 1),
        *(match[1] or match[2] for text in (*texts, *heads) if (match := _COPYRIGHT.search(text))),
        *(match[1] for text in texts if (match := _ACCEPTED.search(text))),
        *(match[1] for text in texts if (match := _DATE_ALONE.fullmatch(text))),
    ]
    return next(filter(None, map(find_date, (*days, *years))), None)


def _own_matter(matter: list[Block]) -> list[Block]:
    """Without the references of a one-page paper, or those in its footnotes."""
    own: list[Block] = []
    for block in matter:
        if opens_references(block.text):
            break
        if not is_reference(block.text) or (own and _CITE_AS.match(own[-1].text)):
            own.append(block)
    return own
