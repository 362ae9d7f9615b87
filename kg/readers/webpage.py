"""The article in a web page, without the navigation, comments and advertisements around it."""

import re
import warnings
from collections.abc import Iterator

from lxml.etree import _Element as Element
from lxml.html import HtmlElement

from kg.documents import Document
from kg.errors import InputError
from kg.readers.article import article_record, byline_fields
from kg.readers.dates import find_date
from kg.readers.decoding import decode
from kg.readers.limits import MAX_PAGE_ELEMENTS
from kg.readers.mending import PARAGRAPH_MARK, join_lines, split_paragraphs
from kg.readers.options import ReadOptions
from kg.readers.outline import Block, Heading, looks_like_heading
from kg.readers.records import Record, to_document
from kg.readers.xml_prose import all_text

with warnings.catch_warnings(action="ignore"):  # its downloader, which we never use, asks for a SOCKS library
    import trafilatura
    from trafilatura.settings import Document as Article
    from trafilatura.settings import Extractor

_SHORTEST_ARTICLE = 30
"""Below this many characters trafilatura takes the whole page instead. Its own 250 is a fair Chinese report."""

# The names of `meta` tags: Highwire's and Dublin Core's for papers, Open Graph's and Chinese governments' for news.
_META = {
    "title": ("citation_title", "articletitle", "dc.title"),
    "doi": ("citation_doi", "prism.doi", "dc.identifier"),
    "journal": ("citation_journal_title", "citation_conference_title", "prism.publicationname"),
    "abstract": ("citation_abstract",),
    "url": ("canonical", "og:url"),
    "outlet": ("contentsource", "source", "mediaid", "og:site_name", "sitename"),
}
_META_DATES = (
    "citation_publication_date citation_online_date citation_date article:published_time datepublished pubdate "
    "publishdate publish_date og:release_date dc.date date"
)
_LINKED_DATE = re.compile(r'"(?:datePublished|pubDate)"\s*:\s*"([^"]+)"')
_SITE_SUFFIX = re.compile(r"\s*(?:[_|｜]| [-–—] |--|(?<=[\u4e00-\u9fff])-(?=[\u4e00-\u9fff]))")
_NOT_PROSE = ["//figure", "//figcaption", "//math", "//nav", "//*[@role='doc-bibliography']"]


def read_webpage(name: str, data: bytes, options: ReadOptions) -> Iterator[Document]:
    yield to_document(webpage_record(decode(data)), options)


def webpage_record(html: str) -> Record:
    """What the page says of its article, for `to_document`. Nothing that the page links to is fetched."""
    page = trafilatura.load_html(html if "<html" in html.lower() else f"<html><body>{html}</body></html>")
    if page is None:
        raise InputError("not an HTML page")
    if page.xpath("count(//*)") > MAX_PAGE_ELEMENTS:
        raise InputError(f"the page has more than the limit of {MAX_PAGE_ELEMENTS:,} elements")
    meta = _meta(page)
    stated = {field: next((meta[n][0] for n in names if n in meta), None) for field, names in _META.items()}
    title = stated["title"] or _headline(page, meta)
    dates = [*(value for name in _META_DATES.split() for value in meta.get(name, [])), *_LINKED_DATE.findall(html)]
    byline = _byline(page)
    blocks = _article_blocks(page)
    if not blocks and not stated["abstract"]:
        raise InputError("no article text in the page; if scripts fill it in, save it from the browser as complete")
    layers: list[Record] = [
        article_record(blocks, title=title),
        byline,
        stated,
        {"date": next(filter(find_date, dates), None), "authors": meta.get("citation_author")},
        {"keywords": ";".join(meta.get("citation_keywords", []))},
    ]
    record = {field: value for layer in layers for field, value in layer.items() if value}
    # Some sites name their home page on every article, and documents that share a URL are merged.
    if not str(record.get("url")).partition("//")[2].partition("/")[2]:
        record.pop("url", None)
    return record


def _article_blocks(page: HtmlElement) -> list[Block]:
    settings = Extractor(comments=False, tables=False)
    settings.min_extracted_size = _SHORTEST_ARTICLE
    article = trafilatura.bare_extraction(page, options=settings, prune_xpath=_NOT_PROSE)
    return list(_blocks(article.body)) if isinstance(article, Article) else []


def _meta(page: HtmlElement) -> dict[str, list[str]]:
    meta: dict[str, list[str]] = {}
    for tag in page.xpath("//meta[@content] | //link[@rel='canonical']"):
        name = tag.get("name") or tag.get("property") or tag.get("itemprop") or tag.get("rel") or ""
        if value := (tag.get("content") or tag.get("href") or "").strip():
            meta.setdefault(name.lower(), []).append(value)
    return meta


def _text(node: Element) -> str:
    return join_lines(all_text(node).split("\n"))


def _headline(page: HtmlElement, meta: dict[str, list[str]]) -> str | None:
    """The heading that the page's title starts with; or that title, less the site's name."""
    titles = [*meta.get("og:title", []), *filter(None, map(_text, page.xpath("//head/title")))]
    headings = [text for text in map(_text, page.xpath("//h1 | //h2")) if text]
    leading = [heading for heading in headings if any(title.startswith(heading) for title in titles)]
    parts = _SITE_SUFFIX.split(titles[0]) if titles else []
    candidates = [*leading, *parts] or [text for text in map(_text, page.xpath("//h1")) if text]
    return max(candidates, key=len, default=None)


def _byline(page: HtmlElement) -> Record:
    """The first dated line under the headline. One above it is often today's date, in the site's banner."""
    below = page.xpath("(//h1)[1]/following::*[position() < 60]") or page.xpath("(//body//*)[position() < 600]")
    for node in below:
        if node.tag == "time" and find_date(node.get("datetime")):
            return {"date": node.get("datetime")}
        if node.tag != "script" and "date" in (fields := byline_fields(" ".join(" ".join(node.itertext()).split()))):
            return fields
    return {}


def _blocks(node: Element) -> Iterator[Block]:
    """From the tree that trafilatura returns."""
    for line_break in node.iterfind(".//lb"):
        line_break.tail = PARAGRAPH_MARK + (line_break.tail or "")
    for child in node:
        if child.tag == "head":
            level = child.get("rend", "")[1:]
            yield Heading(_text(child), int(level) if level.isdigit() else None)
        elif child.tag in ("list", "div") or child.find("p") is not None:
            yield from _blocks(child)
        elif child.tag != "code":
            yield from _paragraphs(all_text(child))
        yield from _paragraphs(child.tail or "")


def _paragraphs(text: str) -> Iterator[Block]:
    return (Heading(line) if looks_like_heading(line) else line for line in split_paragraphs(text))
