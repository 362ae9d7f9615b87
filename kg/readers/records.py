"""The one way from a record, whatever file it came from, to a Document."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC
from itertools import islice

from extractors.sections import Section
from kg.documents import Document, Failure, Kind, TextLevel
from kg.errors import InputError
from kg.readers.columns import match_columns
from kg.readers.dates import CHINA, ORDERS, YEARS, Published, depends_on_order, find_date, parse_date, possible_orders
from kg.readers.language import CHINESE, ENGLISH, language_of
from kg.readers.limits import MAX_DOCUMENT_CHARACTERS
from kg.readers.options import ReadOptions
from kg.readers.values import as_authors, as_count, as_doi, as_flag, as_keywords, as_line, as_text, as_url

Record = Mapping[str, object]
"""Values under any of the names in `columns`. `kind` is what the format implies, which the user's word overrides."""
Row = tuple[str, Record | InputError]
"""Where a record is, such as `news.csv:12`, and the record or why it could not be parsed."""

ABSTRACT = "Abstract"

_LANGUAGES: dict[Kind, str] = {"paper": ENGLISH, "report": CHINESE}
_DATE_LOOKAHEAD = 20_000
"""Rows held back while we look for a date that shows whether days or months come first."""
_MARKS_OF_A_PAPER = 2
_HAS_YEAR = re.compile(r"\d{4}|\d\W\w+\W\d|年")
_RETRACTED_TITLE = re.compile(r"^\W?retracted(?: article)?\s*[:\]]|\(retracted article\b", re.IGNORECASE)


class EnglishReportError(InputError):
    """It may be a paper that was taken for news."""


def to_documents(rows: Iterable[Row], options: ReadOptions) -> Iterator[Document | Failure]:
    """A result for every row of one file, in order."""
    remaining = iter(rows)
    orders = ORDERS
    for first in remaining:
        batch = [first]
        if any(map(depends_on_order, _dates(batch))):
            batch.extend(islice(remaining, _DATE_LOOKAHEAD))
            orders &= possible_orders(_dates(batch))
        for source, record in batch:
            try:
                if isinstance(record, InputError):
                    raise record
                yield to_document(record, options, date_orders=orders)
            except InputError as error:
                yield Failure(source, str(error))


def to_document(record: Record, options: ReadOptions, *, date_orders: frozenset[str] = ORDERS) -> Document:
    """Raises `InputError` for a record with no text, a bad date, or a language that no model reads."""
    fields = _fields(record)
    title = as_line(fields.get("title"))
    abstract, body = _prose(fields.get("abstract")), _body(fields)
    text = "\n".join(filter(None, [title, abstract, *(section.text for section in body)]))
    if not text:
        raise InputError("no title, text, abstract or sections")
    check_length(text)

    url = as_url(fields.get("url"))
    doi = as_doi(fields.get("doi")) or (as_doi(url) if url and "doi.org/" in url else None)
    # Each of these turns up on news too: newspapers have DOIs, and portals have summaries.
    marks = (doi, as_line(fields.get("journal")), abstract and (not body or "keywords" in fields))
    is_scholarly = sum(map(bool, marks)) >= _MARKS_OF_A_PAPER
    kind = _kind(text, options.kind or as_line(fields.get("kind")), is_scholarly=is_scholarly)
    sections = _sections(kind, abstract, body)
    published = _published(fields, kind, date_orders)
    document_type = as_line(fields.get("type"))
    is_retracted = _RETRACTED_TITLE.search(title or "") or "retracted" in (document_type or "").lower()
    return Document(
        kind=kind,
        sections=sections,
        text_level=_text_level(abstract, body),
        ref=as_text(fields.get("id")).strip() or None,
        title=title,
        date=published.day,
        year=published.year,
        doi=doi,
        url=url,
        authors=as_authors(fields.get("authors")),
        journal=as_line(fields.get("journal")),
        keywords=as_keywords(fields.get("keywords")),
        type=document_type,
        cited_by=as_count(fields.get("cited_by")),
        retracted=True if is_retracted else as_flag(fields.get("retracted")),
        outlet=as_line(fields.get("outlet")) if kind == "report" else None,
    )


def check_length(text: str) -> None:
    if len(text) > MAX_DOCUMENT_CHARACTERS:
        raise InputError(f"longer than the limit of {MAX_DOCUMENT_CHARACTERS:,} characters; split it")


def _fields(record: Record) -> dict[str, object]:
    """The record under our names, without its blanks."""
    fields: dict[str, object] = {}
    for name, field in match_columns(tuple(record)):
        value = record[name]
        if field not in fields and (value if isinstance(value, list | tuple | dict) else as_text(value).strip()):
            fields[field] = value
    return fields


def _dates(rows: list[Row]) -> Iterator[str]:
    return (as_line(_fields(record).get("date")) or "" for _, record in rows if not isinstance(record, InputError))


def _prose(value: object) -> str:
    """Verbatim, but for its line ends. A list holds paragraphs."""
    paragraphs = value if isinstance(value, list) else [value]
    if any(isinstance(paragraph, dict | list) for paragraph in paragraphs):
        raise InputError("a text or abstract must be a string, or a list of strings")
    text = "\n".join(map(as_text, paragraphs)).replace("\r\n", "\n").strip()
    return "" if text.lower() == "[no abstract available]" else text


def _body(fields: Record) -> list[Section]:
    listed = fields.get("sections", [])
    if isinstance(listed, str):  # a table's cell holds them as JSON
        try:
            listed = json.loads(listed)
        except (ValueError, RecursionError):
            listed = None
    if not isinstance(listed, list | tuple):
        raise InputError('sections must be a list of {"heading": ..., "text": ...}')
    sections = [section for section in map(_section, listed) if section.text]
    return sections or ([Section(None, text)] if (text := _prose(fields.get("text"))) else [])


def _section(item: object) -> Section:
    if isinstance(item, Section):
        return item
    if not isinstance(item, dict):
        return Section(None, _prose(item))
    fields = _fields(item)
    return Section(as_line(item.get("heading") or fields.get("title")), _prose(fields.get("text")))


def _kind(text: str, stated: str | None, *, is_scholarly: bool) -> Kind:
    language = language_of(text)
    kind: Kind
    if stated in ("paper", "report"):
        kind = "paper" if stated == "paper" else "report"
    else:
        kind = "report" if language == CHINESE and not is_scholarly else "paper"
    if language not in (None, _LANGUAGES[kind]):
        what = f"{language} {kind}s" if language in _LANGUAGES.values() else f"{language} text"
        error = EnglishReportError if language == ENGLISH else InputError
        raise error(f"no model reads {what}, only English papers and Chinese reports")
    return kind


def _is_abstract(section: Section) -> bool:
    return (section.heading or "").partition(" > ")[0].lower() == ABSTRACT.lower()


def _sections(kind: Kind, abstract: str, body: list[Section]) -> tuple[Section, ...]:
    if kind == "report":  # its summary repeats its text
        return tuple(body) or ((Section(None, abstract),) if abstract else ())
    if abstract and not any(map(_is_abstract, body)):
        if body and (rest := body[0].text.removeprefix(abstract)) != body[0].text:
            body = [Section(body[0].heading, rest.strip()), *body[1:]]
        body = [Section(ABSTRACT, abstract), *body]
    return tuple(sorted((section for section in body if section.text), key=lambda section: not _is_abstract(section)))


def _text_level(abstract: str, body: list[Section]) -> TextLevel:
    if any(not _is_abstract(section) and section.text != abstract for section in body):
        return "full"
    return "abstract" if abstract or body else "title"


def _published(fields: Record, kind: Kind, orders: frozenset[str]) -> Published:
    stated_year, stated_date = as_line(fields.get("year")), as_line(fields.get("date"))
    year = as_count(stated_year)
    if stated_year and year not in YEARS:
        year = parse_date(stated_year).year
    if not stated_date:
        return Published(year)
    if year and not _HAS_YEAR.search(stated_date):  # `MAR 15` or `7月20日`, with the year in a column of its own
        found = find_date(f"{year}年{stated_date}")
        return Published(year, found if found != str(year) else None)
    published = parse_date(stated_date, orders=orders, zone=CHINA if kind == "report" else UTC)
    return Published(year or published.year, published.day)
