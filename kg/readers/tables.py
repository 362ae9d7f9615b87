"""Records from the rows of a table, whose header may have titles and notes above it."""

import re
from collections.abc import Iterable, Iterator, Sequence

from kg.errors import InputError
from kg.readers.columns import CONTENT_FIELDS, known_fields
from kg.readers.mending import join_lines
from kg.readers.records import Row

HEADER_ROWS = 50
"""How far down the header may be."""
NO_HEADER = "no header row names a title, text or abstract column (or 标题, 正文, 摘要)"

_LONGEST_NAME = 60

_FILLER = re.compile(r"[\W_]*")
"""An empty cell, a rule or a code fence."""
_TOTAL = re.compile(
    r"(?:(?:grand |sub-?)?totals?|sum|[合总總小共][计計数數]?)[\W\d]*+"
    r"(?:[条條篇]|rows?|records?|articles?)?(?:记录|数据|新闻)?\W*",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"[\W\d]*[条條篇人]?")
_FOOTNOTE = re.compile(
    r"(?:notes?|(?:data )?sources?|[备附]?注|说明|(?:数据|资料)?来源|制表人?|导出时间) ?[:：]", re.IGNORECASE
)


def find_header(rows: Iterable[Sequence[str]]) -> tuple[int, int]:
    """How many fields the likeliest header names, and its index. No fields means no header."""
    best = (0, 0)
    for index, cells in enumerate(rows):
        fields = known_fields(cell for cell in cells if len(cell) <= _LONGEST_NAME)
        if fields & CONTENT_FIELDS and len(fields) > best[0]:
            best = (len(fields), index)
    return best


def table_rows(header: Sequence[str], rows: Iterable[tuple[str, Sequence[str] | InputError]]) -> Iterator[Row]:
    """A record for each row, but for empty ones, totals, footnotes and repeats of the header."""
    abstracts = {name for name in header if known_fields([name]) == {"abstract"}}
    for source, cells in rows:
        if isinstance(cells, InputError):
            yield source, cells
        elif cells != header and _is_record(cells, header):
            record: dict[str, str] = {}
            for name, cell in zip(header, cells, strict=False):
                if cell.strip():
                    # Abstracts that have passed through BibTeX or RIS keep the line ends of those formats.
                    is_wrapped = name in abstracts and "\n" in cell
                    record.setdefault(name, join_lines(cell.split("\n")) if is_wrapped else cell)
            yield source, record


def _is_record(cells: Sequence[str], header: Sequence[str]) -> bool:
    filled = [cell.strip() for cell in cells if not _FILLER.fullmatch(cell)]
    if not filled:
        return False
    label, *rest = filled
    if _TOTAL.fullmatch(label):
        return not all(map(_NUMBER.fullmatch, rest))
    # Under `text` even a line that starts with its source is a record.
    return bool(rest) or not _FOOTNOTE.match(cells[0].strip()) or "text" in known_fields(header[:1])
