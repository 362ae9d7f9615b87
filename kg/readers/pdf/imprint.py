"""A paper's own DOI and date. They are read from its publisher's lines, never from its prose or references."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import takewhile

from kg.readers.article import byline_fields
from kg.readers.dates import find_date
from kg.readers.mending import plain_letters
from kg.readers.pdf.blocks import Block
from kg.readers.pdf.headings import opens_references
from kg.readers.pdf.wording import is_reference
from kg.readers.values import as_doi

_SHORTEST_CITATION = 12
_LONGEST_SUBJECT = 200
"""A longer `Subject` is the abstract, which may name the DOI of a data set."""

_YEAR = r"(?<![\d./–-])((?:19|20)\d\d)(?![\d/–-])"
_DAY = r"(\d\d? \w{3,9}\.?,? \d{4}|\w{3,9}\.? \d\d?, \d{4}|\d{4}-\d\d-\d\d)"
_PUBLISHED = re.compile(rf"(?:published(?: online)?|available online|date of publication)(?: on)? ?:? ?{_DAY}", re.I)
_COPYRIGHT = re.compile(rf"(?:©|ª|Ó|copyright|The Author)\D{{0,40}}{_YEAR}|{_YEAR} (?:IEEE|Elsevier|The Author)", re.I)
_ACCEPTED = re.compile(rf"accepted\b.{{0,30}}?{_YEAR}", re.IGNORECASE)
_ARXIV = re.compile(r"arXiv:(\d\d)\d\d\.\d{4}")
_CITED = re.compile(_YEAR)
_DATE_ALONE = re.compile(rf"\(?(?:(?:dated?|draft|preprint|version)\W{{1,3}})?{_DAY}\)?", re.IGNORECASE)
_DOWNLOADED = re.compile(r"download|accessed|licensed use|printed on", re.IGNORECASE)

_CITE_AS = re.compile(r"(?:how )?to cite|(?:please )?cite (?:this|as)|citation:", re.IGNORECASE)
_HISTORY = re.compile(r"(?:submitted|received)\b.{5,80}accepted", re.IGNORECASE)
_CUT_DOI = re.compile(r"(\b10\.(?:\d{4,9}/(?:\S*[./-])?)?)\n(?=\S*\d\S*$)", re.MULTILINE)
_OTHER_WORK = re.compile(
    r"\b(?:data(?:set)?|code|see|cf)\b|comment(?:ary)? on|reply to|original article can|correction to", re.IGNORECASE
)
_NOT_PAPERS = ("10.13039/", "10.5281/", "10.6084/", "10.5061/", "10.1594/")
"""Funders, and the repositories of data and code."""


def publishers_blocks(matter: list[Block], blocks: list[Block]) -> list[Block]:
    """The first page's matter without any references on it, then `How to cite` and the paper's history."""
    opening = list(takewhile(lambda block: not opens_references(block.text), matter))
    own = [
        block
        for position, block in enumerate(opening)
        if not is_reference(block.text) or _CITE_AS.match(opening[position - 1].text)
    ]
    return [*own, *(block for block in blocks if _CITE_AS.match(block.text) or _HISTORY.match(block.text))]


def find_doi(properties: Mapping[str, str], running: list[str], imprint: list[Block]) -> str | None:
    """What the file states; else the one at the foot of its pages; else the one in its imprint."""
    stated = [properties["doi"], properties["Subject"] if len(properties["Subject"]) <= _LONGEST_SUBJECT else ""]
    repeated = [doi for doi, _ in Counter(map(as_doi, map(plain_letters, running))).most_common()]
    found = (*map(as_doi, stated), *repeated, *_printed_dois(imprint))
    return next((doi for doi in found if doi and not doi.startswith(_NOT_PAPERS)), None)


def _printed_dois(imprint: list[Block]) -> Iterator[str | None]:
    for block in imprint:
        text = plain_letters("\n".join(line.text for line in block.lines))
        lines = _CUT_DOI.sub(r"\1", _CUT_DOI.sub(r"\1", text)).split("\n")  # A narrow margin may cut it twice.
        for position, line in enumerate(lines):
            lead_in = " ".join(lines[max(position - 1, 0) : position + 1]).partition("10.")[0]
            if _CITE_AS.match(block.text) or not _OTHER_WORK.search(lead_in):
                yield as_doi(line)


def find_published(running: list[str], imprint: list[Block], stamps: list[str]) -> str | None:
    """The day of publication or, failing that, the year of the issue, of the copyright or of acceptance."""
    heads = [line for line in running if not _DOWNLOADED.search(line)]
    texts = [plain_letters(block.text) for block in imprint]
    days = [
        *(match[1] for text in (*texts, *heads) for match in _PUBLISHED.finditer(text)),
        *(byline_fields(text).get("date", "") for text in texts),
    ]
    # A page's number can pass for a year, but it changes. So can a year in the title, but it is not beside a volume.
    citations = [line for line in heads if len(line) > _SHORTEST_CITATION and len(re.findall(r"\d+", line)) > 1]
    cited = Counter(year for line in citations if not _is_short_title(line) for year in _CITED.findall(line))
    years = [
        *(year for year, count in cited.most_common(1) if count > 1),
        *(match[1] or match[2] for text in (*texts, *heads) if (match := _COPYRIGHT.search(text))),
        *(match[1] for text in texts if (match := _ACCEPTED.search(text))),
        *(f"20{match[1]}" for stamp in stamps if (match := _ARXIV.match(stamp))),
        *(match[1] for text in texts if (match := _DATE_ALONE.fullmatch(text))),
    ]
    return next(filter(None, map(find_date, (*days, *years))), None)


def _is_short_title(line: str) -> bool:
    """`Okoro et al.: The 2011 flood`, where a citation has no word straight after its year."""
    return bool(re.search(rf"{_YEAR} [^\W\d]|\b(?:of|in|the) {_YEAR}", line))
