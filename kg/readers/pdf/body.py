"""A document's headings and paragraphs, without its floats, footnotes and references."""

from collections.abc import Iterator, Set

from msgspec import Struct

from kg.readers import outline
from kg.readers.mending import join_lines, plain_letters
from kg.readers.pdf.blocks import NEAR, SAME_SIZE, TOUCHING, Block, same_column, same_size
from kg.readers.pdf.headings import PrintedHeading, heading_text, nested, opens_references, run_in_heading
from kg.readers.pdf.lines import Style
from kg.readers.pdf.measure import MIN_PARAGRAPH_WORDS, Measure
from kg.readers.pdf.wording import ends_sentence, is_caption, is_notice, is_reference, is_wordy, starts_item, word_count

_SMALLEST_QUOTATION = 0.78
"""Against the body's size."""
_REFERENCE_RUN = 3
_MIN_SET_OFF_WORDS = 8
_BEFORE_MENTION = (" in", " see", "(see", " from", " of")
_QUOTATION_MARKS = "‘“\"'"


class _Paragraph(Struct):
    blocks: list[Block]
    """One for each column that it runs through."""


def read_body(blocks: list[Block], headings: Set[Block], measure: Measure, words: Set[str]) -> list[outline.Block]:
    parts: list[PrintedHeading | str] = []
    for part in _paragraphs(_prose(blocks, headings, measure), headings):
        if isinstance(part, Block):
            parts.append(PrintedHeading(heading_text(mended(part, words=words)), part.style))
            continue
        text = mended(*part.blocks, words=words)
        if heading := run_in_heading(part.blocks[0]):
            name = join_lines(heading.text.split(" ") if "- " in heading.text else [heading.text], words)
            if text.startswith(name):
                parts.append(PrintedHeading(name, heading.style, is_run_in=True))
                text = text.removeprefix(name).lstrip()
        parts.append(text)
    levels = nested(part for part in parts if isinstance(part, PrintedHeading))
    return [levels[part] if isinstance(part, PrintedHeading) else part for part in parts]


def mended(*blocks: Block, words: Set[str]) -> str:
    return join_lines((line.text for block in blocks for line in block.lines), words)


def _prose(blocks: list[Block], headings: Set[Block], measure: Measure) -> Iterator[Block]:
    """The headings and the running text."""
    last: Block | None = None
    caption: Block | None = None
    section_type: Style | None = None  # Some journals set their methods in smaller type.
    references: Style | None = None
    listed = _reference_lists(blocks)
    for position, block in enumerate(blocks):
        previous = blocks[position - 1]
        if opens_references(block.text) and (block in headings or listed & set(blocks[position + 1 : position + 4])):
            references = block.style
        elif block in headings:
            if (
                references
                and block.style.size < references.size - SAME_SIZE
                and not outline.is_usual_heading(block.text)
            ):
                continue
            references = None
            yield (last := block)
        elif _opens_caption(block, last, measure) or (
            caption is previous and _continues_caption(block, previous, measure)
        ):
            caption = block
        elif not (references or block in listed or is_notice(block.text)):
            is_text = measure.is_running_text(block)
            if is_text and last is previous and last in headings and not measure.is_body_type(block.style):
                section_type = block.style if is_wordy(block.text) else section_type
            elif is_text and last in headings and measure.is_body_type(block.style):
                section_type = None
            in_type = measure.is_body_type(block.style) or block.style == section_type
            if (in_type and (is_text or _ends_paragraph(block, last, measure))) or (
                is_text and last and _is_set_off(block, last, measure, is_next=last is previous)
            ):
                yield (last := block)


def _reference_lists(blocks: list[Block]) -> set[Block]:
    """Runs of references, which not every journal gives a heading."""
    flags = [is_reference(block.text) for block in blocks]
    return {
        block
        for position, block in enumerate(blocks)
        if flags[position]
        and sum(flags[max(position - _REFERENCE_RUN, 0) : position + _REFERENCE_RUN + 1]) >= _REFERENCE_RUN
    }


def _opens_caption(block: Block, last: Block | None, measure: Measure) -> bool:
    """Not so after `... as shown in` at the foot of one column, though `Fig. 2. The model ...` heads the next."""
    is_plain = measure.is_body_type(block.style) and measure.is_body_type(block.lines[0].first_style)
    return is_caption(block.text) and not (is_plain and last and last.text.endswith(_BEFORE_MENTION))


def _continues_caption(block: Block, caption: Block, measure: Measure) -> bool:
    if block.page != caption.page or not same_size(block.style, caption.style):
        return False
    if not same_column(block, caption):
        return abs(block.top - caption.top) < block.style.size and not measure.is_body_type(caption.style)
    return block.top - caption.bottom < block.style.size * (TOUCHING if word_count(caption.text) > 2 else NEAR)


def _ends_paragraph(block: Block, last: Block | None, measure: Measure) -> bool:
    """A few words that a formula or the foot of a column cuts off from their sentence."""
    if not last or not measure.is_at_margin(block) or any(line.gaps for line in block.lines):
        return False
    return not ends_sentence(last.text) and block.text[0].islower() and is_wordy(block.text)


def _is_set_off(block: Block, above: Block, measure: Measure, *, is_next: bool) -> bool:
    """A quotation or a list in type of its own, after the text that introduces it."""
    if not _SMALLEST_QUOTATION * measure.style.size <= block.style.size <= measure.style.size + SAME_SIZE:
        return False
    is_below = is_next and same_column(block, above) and 0 < block.top - above.bottom < NEAR * block.style.size
    is_flush = word_count(block.text) >= MIN_PARAGRAPH_WORDS and measure.is_at_margin(block)
    if same_size(block.style, measure.style) and (is_below or is_flush or block.style.family == measure.style.family):
        return word_count(block.text) >= _MIN_SET_OFF_WORDS and is_wordy(block.text)
    if not is_below:  # It may begin or go on at the head of the next column.
        if block.style == above.style and not ends_sentence(above.text) and block.text[0].islower():
            return True
        is_alike = block.style == above.style and abs(block.width - above.width) < 2
        return is_next and block.top < above.top and (is_alike or above.text.endswith(":"))
    return above.text.endswith(":") or block.style == above.style or block.text[0] in _QUOTATION_MARKS


def _paragraphs(blocks: Iterator[Block], headings: Set[Block]) -> list[Block | _Paragraph]:
    parts: list[Block | _Paragraph] = []
    for block in blocks:
        if block in headings:
            parts.append(block)
        elif parts and isinstance(parts[-1], _Paragraph) and _runs_on(parts[-1].blocks[-1], block):
            parts[-1].blocks.append(block)
        else:
            parts.append(_Paragraph([block]))
    return parts


def _runs_on(last: Block, block: Block) -> bool:
    is_below = same_column(last, block) and 0 < block.top - last.bottom < NEAR * block.style.size
    is_cut = not ends_sentence(last.text)
    if starts_item(block.text) and (is_below or not is_cut):
        return False
    if plain_letters(block.text[:1])[:1].islower():
        return True
    if is_below or run_in_heading(block):
        return False
    size = block.style.size
    is_full = len(last.lines) > 1 and last.right - last.lines[-1].right < size / 2
    return is_cut or (is_full and len(block.lines) > 1 and block.lines[0].left - block.left < size / 2)
