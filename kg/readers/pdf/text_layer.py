"""The lines of one page, from PDFium's text layer. A call costs microseconds, so we ask by word, not by character."""

import ctypes
import math
import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import pypdfium2.raw as pdfium
from msgspec import Struct
from pypdfium2 import PdfPage

from kg.readers.pdf.lines import Line, Style

# In ems.
_CELL_GAP = 1.0
_PLAIN_GUTTER = 1.7
_NARROWEST_COLUMN = 11

_GUTTER_ROWS = 5
"""A narrower blank is a gutter when this many rows have it in one place."""
_MAX_SLOPE = 0.05
_ITALIC_FLAG = 1 << 6

# PDFium puts U+FFFE or U+0002 in place of a line-end hyphen and the break after it.
_ROW = re.compile(r"[^\s\ufffe\x02](?:[^\r\n\ufffe\x02]*[^\s\ufffe\x02])?[\ufffe\x02]?")
_CLEAN = {**dict.fromkeys([*range(32), *range(0xE000, 0xF900)]), 9: " ", 2: "-", 0xFFFE: "-", 0xA0: " "}
_ACCENTS = {"¨": "\u0308", "´": "\u0301", "˜": "\u0303", "ˆ": "\u0302"}
# TeX draws an accent before its letter; other programs draw it after, and leave a blank.
_LOOSE_ACCENT = re.compile(r"(?<=[nN])˜ ?|˜[nao]|[¨´ˆ][aeiouAEIOU]|(?<=[aeiouAEIOU])[¨´ˆ˜](?: (?=[a-z]))?")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_WORD = re.compile(r"[^\W\d_]{2,}|[\u3400-\u9fff]")
_OPENING_NUMBER = re.compile(r"\d{1,4} +(?=\S)")
_BOLD = re.compile(r"(?i:bold|black|heavy|demi|semib|medi(?!um))|[.-]B[dI]?(?:It|Cn)?\b|^(?:CM|SF)(?:SS)?BX")
_ITALIC = re.compile(r"(?i:ital|obli)|[.-]B?I\b|It\b|^(?:CM|SF)(?:BX)?TI")
_FONT_SUBSET = re.compile(r"^[A-Z]{6}\+|\+\w\w$|(?<=[a-z]{3})\d$")


class _Row(Struct):
    """Characters that PDFium holds to be one line, though they may cross a gutter."""

    start: int
    end: int
    size: float
    pieces: list[tuple[float, float]]
    """The left and right of each stretch between wide blanks."""
    is_uniform: bool = False
    """Whether it was drawn in one go, and so has one style."""


def read_lines(page: PdfPage) -> tuple[list[Line], list[str]]:
    """The level lines, and the text of those that are turned."""
    layer = _TextLayer(page)
    found = [(match[0], layer.row(*match.span())) for match in _ROW.finditer(layer.text)]
    rows = [row for _, row in found if row]
    gutters = Counter(round(row.pieces[cut][0]) for row in rows if row.pieces[1:] for cut in _column_cuts(row))
    lines = [layer.line(part) for row in rows for part in _split(row, gutters, layer)]
    return [line for line in lines if line.text], [text for text, row in found if not row]


def _column_cuts(row: _Row) -> list[int]:
    """The pieces that could begin a column: what is left of them is a column wide, and starts far enough away."""
    narrowest = _NARROWEST_COLUMN * row.size
    return [n for n in range(1, len(row.pieces)) if row.pieces[n][0] - row.pieces[n - 1][0] > narrowest]


def _split(row: _Row, gutters: Counter[int], layer: "_TextLayer") -> Iterator[_Row]:
    """Some programs draw a page row by row, across its columns."""
    if len(row.pieces) == 1:
        yield row
        return
    start, first = row.start, 0
    for cut in _column_cuts(row):
        left = row.pieces[cut][0]
        is_shared = sum(gutters[round(left) + shift] for shift in (-1, 0, 1)) >= _GUTTER_ROWS
        if is_shared or (len(row.pieces) == 2 and left - row.pieces[0][1] > _PLAIN_GUTTER * row.size):
            end = layer.position_at(left - row.size / 2, start, row.end)
            if start < end < row.end:
                yield _Row(start, end, row.size, row.pieces[first:cut])
                start, first = end, cut
    yield _Row(start, row.end, row.size, row.pieces[first:])


def _clean(text: str) -> str:
    if not text.isprintable():
        text = text.translate(_CLEAN)
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _LOOSE_ACCENT.sub(lambda m: m[0][1:].strip() + _ACCENTS[m[0][0]], text))


@lru_cache(maxsize=1024)
def _style(name: bytes, size: float, flags: int) -> Style:
    font = _FONT_SUBSET.sub("", name.decode("latin-1"))
    bold = bool(_BOLD.search(font))
    return Style(font, size, bold, bool(flags & _ITALIC_FLAG or _ITALIC.search(font)))


class _TextLayer:
    def __init__(self, page: PdfPage) -> None:
        self._page = page.get_textpage()
        self._raw = self._page.raw
        count = max(self._page.count_chars(), 0)
        units = (ctypes.c_ushort * (2 * count + 1))()
        length = max(pdfium.FPDFText_GetText(self._raw, 0, count, units) - 1, 0)
        # PDFium counts in UTF-16 units, so a character that takes two is padded.
        self.text = _ASTRAL.sub("\\g<0>\0", bytes(units)[: 2 * length].decode("utf-16-le", "replace"))
        self._is_aligned = length == count
        left, bottom, right, top = page.get_bbox()
        turns = page.get_rotation() // 90
        self._cos, self._sin = ((1, 0), (0, 1), (-1, 0), (0, -1))[turns]
        self._corner = ((left, top), (left, bottom), (right, bottom), (right, top))[turns]
        self._numbers = [ctypes.c_double() for _ in range(4)]
        self._matrix = pdfium.FS_MATRIX()
        self._name = ctypes.create_string_buffer(128)
        self._flags = ctypes.c_int()

    def row(self, start: int, end: int) -> _Row | None:
        """None for text that is not level: stamps in the margin, watermarks and the labels of axes."""
        first = self._index(start)
        size, matrix = self._size(first), self._matrix
        along, across = matrix.a * self._cos + matrix.b * self._sin, matrix.b * self._cos - matrix.a * self._sin
        if size <= 0 or abs(across) > _MAX_SLOPE * along:
            return None
        pieces: list[tuple[float, float]] = []
        a, b, c, d = self._numbers
        count = pdfium.FPDFText_CountRects(self._raw, first, self._index(end - 1) - first + 1)
        for number in range(count):
            pdfium.FPDFText_GetRect(self._raw, number, a, b, c, d)
            left, right = sorted((self._x(a.value, b.value), self._x(c.value, d.value)))
            if pieces and left - pieces[-1][1] < _CELL_GAP * size:
                pieces[-1] = (min(pieces[-1][0], left), max(pieces[-1][1], right))
            else:
                pieces.append((left, right))
        return _Row(start, end, size, pieces, is_uniform=count == 1) if pieces else None

    def line(self, row: _Row) -> Line:
        matches = () if row.is_uniform else _WORD.finditer(self.text, row.start, row.end)
        words = [match.start() for match in matches] or [row.start]
        styles = {word: self._style(word) for word in {words[0], words[len(words) // 2], words[-1]}}
        style = opening = styles[words[0]]
        anchor, lead = words[0], ""
        if len(set(styles.values())) > 1:
            styles = {word: styles.get(word) or self._style(word) for word in words}
            lengths: Counter[Style] = Counter()
            for word, following in pairwise([*words, row.end]):
                lengths[styles[word]] += following - word
            style = max(lengths, key=lengths.__getitem__)
            anchor = next(word for word in words if styles[word] == style)
            lead = self.text[row.start : next(word for word in words if styles[word] != opening)]
        text, left, right = self.text[row.start : row.end], row.pieces[0][0], row.pieces[-1][1]
        number = _OPENING_NUMBER.match(text)
        return Line(
            text=_clean(text).strip(),
            style=style,
            lead=_clean(lead).lstrip(),
            first_style=opening,
            last_style=styles[words[-1]],
            left=left,
            right=right,
            inner_left=self._origin(row.start + number.end())[0] if number else left,
            inner_right=row.pieces[-2][1] if row.pieces[1:] and text[-1].isdigit() else right,
            baseline=self._origin(anchor)[1],
            gaps=len(row.pieces) - 1,
        )

    def position_at(self, x: float, start: int, end: int) -> int:
        """The first character right of `x`."""
        printed = [position for position in range(start, end) if not self.text[position].isspace()]
        return [*printed, end][bisect_left(printed, x, key=lambda position: self._origin(position)[0])]

    def _index(self, position: int) -> int:
        return position if self._is_aligned else int(pdfium.FPDFText_GetCharIndexFromTextIndex(self._raw, position))

    def _x(self, x: float, y: float) -> float:
        return float((x - self._corner[0]) * self._cos + (y - self._corner[1]) * self._sin)

    def _origin(self, position: int) -> tuple[float, float]:
        x, y = self._numbers[:2]
        pdfium.FPDFText_GetCharOrigin(self._raw, self._index(position), x, y)
        down = (x.value - self._corner[0]) * self._sin - (y.value - self._corner[1]) * self._cos
        return self._x(x.value, y.value), down

    def _size(self, index: int) -> float:
        pdfium.FPDFText_GetMatrix(self._raw, index, self._matrix)
        matrix = self._matrix
        height = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (math.hypot(matrix.a, matrix.b) or 1)
        return float(round(abs(pdfium.FPDFText_GetFontSize(self._raw, index)) * height, 1))

    def _style(self, position: int) -> Style:
        index = self._index(position)
        self._name.value = b""
        pdfium.FPDFText_GetFontInfo(self._raw, index, self._name, len(self._name), self._flags)
        return _style(self._name.value, self._size(index), self._flags.value)
