"""A record from a document that marks nothing but its headings: Markdown, plain text, Word or a web page."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from kg.readers.dates import find_date
from kg.readers.outline import Block, Heading, heading_name, is_references_heading, is_usual_heading, to_sections
from kg.readers.records import ABSTRACT
from kg.readers.values import as_doi

_FRONT_BLOCKS = 30
"""How far down an abstract may start."""
_BYLINE_BLOCKS = 3
_LONGEST_FRONT_LINE = 500
_LONGEST_TITLE = 250

_RUN_IN_ABSTRACT = re.compile(r"abstract ?[:：.—] ?", re.IGNORECASE)
_KEYWORDS = re.compile(r"(?:key ?words?|index terms|关键词) ?(?:[:：—]|$) ?", re.IGNORECASE)
_CAPTION = re.compile(r"(?:Fig(?:ure)?|FIG(?:URE)?|Table|TABLE)\.? ?[A-Z]?\d+[a-z]?(?:[.:|] | ?[.:|]? ?[A-Z(][a-z ]|$)")
_IMPRINT = re.compile(
    r"\W?(?:(?:citation|cite this article|doi|e-?mail|received)\b ?[:：\d]|corresponding author|©)", re.I
)
_CITATION = re.compile(r"cit(?:ation|e this article) ?[:：]", re.IGNORECASE)
_CHINESE_ABSTRACT = re.compile(r"\W?摘\s?要(?:\W|$)")
_AFFILIATION = re.compile(r"Universit|Institut|Department|Laborator|Academy|School of|College|@\w")
_PUBLISHED = re.compile(r"(?:published(?: online)?|date) ?[:：]? ?([^;]{4,30})", re.IGNORECASE)
_CITED_YEAR = re.compile(r"(?:©|cit(?:ation|e this article))\D{0,300}((?:19|20)\d\d)(?!\d)", re.IGNORECASE)
_LABELLED = re.compile(r"(标题|来源|作者|(?:发布|发表)?(?:时间|日期)|title|date|authors?) ?[:：] ?", re.IGNORECASE)
_BARE_DATE = re.compile(r"\d{4} ?[-/.年] ?\d\d? ?[-/.月] ?\d\d?日?[\d :]*(?:星期.)?")
_FIRST_SECTION = re.compile(r"1(?:\.1)?\.? [A-Z]")
_SENTENCE_END = tuple(".。;；,，:：")


def article_record(blocks: Iterable[Block], *, title: str | None = None) -> dict[str, object]:
    """The title, sections, and what the opening lines tell of the date, DOI, keywords and outlet.

    Give `title` where the file states one apart from its text.
    """
    body = list(_with_abstract_heading(block for block in blocks if block))
    record: dict[str, object] = {"title": _take_title(body, title)}
    _take_byline(body, record)
    start = _start_of_prose(body)
    front = [block for block in body[:start] if isinstance(block, str)]
    prose: list[Block] = []
    has_references = False
    for previous, block in pairwise(["", *body[start:]]):
        text = block.text if isinstance(block, Heading) else block
        has_references = has_references or is_references_heading(text)
        if label := _KEYWORDS.match(text):
            record.setdefault("keywords", text[label.end() :].rstrip("."))
        elif isinstance(block, str) and record.get("keywords") == "":  # they had a heading of their own
            record["keywords"] = text.rstrip(".")
        elif len(text) < _LONGEST_FRONT_LINE and (_IMPRINT.match(text) or _ends_citation(previous, text)):
            if not has_references:  # below them, a DOI is another work's
                front.append(text)
        elif not _CAPTION.match(text):
            prose.append(block)
    imprint = _imprint(front)
    has_abstract = any(_CHINESE_ABSTRACT.match(b.text if isinstance(b, Heading) else b) for b in body[:_FRONT_BLOCKS])
    if has_abstract and (imprint["doi"] or has_references):
        record["kind"] = "paper"
    return {**imprint, **record, "sections": to_sections(_levelled(prose))}


def _ends_citation(previous: Block, text: str) -> bool:
    """A converter may cut `Citation: ...` in two, and the DOI comes last."""
    is_cut = isinstance(previous, str) and _CITATION.match(previous) and not as_doi(previous)
    return bool(is_cut and as_doi(text))


def _looks_like_title(line: str) -> bool:
    is_sentence = line.endswith(_SENTENCE_END) or "。" in line
    return len(line) <= _LONGEST_TITLE and not (is_sentence or is_usual_heading(line) or byline_fields(line))


def _with_abstract_heading(blocks: Iterable[Block]) -> Iterator[Block]:
    """Makes a heading of the first word in `Abstract: We ran...`."""
    for block in blocks:
        if isinstance(block, str) and (label := _RUN_IN_ABSTRACT.match(block)):
            yield Heading(ABSTRACT)
            yield block[label.end() :]
        else:
            yield block


def _take_title(body: list[Block], stated: str | None) -> str | None:
    first = body[0] if body else ""
    if isinstance(first, Heading):
        text = first.text
        is_title = not is_usual_heading(text) and not _FIRST_SECTION.match(text)
    else:
        text, is_title = first, len(body) > 1 and _looks_like_title(first)
    if body and (text == stated if stated else is_title):
        del body[0]
        return text
    return stated


def _take_byline(body: list[Block], record: dict[str, object]) -> None:
    for _ in range(_BYLINE_BLOCKS):
        if len(body) < 2 or not isinstance(body[0], str) or not (fields := byline_fields(body[0])):
            return
        record.update(fields)
        del body[0]


def byline_fields(line: str) -> dict[str, str]:
    """The fields of a line such as `2021-07-20 08:30 来源：新华网`; none if it is prose."""
    if len(line) > _LONGEST_TITLE or "。" in line:
        return {}
    opening, *labelled = (part.strip(" |") for part in _LABELLED.split(line))
    if opening and not _BARE_DATE.fullmatch(opening):
        return {}
    fields = {"date": opening} if opening else {}
    for label, value in zip(labelled[::2], labelled[1::2], strict=True):
        if label.lower().endswith(("时间", "日期", "date")):
            if not (day := find_date(value)):
                return {}
            fields["date"] = day
        else:
            fields[label] = value
    return fields


def _start_of_prose(body: list[Block]) -> int:
    """Where the authors and their addresses end: at the abstract, or else at the first heading."""
    headings = [(n, heading_name(b.text)) for n, b in enumerate(body[:_FRONT_BLOCKS]) if isinstance(b, Heading)]
    for position, name in headings:
        if name.lower() == ABSTRACT.lower():
            return position
        if is_usual_heading(name):
            break
    front = [str(block) for block in body[: headings[0][0]]] if headings else []
    addresses = [n for n, line in enumerate(front) if _AFFILIATION.search(line) and _is_names(line)]
    return addresses[-1] + 1 if addresses and all(map(_is_names, front[: addresses[-1]])) else 0


def _is_names(line: str) -> bool:
    """Mostly capitalised words, as no sentence is."""
    words = line.split()
    return 2 * sum(word.islower() for word in words) < len(words)


def _imprint(lines: list[str]) -> dict[str, object]:
    dates = (find_date(match[1]) for line in lines if (match := _PUBLISHED.search(line)))
    years = (match[1] for line in lines if _IMPRINT.match(line) and (match := _CITED_YEAR.search(line)))
    return {
        "doi": next(filter(None, map(as_doi, lines)), None),
        "date": next(filter(None, dates), None) or next(years, None),
    }


def _levelled(blocks: list[Block]) -> list[Block]:
    """Converters give every heading one level, which then says nothing. Else an unmarked `Abstract` is outermost."""
    levels = {block.level for block in blocks if isinstance(block, Heading) and block.level}

    def level(heading: Heading) -> int | None:
        if len(levels) < 2:
            return None
        return heading.level or (min(levels) if is_usual_heading(heading.text) else max(levels))

    return [Heading(block.text, level(block)) if isinstance(block, Heading) else block for block in blocks]
