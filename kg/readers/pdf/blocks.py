"""Lines grouped into blocks (a paragraph, a heading, a caption, a cell), and the blocks put in reading order."""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from kg.readers.outline import is_usual_heading
from kg.readers.pdf.lines import Line, Style
from kg.readers.pdf.wording import ends_sentence, is_caption, starts_item

SAME_SIZE = 0.35
"""Points by which two sizes of type may differ and be one."""

NEAR = 2.5
"""Ems between two blocks that belong together."""
TOUCHING = 0.85
"""Ems between two blocks that could be one."""

# In ems.
_SAME_ROW = 0.7
_WIDEST_BLANK = 1.0
_INDENT = 0.6
_LETTER_WIDTH = 0.5
_RAGGED_SLACK = 2.5
_USUAL_LEADING = 1.25
_WIDEST_LEADING = 2.9

_PARAGRAPH_SKIP = 1.28
"""A step down of this many times the usual one ends a block."""
_RECENT_LINES = 4
_DROP_CAP = 1.8
_OCR_SPREAD = 0.2
_MIN_OCR_SIZES = 3
_LONGEST_LABEL = 40
_MAX_ORDERED_BLOCKS = 150
"""Ordering is quadratic. A page with more blocks is a table or a map, and stays as it was drawn."""
_SPLIT_INITIAL = re.compile(r"^([B-HJ-Z]) (?=[A-Z]{2,}\b)")


class Block(Struct, eq=False):
    page: int
    lines: list[Line]
    text: str
    """Its lines with a blank between them: enough to tell what it is."""
    style: Style
    left: float
    right: float
    top: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left


def to_blocks(pages: list[list[Line]]) -> list[Block]:
    pages = [list(_whole_lines(lines)) for lines in _with_even_sizes(pages)]
    leading = _usual_leading(pages)
    return [
        block
        for number, lines in enumerate(pages)
        for block in _in_reading_order([_block(number, group) for group in _groups(lines, leading)])
    ]


def same_size(one: Style, other: Style) -> bool:
    return abs(one.size - other.size) <= SAME_SIZE


def same_column(one: Block, other: Block) -> bool:
    return one.page == other.page and min(one.right, other.right) - max(one.left, other.left) > 1


def _with_even_sizes(pages: list[list[Line]]) -> list[list[Line]]:
    """OCR guesses a size for every line. Guesses near the median are taken to be the body's."""
    sizes = sorted(line.style.size for lines in pages for line in lines if len(line.text) >= _LONGEST_LABEL)
    if not sizes or len({line.style.font for lines in pages for line in lines}) > 1:
        return pages
    median = sizes[len(sizes) // 2]
    near = {size for size in sizes if abs(size - median) <= _OCR_SPREAD * median}
    if len(near) < _MIN_OCR_SIZES:
        return pages

    def evened(line: Line) -> Line:
        if abs(line.style.size - median) > _OCR_SPREAD * median:
            return line
        style = replace(line.style, size=median)
        return replace(line, style=style, first_style=style, last_style=style, lead="")

    return [list(map(evened, lines)) for lines in pages]


def _whole_lines(lines: list[Line]) -> Iterator[Line]:
    """PDFium breaks a line at a superscript, in a formula and after a drop cap."""
    held: Line | None = None
    for line in lines:
        if held is None:
            held = line
            continue
        size, blank = max(held.style.size, line.style.size), line.left - held.right
        if len(held.text) == 1 and held.text.isupper() and held.style.size > _DROP_CAP * line.style.size:
            if abs(blank) < size and line.text[0].isalpha():
                held = replace(line, text=held.text + line.text)
                continue
        elif abs(line.baseline - held.baseline) < _SAME_ROW * size and -2 * size < blank < _WIDEST_BLANK * size:
            held = _joined(held, line, " " if blank > size / 6 else "")
            continue
        yield held
        held = line
    if held:
        yield held


def _joined(start: Line, end: Line, blank: str) -> Line:
    main = max(start, end, key=lambda line: len(line.text))
    opening = start if start.text[:2].isalpha() or main is start else end
    return replace(
        main,
        text=start.text + blank + end.text,
        lead=start.lead if opening is start else "",
        first_style=opening.first_style,
        left=min(start.left, end.left),
        right=max(start.right, end.right),
        gaps=start.gaps + end.gaps,
    )


def _usual_leading(pages: list[list[Line]]) -> dict[Style, float]:
    """The commonest step from one baseline to the next, for each type."""
    steps: defaultdict[Style, Counter[float]] = defaultdict(Counter)
    for lines in pages:
        for above, below in pairwise(lines):
            size, step = above.style.size, below.baseline - above.baseline
            runs_on = below.text[0].islower() or not (below.text[0].isascii() or ends_sentence(above.text))
            if below.style == above.style and runs_on and 0.8 * size < step < _WIDEST_LEADING * size:
                steps[above.style][round(step * 2) / 2] += 1
    return {style: counts.most_common(1)[0][0] for style, counts in steps.items()}


def _groups(lines: list[Line], leading: dict[Style, float]) -> list[list[Line]]:
    groups: list[list[Line]] = []
    for position, line in enumerate(lines):
        below = next((other for other in lines[position + 1 : position + 3] if _overlap(line, other)), line)
        group = groups[-1] if groups else None
        if group and not _overlap(group[-1], line) and len(groups) > 1 and len(groups[-2][-1].text) >= _LONGEST_LABEL:
            group = groups[-2]  # Two columns may be drawn row by row.
        if group and _continues(group, line, below, leading):
            group.append(line)
            if group is not groups[-1]:
                groups[-2:] = groups[-1], group
        else:
            groups.append([line])
    return groups


def _overlap(line: Line, other: Line) -> bool:
    return line.left < other.right and other.left < line.right


def _continues(group: list[Line], line: Line, following: Line, leading: dict[Style, float]) -> bool:
    last = group[-1]
    size, step = last.style.size, line.baseline - last.baseline
    usual = leading.get(last.style) or leading.get(line.style) or _USUAL_LEADING * size
    if not size / 2 < step <= _PARAGRAPH_SKIP * usual or not _overlap(last, line):
        return False
    shares_style = any(
        one.font == other.font and same_size(one, other)
        for one in (last.style, last.last_style)
        for other in (line.style, line.first_style)
    )
    if not shares_style and not same_size(last.style, line.style):
        return False
    is_closed = ends_sentence(last.text)
    if line.text[0].islower() and not (is_closed and starts_item(line.text)):
        return True
    is_label = len(group) == 1 and len(last.text) < _LONGEST_LABEL and not line.text.isupper()
    if is_label and (is_usual_heading(last.text) or (last.text.isupper() and last.style.bold)):
        return False
    first_word = len(line.text.partition(" ")[0]) if line.text[0].isascii() else 1
    right = max(other.right for other in (line, *group[-_RECENT_LINES:]))
    if right - last.right > (first_word * _LETTER_WIDTH + _RAGGED_SLACK) * size:
        return False
    if not shares_style:
        return len(group) > 1 and not is_closed and last.style.bold == line.style.bold
    if not is_closed:
        return True
    # The second line of a list's item is indented too, but so is the third.
    is_indented = line.left - last.left > _INDENT * size and not (len(group) == 1 and starts_item(last.text))
    is_first_line = is_indented and abs(following.left - line.left) > _INDENT * size
    is_set_apart = bool(line.lead) and line.first_style.bold and not last.style.bold
    return not (is_first_line or is_set_apart or starts_item(line.text) or (line.lead and is_caption(line.text)))


def _block(page: int, lines: list[Line]) -> Block:
    lengths: Counter[Style] = Counter()
    for line in lines:
        lengths[line.style] += len(line.text)
    style = max(lengths, key=lengths.__getitem__)
    if len(lines) > 2 and lines[1].left > lines[2].left + style.size:  # they make room for a drop cap
        lines[0] = replace(lines[0], text=_SPLIT_INITIAL.sub(r"\1", lines[0].text))
    return Block(
        page,
        lines,
        " ".join(line.text for line in lines),
        style,
        left=min(line.left for line in lines),
        right=max(line.right for line in lines),
        top=lines[0].baseline - _SAME_ROW * style.size,
        bottom=lines[-1].baseline,
    )


def _in_reading_order(blocks: list[Block]) -> list[Block]:
    """Above comes before below, and left before right. Where that leaves a choice, the order of drawing decides.

    A topological sort, after Breuel, "High performance document layout analysis" (2003).
    """
    if len(blocks) > _MAX_ORDERED_BLOCKS:
        return blocks
    later = [[n for n, other in enumerate(blocks) if _precedes(block, other)] for block in blocks]
    waiting = Counter(n for followers in later for n in followers)
    ready = [n for n in range(len(blocks)) if not waiting[n]]
    unread = dict(enumerate(blocks))
    ordered = []
    while unread:
        current = heapq.heappop(ready) if ready else min(unread, key=lambda n: blocks[n].top)
        ordered.append(unread.pop(current))
        for n in later[current]:
            waiting[n] -= 1
            if not waiting[n] and n in unread:
                heapq.heappush(ready, n)
    return ordered


def _precedes(block: Block, other: Block) -> bool:
    if block.right <= other.left:
        return block.top < other.bottom and other.top < block.bottom
    return block.left < other.right and block.top < other.top
