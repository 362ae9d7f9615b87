"""The type and the columns in which a document sets its prose."""

from collections import Counter

from msgspec import Struct

from kg.readers.pdf.blocks import Block, same_size
from kg.readers.pdf.lines import Style
from kg.readers.pdf.wording import ends_sentence, is_caption, is_reference, is_wordy, starts_item, word_count

MIN_PARAGRAPH_WORDS = 20

_MIN_COLUMN_SHARE = 0.7
_MIN_WRAPPED_WORDS = 35
"""A block narrower than a column may be prose that wraps around a figure, if it is longer than a table's cell."""
_DEEPEST_INDENT = 5
"""In ems."""
_OPENING_SHARE = 0.6


class Measure(Struct, frozen=True):
    style: Style
    width: float
    margins: frozenset[int]
    """Where the columns begin."""

    def is_body_type(self, style: Style) -> bool:
        return same_size(style, self.style) and style.font == self.style.font

    def is_at_margin(self, block: Block) -> bool:
        return any(-2 <= block.left - margin <= _DEEPEST_INDENT * self.style.size for margin in self.margins)

    def is_running_text(self, block: Block) -> bool:
        """Whether it has the shape of prose, unlike a table, a formula or a figure's labels."""
        text, is_item = block.text, starts_item(block.text)
        if not word_count(text):
            return False
        if 2 * (sum(line.gaps for line in block.lines) - is_item) > len(block.lines) and not self._is_justified(block):
            return False
        if block.width >= _MIN_COLUMN_SHARE * self.width:
            return word_count(text) >= MIN_PARAGRAPH_WORDS or is_wordy(text) or ends_sentence(text)
        if not self.is_at_margin(block) or len(block.lines) > 2:
            return word_count(text) >= _MIN_WRAPPED_WORDS and is_wordy(text)
        return is_item or ends_sentence(text)

    def _is_justified(self, block: Block) -> bool:
        """Justifying a narrow column leaves blanks as wide as a table's."""
        full = block.lines[:-1]
        return bool(full) and all(block.right - line.right < 2 for line in full) and is_wordy(block.text)


def find_measure(blocks: list[Block]) -> Measure:
    """From the paragraphs of the opening part, since references in small type may outweigh a short paper."""
    paragraphs = [
        block
        for block in blocks
        if word_count(block.text) >= MIN_PARAGRAPH_WORDS
        and is_wordy(block.text)
        and not (is_caption(block.text) or is_reference(block.text))
    ] or blocks
    lengths: Counter[Style] = Counter()
    for position, block in enumerate(paragraphs):
        lengths[block.style] += len(block.text) * (3 if position < _OPENING_SHARE * len(paragraphs) else 1)
    style = max(lengths, key=lengths.__getitem__)
    body = [block for block in paragraphs if block.style.font == style.font and same_size(block.style, style)]
    widths = sorted(block.width for block in body for _ in block.lines)
    return Measure(style, widths[len(widths) // 2], frozenset(round(block.left) for block in body))
