"""Records from the rows of a table, whose header may have titles and notes above it."""

from collections.abc import Iterable, Iterator, Sequence

from kg.errors import InputError
from kg.readers.columns import CONTENT_FIELDS, known_fields
from kg.readers.mending import join_lines
from kg.readers.records import Row

HEADER_ROWS = 50
"""How far down the header may be."""
NO_HEADER = "no header row names a title, text or abstract column (or 标题, 正文, 摘要)"

_LONGEST_NAME = 60


def find_header(rows: Iterable[Sequence[str]]) -> tuple[int, int]:
    """How many fields the likeliest header names, and its index. No fields means no header."""
    best = (0, 0)
    for index, cells in enumerate(rows):
        fields = known_fields(cell for cell in cells if len(cell) <= _LONGEST_NAME)
        if fields & CONTENT_FIELDS and len(fields) > best[0]:
            best = (len(fields), index)
    return best


def table_rows(header: Sequence[str], rows: Iterable[tuple[str, Sequence[str] | InputError]]) -> Iterator[Row]:
    """A record for each row, but for empty ones and repeats of the header."""
    abstracts = {name for name in header if known_fields([name]) == {"abstract"}}
    for source, cells in rows:
        if isinstance(cells, InputError):
            yield source, cells
        elif any(map(str.strip, cells)) and cells != header:
            record: dict[str, str] = {}
            for name, cell in zip(header, cells, strict=False):
                if cell.strip():
                    # Abstracts that have passed through BibTeX or RIS keep the line ends of those formats.
                    is_wrapped = name in abstracts and "\n" in cell
                    record.setdefault(name, join_lines(cell.split("\n")) if is_wrapped else cell)
            yield source, record
