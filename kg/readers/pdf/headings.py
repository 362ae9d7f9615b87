"""Which blocks are headings, and how deeply each is nested."""

import re
from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from kg.readers.outline import Heading, is_usual_heading
from kg.readers.pdf.blocks import SAME_SIZE, Block, same_column
from kg.readers.pdf.lines import Style
from kg.readers.pdf.measure import Measure
from kg.readers.pdf.wording import ends_sentence, is_caption, is_notice, is_reference, word_count

_MAX_LINES = 3
_MAX_WORDS = 24
_MAX_PLAIN_WORDS = 12
"""For a heading that only its number or its capitals set apart."""
_SMALLEST = 0.78
"""Against the body's size."""
_CAPITALS = 1.15
"""How much larger a heading looks in capitals."""
_FARTHEST_TEXT = 4
"""Ems from a heading down to what it heads."""

_NUMBER = re.compile(r"(\d\d?(?:\.\d\d?)*)\.?[\s|]+(?=\S)|([IVX]+|[A-H])\.\s+")
_SPACED_LETTERS = re.compile(r"(?:[A-Za-z] ){4,}[A-Za-z]")
_NAME_START = re.compile(r"[\w‘“\"'(]")
_FORMULA = re.compile(r"[=¼<>≤≥∑∫{}\\]|\(\d+\)$")
_REFERENCES = re.compile(
    r"[\d. ]*(?:references(?: and notes| cited)?|bibliography|(?:literature|works) cited|参考文献)\W*", re.I
)


class PrintedHeading(Struct, frozen=True):
    text: str
    style: Style
    is_run_in: bool = False


def heading_text(text: str) -> str:
    return text.replace(" ", "") if _SPACED_LETTERS.fullmatch(text) else text


def opens_references(text: str) -> bool:
    return bool(_REFERENCES.fullmatch(heading_text(text)))


def find_headings(blocks: list[Block], measure: Measure) -> set[Block]:
    """A heading stands out, and stands over prose or another heading. Others in its type are headings too."""
    headings: set[Block] = set()
    candidates = [(n, block) for n, block in enumerate(blocks) if _stands_out(block, measure)]
    for position, block in reversed(candidates):
        below = next((other for other in blocks[position + 1 : position + 4] if same_column(block, other)), None)
        if below and 0 < below.top - block.bottom < _FARTHEST_TEXT * block.style.size:
            is_usual = is_usual_heading(heading_text(block.text))
            is_text = measure.is_running_text(below) and not is_caption(below.text)
            is_text &= is_usual or not below.text.partition(" ")[0].islower() or block.style.bold
            is_large = block.style.size >= measure.style.size - SAME_SIZE
            tops_heading = below in headings and (is_large or is_usual or measure.is_at_margin(block))
            tops_body = measure.is_body_type(below.style) and _is_placed(block, below)
            if tops_heading or (is_text and (is_usual or tops_body)):
                headings.add(block)
    headings -= _strays(headings, measure)
    styles = {block.style for block in headings if not measure.is_body_type(block.style)}
    for _, block in candidates:
        is_known = block.style in styles and block.style.size >= measure.style.size - SAME_SIZE
        is_named = _NUMBER.match(block.text) or is_usual_heading(block.text)
        if is_known and (is_named or block.style.size > measure.style.size + SAME_SIZE) and measure.is_at_margin(block):
            headings.add(block)
    return headings


def _strays(headings: set[Block], measure: Measure) -> set[Block]:
    """A table's last row or a figure's label may happen to stand over prose. It is small, and alone of its kind."""
    counts = Counter(block.style for block in headings)
    return {
        block
        for block in headings
        if block.style.size < measure.style.size - SAME_SIZE
        and (counts[block.style] == 1 or not (block.style.bold or block.style.italic or block.text.isupper()))
        and not (_NUMBER.match(block.text) or is_usual_heading(heading_text(block.text)))
    }


def _is_placed(block: Block, below: Block) -> bool:
    """Flush with the text, or centred over it."""
    reach = _FARTHEST_TEXT * block.style.size
    return abs(block.left - below.left) < reach or abs(block.left + block.right - below.left - below.right) < reach


def _stands_out(block: Block, measure: Measure) -> bool:
    text, style = heading_text(block.text), block.style
    if len(block.lines) > _MAX_LINES or style.size < _SMALLEST * measure.style.size:
        return False
    number = _NUMBER.match(text)
    name = text[number.end() :] if number else text
    if not 0 < word_count(name) <= _MAX_WORDS or len(name) < 2 or (name[0].islower() and not is_usual_heading(name)):
        return False
    if sum(line.gaps for line in block.lines) > 2 * bool(number) or _FORMULA.search(name) or name[-1] in ",;":
        return False
    if is_caption(text) or is_notice(text) or is_reference(text) or not _NAME_START.match(name):
        return False
    if measure.is_body_type(style) or measure.is_body_type(block.lines[-1].last_style):
        is_marked = number or (name.isupper() and len(name) > 4) or is_usual_heading(name)
        return bool(is_marked) and word_count(name) <= _MAX_PLAIN_WORDS and not ends_sentence(name.rstrip(":?"))
    is_larger = style.size > measure.style.size + SAME_SIZE
    if style.font == measure.style.font and not is_larger:
        return name.isupper() or is_usual_heading(name)
    return bool(number) or is_larger or style.bold or not ends_sentence(name.rstrip("?"))


def run_in_heading(block: Block) -> PrintedHeading | None:
    """The words that open a paragraph in another type, and end in a stop."""
    style = block.lines[0].first_style
    if (
        style.font == block.style.font
        or (block.style.italic and not style.bold)
        or style.size < block.style.size - SAME_SIZE
    ):
        return None
    words = ""
    for line in block.lines[:_MAX_LINES]:
        if line.first_style != style:
            break
        words += line.lead or f"{line.text} "
        if line.lead:
            break
    text = words.strip()
    is_closed = text.endswith((".", ":", "?", "—")) or (style.bold and is_usual_heading(text))
    is_name = len(text) > 3 and text[0].isalnum() and not text[0].islower() and not text.endswith("et al.")
    if is_closed and is_name and 0 < word_count(text) <= _MAX_WORDS and len(text) < len(block.text):
        return PrintedHeading(text, style, is_run_in=True)
    return None


def nested(headings: Iterable[PrintedHeading]) -> dict[PrintedHeading, Heading]:
    """A number gives the level. Without one the type does: the main parts' is outermost, then the more prominent."""
    headings = list(headings)
    looks = {_look(heading) for heading in headings}
    main = max((_look(h) for h in headings if is_usual_heading(h.text) and not opens_references(h.text)), default=None)
    ranked = sorted((look for look in looks if main is None or look <= main), reverse=True)
    numbered = {_look(heading): depth for heading in reversed(headings) if (depth := _depth(heading))}
    outline = {}
    is_past_references = False
    for heading in headings:
        look = _look(heading)
        level = _depth(heading) or numbered.get(look) or (ranked.index(look) + 1 if look in ranked else 1)
        if not _depth(heading) and look not in numbered and level > 1:
            level = max([level, *(depth + 1 for other, depth in numbered.items() if other > look)])
        is_past_references |= opens_references(heading.text)
        if is_past_references and is_usual_heading(heading.text):
            level = 1
        number = _NUMBER.match(heading.text)
        outline[heading] = Heading(heading.text[number.end() if number else 0 :].rstrip("—"), level)
    return outline


def _depth(heading: PrintedHeading) -> int | None:
    number = _NUMBER.match(heading.text)
    if not number or (heading.is_run_in and "." not in (number[1] or "")):
        return None
    return number[1].count(".") + 1 if number[1] else 1 if number[2][0] in "IVX" else 2


def _look(heading: PrintedHeading) -> tuple[bool, float, bool, bool]:
    style = heading.style
    is_capitals = heading.text.isupper() and (len(heading.text) > 12 or is_usual_heading(heading.text))
    return not heading.is_run_in, style.size * (_CAPITALS if is_capitals else 1), style.bold, not style.italic
