"""The abstract and keywords, and where the body begins."""

import re
from collections.abc import Set

from msgspec import Struct

from kg.readers.mending import join_lines, plain_letters
from kg.readers.outline import heading_name, is_usual_heading
from kg.readers.pdf.blocks import NEAR, SAME_SIZE, TOUCHING, Block, same_column, same_size
from kg.readers.pdf.body import mended
from kg.readers.pdf.measure import Measure
from kg.readers.pdf.wording import ends_sentence, is_caption, is_notice, is_reference, is_wordy, word_count

_FRONT_PAGES = 3
"""A cover sheet and a page of highlights may come before the abstract."""

_MIN_ABSTRACT_WORDS = 28
_MAX_ABSTRACT_WORDS = 700
_MAX_KEYWORDS_LENGTH = 400
# Against the body's size and width. A sidebar is smaller or narrower.
_SMALLEST_ABSTRACT = 0.8
_NARROWEST_ABSTRACT = 0.6

_ABSTRACT = re.compile(
    r"(?:A ?(?i:b ?s ?t ?r ?a ?c ?t)|abstract$|a b s t r a c t|S(?i:ummary)(?= ?[:.]|$)|摘\s*要)"
    r"(?:\s*[:：.—–-]\s*|\s*$|\s+(?=[^a-z]))"
)
_KEYWORDS = re.compile(r"(?:K ?(?i:e ?y[ -]?w ?o ?r ?d ?s?)|Index [Tt]erms|INDEX TERMS|关键词)\s*[:：.—–-]?\s*")
_ABSTRACT_PART = re.compile(
    r"(?:background|context|purpose|objectives?|aims?|methods?|results|findings|conclusions?)\b.{0,20}", re.IGNORECASE
)


class Front(Struct, frozen=True):
    abstract: list[str]
    keywords: str | None
    body: list[Block]
    """The blocks that may be the body's."""
    matter: list[Block]
    """What surrounds the prose on the opening pages: where the publisher names the paper."""


def front_blocks(blocks: list[Block]) -> list[Block]:
    return [block for block in blocks if block.page < blocks[0].page + _FRONT_PAGES]


def read_front(
    blocks: list[Block], title_blocks: list[Block], headings: Set[Block], measure: Measure, words: Set[str]
) -> Front:
    front = front_blocks(blocks)
    after_title = front[front.index(title_blocks[-1]) + 1 :] if title_blocks else front
    abstract = _labelled_abstract(front, headings, measure) or _bare_abstract(after_title, headings, measure)
    keyword_blocks = _keywords(front)
    opening = abstract[0] if abstract else _first_of_body(after_title, headings, measure)
    taken = {*title_blocks, *abstract, *keyword_blocks}
    start = blocks.index(opening) if opening else len(front) - len(after_title)
    first_page = opening.page if opening else blocks[0].page

    def is_aside(block: Block) -> bool:
        is_small = block.style.size < measure.style.size - SAME_SIZE
        return block.page == first_page and block in headings and is_small and not measure.is_at_margin(block)

    return Front(
        _abstract_paragraphs(abstract, words),
        _keyword_list(keyword_blocks, words),
        [block for block in blocks[start:] if block not in taken and not is_aside(block)],
        [
            block
            for position, block in enumerate(front)
            if block.page <= first_page
            and block not in abstract
            and (position < start or is_notice(block.text) or not measure.is_body_type(block.style))
        ],
    )


def _labelled_abstract(front: list[Block], headings: Set[Block], measure: Measure) -> list[Block]:
    for position, label in enumerate(front):
        if not (match := _ABSTRACT.match(label.text)):
            if label in headings and heading_name(label.text).lower() == "introduction":
                break
            continue
        rest = front[position + 1 :]
        if match.end() < len(label.text):
            return _abstract_from(label, rest, headings, measure)
        below = [block for block in rest if same_column(label, block)] or rest
        if first := next((block for block in below if is_wordy(block.text) and block not in headings), None):
            # A structured abstract has headings of its own, which are named like the body's.
            is_structured = bool(_ABSTRACT_PART.fullmatch(below[0].text))
            parts = {block for block in rest if is_structured and block.style == below[0].style != first.style}
            parts = {block for block in parts if _ABSTRACT_PART.fullmatch(block.text)}
            abstract = _abstract_from(first, rest[rest.index(first) + 1 :], headings, measure, parts)
            return [label, *(block for block in rest[: rest.index(first)] if block in parts), *abstract]
    return []


def _bare_abstract(blocks: list[Block], headings: Set[Block], measure: Measure) -> list[Block]:
    """The first paragraph, if it has type or a width of its own, or is all that precedes the introduction."""
    for position, block in enumerate(blocks):
        if block in headings and is_usual_heading(block.text) and measure.is_at_margin(block):
            break
        is_wide = block.width >= _NARROWEST_ABSTRACT * measure.width
        if _is_paragraph(block) and is_wide and block.style.size >= _SMALLEST_ABSTRACT * measure.style.size:
            abstract = _abstract_from(block, blocks[position + 1 :], headings, measure)
            following = blocks[blocks.index(abstract[-1]) + 1 :]
            is_closed = any(_KEYWORDS.match(b.text) or "introduction" in b.text[:20].lower() for b in following[:3])
            return abstract if is_closed or not measure.is_body_type(block.style) else []
    return []


def _abstract_from(
    first: Block, rest: list[Block], headings: Set[Block], measure: Measure, parts: Set[Block] = frozenset()
) -> list[Block]:
    abstract = [first]
    for block in rest:
        last = abstract[-1]
        is_alike = same_size(block.style, first.style) and block.style.font == first.style.font
        is_below = same_column(last, block)
        is_cut = (
            not ends_sentence(last.text) and is_alike and not (is_notice(block.text) or _KEYWORDS.match(block.text))
        )
        if is_cut or block in parts:
            abstract.append(block)
        elif (block in headings and (is_below or measure.is_at_margin(block))) or (
            is_below and _KEYWORDS.match(block.text)
        ):
            break
        elif is_alike and is_below and is_wordy(block.text) and not is_notice(block.text):
            if max(abs(block.left - last.left), block.top - last.bottom) > NEAR * block.style.size:
                break
            abstract.append(block)
        elif measure.is_body_type(block.style) and _is_paragraph(block):
            break
    return abstract if sum(word_count(block.text) for block in abstract) <= _MAX_ABSTRACT_WORDS else [first]


def _abstract_paragraphs(blocks: list[Block], words: Set[str]) -> list[str]:
    paragraphs: list[str] = []
    for block in blocks:
        text = mended(block, words=words)
        if not paragraphs and (label := _ABSTRACT.match(text)):
            text = text[label.end() :]
        if not text or _ABSTRACT_PART.fullmatch(text):
            continue
        if paragraphs and not ends_sentence(paragraphs[-1]):
            text = join_lines([paragraphs.pop(), text], words)
        paragraphs.append(text)
    return paragraphs


def _is_paragraph(block: Block) -> bool:
    text = block.text
    return (
        word_count(text) >= _MIN_ABSTRACT_WORDS
        and is_wordy(text)
        and not (is_notice(text) or is_caption(text) or is_reference(text))
    )


def _first_of_body(blocks: list[Block], headings: Set[Block], measure: Measure) -> Block | None:
    """Authors and addresses come first, and may be set as the body is."""
    for position, block in enumerate(blocks):
        if measure.is_body_type(block.style) and is_wordy(block.text) and measure.is_running_text(block):
            while position and blocks[position - 1] in headings and measure.is_at_margin(blocks[position - 1]):
                position -= 1
                if is_usual_heading(blocks[position].text):
                    break
            return blocks[position]
    return None


def _keywords(front: list[Block]) -> list[Block]:
    for position, block in enumerate(front):
        if label := _KEYWORDS.match(block.text):
            found = [block]
            for other in front[position + 1 :]:
                is_bare = len(found) == 1 and label.end() == len(block.text)
                is_next = other.top - found[-1].bottom < (NEAR if is_bare else TOUCHING) * other.style.size
                if same_column(found[-1], other):
                    if not is_next or is_notice(other.text) or not (is_bare or other.style == found[-1].style):
                        break
                    found.append(other)
            return found if sum(len(b.text) for b in found) <= _MAX_KEYWORDS_LENGTH else []
    return []


def _keyword_list(blocks: list[Block], words: Set[str]) -> str | None:
    text = _KEYWORDS.sub("", mended(*blocks, words=words), count=1).rstrip(".")
    if re.search("[,;·•●|，；]", text):
        return re.sub("[·•●]", ";", text)
    lines = [_KEYWORDS.sub("", line.text) for block in blocks for line in block.lines]
    return plain_letters("\n".join(filter(None, lines))) or None
