"""What is printed around the text: running heads and feet, page numbers and line numbers."""

import math
import re
from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise

from msgspec.structs import replace

from kg.readers.pdf.lines import Line, Page

_MARGIN = 0.14
"""The share of a page's height, at its top and at its foot, in which running lines are found."""
_DRIFT = 3
"""Points by which a running line may move from page to page."""
_FEW_PAGES = 7
_MIN_EVEN_STEPS = 2
_MIN_EVEN_SHARE = 0.7
_LINE_NUMBER_STEPS = (1, 5)

_NOT_LETTERS = re.compile(r"[\W\d_]+")
_PAGE_NUMBER = re.compile(r"(?:page )?[-–— |]*\d{1,5}(?: ?(?:of|/) ?\d+)?[-–— |]*", re.IGNORECASE)
_LEADING_NUMBER = re.compile(r"^(\d{1,4})(?: +|$)")
_TRAILING_NUMBER = re.compile(r"(?: +|^)(\d{1,4})$")


def letters(text: str) -> str:
    """A text's letters in lower case, to compare two printings of it."""
    return _NOT_LETTERS.sub("", text).lower()


def without_furniture(pages: list[Page]) -> tuple[list[list[Line]], list[str]]:
    """Each page's own lines, and the running heads and feet."""
    sightings: defaultdict[str, list[tuple[int, Line]]] = defaultdict(list)
    for number, page in enumerate(pages):
        for line in page.lines:
            if _in_margin(line, page):
                sightings[letters(line.text)].append((number, line))
    # Heads may alternate between odd and even pages, and skip the first.
    needed = 2 if len(pages) <= _FEW_PAGES else 3

    def is_running(line: Line) -> bool:
        seen = sightings[letters(line.text)]
        alike = {
            number
            for number, other in seen
            if abs(other.baseline - line.baseline) <= _DRIFT and other.style.size == line.style.size
        }
        return len(alike) >= needed or bool(_PAGE_NUMBER.fullmatch(line.text))

    kept: list[list[Line]] = []
    running: list[str] = []
    for page in pages:
        own = []
        for line in _without_line_numbers(page):
            if _in_margin(line, page) and is_running(line):
                running.append(line.text)
            else:
                own.append(line)
        kept.append(own)
    return kept, running


def _in_margin(line: Line, page: Page) -> bool:
    return not _MARGIN * page.height < line.baseline < (1 - _MARGIN) * page.height


def _without_line_numbers(page: Page) -> list[Line]:
    """A manuscript's line numbers count evenly down one side, outside the text."""
    lines = list(page.lines)
    for position in _numbered(page, _LEADING_NUMBER, lambda line: -line.left):
        line = lines[position]
        text, lead = (_LEADING_NUMBER.sub("", part) for part in (line.text, line.lead))
        lines[position] = replace(line, text=text, lead=lead, left=line.inner_left, gaps=max(line.gaps - 1, 0))
    for position in _numbered(page, _TRAILING_NUMBER, lambda line: line.right):
        line = lines[position]
        text = _TRAILING_NUMBER.sub("", line.text)
        lines[position] = replace(line, text=text, right=line.inner_right, gaps=max(line.gaps - 1, 0))
    return [line for line in lines if line.text]


def _numbered(page: Page, pattern: re.Pattern[str], reach: Callable[[Line], float]) -> list[int]:
    """The lines with a number on one side. `reach` is how far out to that side a line goes."""
    lines = page.lines
    numbers = {
        position: int(match[1])
        for position, line in enumerate(lines)
        if (line.text[0].isdigit() or line.text[-1].isdigit()) and (match := pattern.search(line.text))
    }
    plain = (line for position, line in enumerate(lines) if position not in numbers and not _in_margin(line, page))
    edge = max(map(reach, plain), default=-math.inf) + _DRIFT
    outside = sorted((n for n in numbers if reach(lines[n]) > edge), key=lambda n: lines[n].baseline)
    steps = [numbers[below] - numbers[above] for above, below in pairwise(outside)]
    even = max(map(steps.count, _LINE_NUMBER_STEPS))
    return outside if even >= max(_MIN_EVEN_STEPS, _MIN_EVEN_SHARE * len(steps)) else []
