"""The title, abstract and keywords, and where the body begins."""

import html
import re
from collections.abc import Iterator, Set
from itertools import groupby

from msgspec import Struct

from kg.readers.mending import join_lines, plain_letters
from kg.readers.outline import heading_name, is_usual_heading
from kg.readers.pdf.blocks import SAME_SIZE, Block, same_column, same_size
from kg.readers.pdf.body import mended
from kg.readers.pdf.furniture import letters
from kg.readers.pdf.headings import heading_text
from kg.readers.pdf.measure import Measure
from kg.readers.pdf.wording import ends_sentence, is_caption, is_notice, is_wordy, word_count

FRONT_PAGES = 3
"""A cover sheet and a page of highlights may come before the abstract."""

_TITLE_WORDS = range(4, 50)
_RIVAL_SIZE = 0.55
"""A journal's short name may be larger than the title, but not by more than this."""
_DISPLAY_SIZE = 1.25
_TITLE_LEADING = 1.5
_MIN_ABSTRACT_WORDS = 35
_MAX_ABSTRACT_WORDS = 700
_MAX_KEYWORDS_LENGTH = 400

_MASTHEAD = re.compile(
    r"\b(?:journal|transactions|proceedings|annals|bulletin) o[fn]\b|\bissn\b|www\.|https?:|^arxiv:|"
    r"^(?:original |research |review |regular |full.length )*(?:article|paper|research|review|letter)s?$|"
    r"^(?:accepted manuscript|journal pre-proofs?|open access|special issue|themed issue)",
    re.IGNORECASE,
)
_TITLE_MARKS = re.compile(r"[\s*∗†‡☆⋆✩]+$")
_ABSTRACT = re.compile(
    r"(?:A ?(?i:b ?s ?t ?r ?a ?c ?t)|abstract$|a b s t r a c t|S(?i:ummary)(?= ?[:.]|$)|摘\s*要)(?:\s*[:：.—–-]\s*|\s*$|\s+(?=[^a-z]))"
)
_KEYWORDS = re.compile(r"(?:K ?(?i:e ?y[ -]?w ?o ?r ?d ?s?)|Index [Tt]erms|INDEX TERMS|关键词)\s*[:：.—–-]?\s*")
_ABSTRACT_PART = re.compile(
    r"(?:background|context|purpose|objectives?|aims?|methods?|results|findings|conclusions?)\b.{0,20}", re.IGNORECASE
)


class Front(Struct, frozen=True):
    title: str | None
    abstract: list[str]
    keywords: str | None
    body: list[Block]
    """The blocks that may be the body's."""
    matter: list[Block]
    """What surrounds the prose on the opening pages: where the publisher names the paper."""


def read_front(
    blocks: list[Block], headings: Set[Block], measure: Measure, words: Set[str], stated_title: str
) -> Front:
    front = [block for block in blocks if block.page < blocks[0].page + FRONT_PAGES]
    title, title_blocks = _title(front, measure, words, " ".join(html.unescape(stated_title).split()))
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
        title,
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


def _title(front: list[Block], measure: Measure, words: Set[str], stated: str) -> tuple[str | None, list[Block]]:
    """The one that the file states, if it is also printed; else the largest type that is not the journal's name."""
    runs = [run for run in _display_runs(front, measure) if not _MASTHEAD.search(mended(*run, words=words))]
    texts = [_TITLE_MARKS.sub("", mended(*run, words=words)) for run in runs]
    first = [
        n for n, run in enumerate(runs) if run[0].page == front[0].page and word_count(texts[n]) < _TITLE_WORDS.stop
    ]
    first = [n for n in first if not (is_usual_heading(heading_text(texts[n])) or texts[n].endswith("。"))]
    if word_count(stated) in _TITLE_WORDS:
        wanted = letters(plain_letters(stated))
        for n in range(len(runs)):
            for last in (n, n + 1):  # the second is a subtitle
                if letters("".join(texts[n : last + 1])) == wanted:
                    return plain_letters(stated), [block for run in runs[n : last + 1] for block in run]
    by_size = sorted((n for n in first if word_count(texts[n])), key=lambda n: -runs[n][0].style.size)
    if not by_size:
        return None, []
    smallest = min(
        runs[by_size[0]][0].style.size,
        max(_RIVAL_SIZE * runs[by_size[0]][0].style.size, _DISPLAY_SIZE * measure.style.size),
    )
    rivals = (n for n in by_size if runs[n][0].style.size >= smallest and word_count(texts[n]) in _TITLE_WORDS)
    best = next(rivals, by_size[0])
    return texts[best], runs[best]


def _display_runs(front: list[Block], measure: Measure) -> Iterator[list[Block]]:
    """Blocks in large or bold type. The lines of a centred title are a block each, and are put together."""
    shown = [
        block
        for block in front
        if block.style.size > measure.style.size + SAME_SIZE
        or (block.style.bold and not measure.style.bold and same_size(block.style, measure.style))
    ]
    for _, alike in groupby(shown, key=lambda block: (block.page, round(block.style.size), block.style.bold)):
        run: list[Block] = []
        for block in alike:
            is_next = run and same_column(run[-1], block)
            if run and not (is_next and 0 < block.top - run[-1].bottom < _TITLE_LEADING * block.style.size):
                yield run
                run = []
            run.append(block)
        yield run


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
            is_structured = bool(_ABSTRACT_PART.fullmatch(below[0].text))
            rest = rest[rest.index(first) + 1 :]
            parts = {block for block in rest if is_structured and _ABSTRACT_PART.fullmatch(block.text)}
            rest = [block for block in rest if block not in parts or block.style != below[0].style]
            dropped = [block for block in parts if block.style == below[0].style]
            abstract = _abstract_from(first, rest, headings, measure)
            end = front.index(abstract[-1])
            return [label, *abstract, *(block for block in dropped if front.index(block) < end)]
    return []


def _bare_abstract(blocks: list[Block], headings: Set[Block], measure: Measure) -> list[Block]:
    """The first paragraph, if it has type or a width of its own, or is all that precedes the introduction."""
    for position, block in enumerate(blocks):
        if block in headings and is_usual_heading(block.text) and measure.is_at_margin(block):
            break
        if _is_paragraph(block) and block.style.size >= 0.8 * measure.style.size:
            abstract = _abstract_from(block, blocks[position + 1 :], headings, measure)
            following = blocks[blocks.index(abstract[-1]) + 1 :]
            is_closed = any(_KEYWORDS.match(b.text) or "introduction" in b.text[:20].lower() for b in following[:3])
            return abstract if is_closed or not measure.is_body_type(block.style) else []
    return []


def _abstract_from(first: Block, rest: list[Block], headings: Set[Block], measure: Measure) -> list[Block]:
    abstract = [first]
    for block in rest:
        last = abstract[-1]
        is_alike = same_size(block.style, first.style) and block.style.font == first.style.font
        is_below = same_column(last, block)
        if not ends_sentence(last.text) and is_alike and not is_notice(block.text) and not _KEYWORDS.match(block.text):
            abstract.append(block)
        elif (
            block in headings
            and (is_below or measure.is_at_margin(block))
            or (is_below and _KEYWORDS.match(block.text))
        ):
            break
        elif is_alike and is_below and is_wordy(block.text) and not is_notice(block.text):
            if abs(block.left - last.left) > 3 * block.style.size or block.top - last.bottom > 2.5 * block.style.size:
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
    return word_count(text) >= _MIN_ABSTRACT_WORDS and is_wordy(text) and not (is_notice(text) or is_caption(text))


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
                is_next = other.top - found[-1].bottom < (2 if is_bare else 0.9) * other.style.size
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
