"""A document's title: the one that the file states, if it is also printed, or else the one in the largest type."""

import html
import re
from collections.abc import Iterator, Set
from itertools import groupby, pairwise

from msgspec import Struct

from kg.readers.mending import plain_letters
from kg.readers.outline import looks_like_heading
from kg.readers.pdf.blocks import SAME_SIZE, Block, same_column, same_size
from kg.readers.pdf.body import mended
from kg.readers.pdf.furniture import letters
from kg.readers.pdf.headings import heading_text
from kg.readers.pdf.measure import MIN_PARAGRAPH_WORDS, Measure
from kg.readers.pdf.wording import is_wordy, word_count

_USUAL_WORDS = range(4, 50)
_RIVAL_SIZE = 0.55
"""A journal's short name may be larger than the title, but the title is at least this much of its size."""
_DISPLAY_SIZE = 1.25
"""Against the body's size."""
_WIDEST_SKIP = 1.5
"""Ems between the lines of one title."""

_MASTHEAD = re.compile(
    r"\b(?:journal|transactions|proceedings|annals|bulletin) o[fn]\b|\bissn\b|www\.|https?:|^arxiv:|"
    r"^(?:original |research |review |regular |full.length )*(?:article|paper|research|review|letter)s?$|"
    r"^(?:accepted manuscript|journal pre-proofs?|open access|special issue|themed issue)",
    re.IGNORECASE,
)
_AUTHORS = re.compile(r"[a-z]{2} ?,? ?[\d*∗†] ?,.*[a-z]{2} ?,? ?[\d*∗†](?!\d)")
"""Names, with the marks of their addresses."""
_VOLUME_AND_YEAR = re.compile(r"[,.]? (?:[Vv]ol\w*\.? )?(?:\d.{0,12})?\(?(?:19|20)\d\d\b")
_FOOTNOTE_MARKS = " *∗†‡☆⋆✩"


class _Display(Struct):
    """Words in large or bold type."""

    text: str
    blocks: list[Block]

    @property
    def size(self) -> float:
        return self.blocks[0].style.size


def find_title(
    front: list[Block], running: list[str], measure: Measure, words: Set[str], stated: str
) -> tuple[str | None, list[Block]]:
    """The title, and the blocks that print it."""
    displays = [_Display(mended(*run, words=words).rstrip(_FOOTNOTE_MARKS), run) for run in _runs(front, measure)]
    citations = {*running, *(block.text for block in front)}
    displays = [display for display in displays if not _is_journal(display.text, citations)]
    title = _confirmed(stated, displays) or _largest(displays, front, measure)
    return (title.text, title.blocks) if title else (None, [])


def _runs(front: list[Block], measure: Measure) -> Iterator[list[Block]]:
    """The lines of a centred title are a block each, and are put together."""
    shown = [
        block
        for block in front
        if block.style.size > measure.style.size + SAME_SIZE
        or (block.style.bold and not measure.style.bold and same_size(block.style, measure.style))
    ]
    for _, (first, *rest) in groupby(shown, key=lambda block: (block.page, round(block.style.size), block.style.bold)):
        run = [first]
        for block in rest:
            if not (same_column(run[-1], block) and 0 < block.top - run[-1].bottom < _WIDEST_SKIP * block.style.size):
                yield run
                run = []
            run.append(block)
        yield run


def _is_journal(text: str, citations: Set[str]) -> bool:
    is_cited = any(line.startswith(text) and _VOLUME_AND_YEAR.match(line, len(text)) for line in citations)
    return is_cited or bool(_MASTHEAD.search(text))


def _confirmed(stated: str, displays: list[_Display]) -> _Display | None:
    stated = plain_letters(" ".join(html.unescape(stated).split()))
    if word_count(stated) not in _USUAL_WORDS:
        return None
    wanted = letters(stated)
    for parts in (*zip(displays), *pairwise(displays)):  # the second is a subtitle
        printed = letters("".join(part.text for part in parts))
        if wanted in (printed, printed[:-1]):  # A footnote's mark may be a letter.
            return _Display(stated, [block for part in parts for block in part.blocks])
    return None


def _largest(displays: list[_Display], front: list[Block], measure: Measure) -> _Display | None:
    page = front[0].page
    prose = (
        block.top
        for block in front
        if block.page == page
        and measure.is_body_type(block.style)
        and word_count(block.text) >= MIN_PARAGRAPH_WORDS
        and is_wordy(block.text)
    )
    start_of_prose = min(prose, default=float("inf"))
    candidates = [
        display
        for display in sorted(displays, key=lambda display: -display.size)
        if display.blocks[0].page == page
        and 0 < word_count(display.text) < _USUAL_WORDS.stop
        and not (
            looks_like_heading(heading_text(display.text)) or _AUTHORS.search(display.text) or "。" in display.text
        )
    ]
    if not candidates:
        return None
    largest = candidates[0]
    smallest = min(largest.size, max(_RIVAL_SIZE * largest.size, _DISPLAY_SIZE * measure.style.size))
    rivals = (
        display
        for display in candidates
        if display.size >= smallest
        and word_count(display.text) in _USUAL_WORDS
        and (display is largest or display.blocks[0].top < start_of_prose)
    )
    return next(rivals, largest)
