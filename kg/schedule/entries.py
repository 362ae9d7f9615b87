"""The entries in a feed's bytes, and the document that each gives, with or without its article."""

import io
import re
from collections import Counter
from typing import Any
from urllib.parse import urlsplit, urlunsplit

import feedparser
import lxml.html
from lxml.etree import ParserError, strip_elements
from msgspec import Struct

from kg.documents import Document, Kind
from kg.errors import InputError
from kg.readers import ReadOptions
from kg.readers.dates import find_date
from kg.readers.decoding import decode
from kg.readers.mending import PARAGRAPH_MARK, split_paragraphs
from kg.readers.records import Record, to_document
from kg.readers.values import as_doi
from kg.readers.xml_prose import all_text
from kg.workspace.database import digest

_LONGEST_SUMMARY_BYTES = 3000
"""In UTF-8: about 1,000 Chinese characters or 500 English words. Many feeds put the whole text in `description`."""
_CUT_OFF = re.compile(r"(?:…|\.\.\.|全文|原文|详细|详情|read more|continue reading)\W*$", re.IGNORECASE)
_LONG_ENTITY = re.compile(rb'<!ENTITY\s+\w+\s+"[^"]{32}')
_FEED_END = re.compile(rb"</(?:\w+:)?(?:rss|feed|RDF)\s*>", re.IGNORECASE)
_BLOCKS = "p div br li tr blockquote section h1 h2 h3 h4 h5 h6".split()


class Entry(Struct, frozen=True, kw_only=True):
    id: str
    title: str
    text: str
    is_summary: bool
    link: str | None
    date: str | None
    updated: str | None
    authors: tuple[str, ...]
    doi: str | None
    is_scholarly: bool
    publisher: str


def parse_feed(data: bytes, *, url: str, content_type: str) -> list[Entry]:
    markup = data.replace(b"\0", b"")  # So that UTF-16 can be searched too.
    if _LONG_ENTITY.search(markup):
        raise InputError("the feed declares long XML entities, which could expand without bound")
    # Given bare bytes, feedparser first tries them as the name of a local file.
    headers = {"content-location": url, "content-type": content_type or "application/xml"}
    parsed = feedparser.parse(io.BytesIO(data), response_headers=headers, resolve_relative_uris=False)
    if not parsed.get("version"):
        raise InputError("not an RSS or Atom feed")
    if parsed.bozo and not _FEED_END.search(markup):
        raise InputError("the feed is cut short")
    # Some feeds give every entry the same id or link, and documents that share a URL are merged.
    distinct = {(item.get("id"), item.get("link"), item.get("title"), item.get("summary")) for item in parsed.entries}
    ids, links = Counter(marks[0] for marks in distinct), Counter(marks[1] for marks in distinct)
    entries = [_entry(item, _plain(parsed.feed.get("title_detail")), ids, links) for item in parsed.entries]
    return list({entry.id: entry for entry in reversed(entries)}.values())


def _entry(item: Any, feed_title: str, ids: Counter[str], links: Counter[str]) -> Entry:
    title, summary = _plain(item.get("title_detail")), _plain(item.get("summary_detail"))
    content = max(map(_plain, item.get("content", [])), key=len, default="")
    text = max(content, summary, key=len)
    is_whole = (content and content == text) or len(text.encode()) > _LONGEST_SUMMARY_BYTES
    link = _article_link(item.get("link")) if links[item.get("link")] == 1 else None
    own_id = item.get("id") if ids[item.get("id")] == 1 else None
    published, updated = item.get("published"), dict.get(item, "updated")
    doi = as_doi(item.get("prism_doi") or item.get("dc_identifier")) or (
        as_doi(link) if "doi" in (link or "") else None
    )
    journal = item.get("prism_publicationname")
    return Entry(
        id=own_id or link or digest((title, published, text)),
        title=title,
        text=text,
        is_summary=not is_whole or bool(_CUT_OFF.search(text[-40:])),
        link=link,
        date=next(filter(find_date, (published, item.get("prism_publicationdate"), updated)), None),
        updated=updated,
        authors=tuple(author["name"] for author in item.get("authors", []) if author.get("name")),
        doi=doi,
        is_scholarly=bool(doi or journal or any(field.startswith("arxiv_") for field in item)),
        publisher=journal or item.get("source", {}).get("title") or feed_title,
    )


def _article_link(link: str | None) -> str | None:
    """Without credentials. A site's front page is no article."""
    try:
        url = urlsplit(link or "")
    except ValueError:
        return None
    if not (url.path.strip("/") or url.query):
        return None
    return urlunsplit(url._replace(netloc=url.netloc.rpartition("@")[2]))


def _plain(detail: Any) -> str:
    """One of feedparser's text constructs, with a line for each paragraph."""
    if not detail or not detail.type.startswith(("text/", "application/xhtml")):
        return ""
    if "html" not in detail.type:
        return str(detail.value).strip()
    try:
        root = lxml.html.document_fromstring(f"<html><body>{detail.value}</body></html>")
    except ParserError:
        return ""
    strip_elements(root, "figure", with_tail=False)
    for block in root.iter(*_BLOCKS):
        block.text, block.tail = PARAGRAPH_MARK + (block.text or ""), PARAGRAPH_MARK + (block.tail or "")
    return "\n".join(split_paragraphs(all_text(root)))


def entry_document(entry: Entry, kind: Kind | None, page: bytes | None = None) -> Document:
    """An entry is news, unless it or the user says otherwise. What the feed states outranks the page."""
    kind = kind or ("paper" if entry.is_scholarly else "report")
    stated: Record = {
        "title": entry.title,
        "abstract" if entry.is_summary else "text": entry.text,
        "url": entry.link,
        "date": entry.date,
        "authors": list(entry.authors),
        "doi": entry.doi,
    }
    record = {"journal" if kind == "paper" else "outlet": entry.publisher, **(_article(entry, page) if page else {})}
    return to_document(record | {field: value for field, value in stated.items() if value}, ReadOptions(kind))


def _article(entry: Entry, page: bytes) -> Record:
    """A page with less to say than the summary is a notice about cookies or subscriptions."""
    from kg.readers.webpage import webpage_record  # Slow to import, and most runs fetch no article.

    record: Any = webpage_record(decode(page))
    length = sum(len(section.text) for section in record.get("sections", ()))
    return {field: value for field, value in record.items() if field != "sections" or length >= len(entry.text)}
