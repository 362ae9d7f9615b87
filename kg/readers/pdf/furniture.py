"""What is printed around the text: running heads and feet, page numbers and line numbers."""

import re
from collections import defaultdict
from itertools import pairwise

from msgspec.structs import replace

from kg.readers.pdf.lines import Line, Page

_MARGIN = 0.14
"""The share of a page's height, at its top and at its foot, in which running lines are found."""
_DRIFT = 3
"""Points by which a running line may move from page to page."""
_MIN_LINE_NUMBERS = 4
_LINE_NUMBER_STEPS = (1, 5)

_NOT_LETTERS = re.compile(r"[\W\d_]+")
_PAGE_NUMBER = re.compile(r"(?:page )?[-–— |]*\d{1,5}(?: ?(?:of|/) ?\d+)?[-–— |]*", re.IGNORECASE)
_LEADING_NUMBER = re.compile(r"(\d{1,4})(?: +|$)")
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
    needed = 2 if len(pages) < 8 else 3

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
    for pattern, side in ((_LEADING_NUMBER, -1), (_TRAILING_NUMBER, 1)):
        edges = [line.right if side > 0 else -line.left for line in lines]
        find = pattern.search if side > 0 else pattern.match
        found = {
            n: match for n, line in enumerate(lines) if line.text[-(side > 0)].isdigit() and (match := find(line.text))
        }
        outermost = max(
            (edges[n] for n, line in enumerate(lines) if n not in found and not _in_margin(line, page)), default=-1e6
        )
        numbered = sorted((n for n in found if edges[n] > outermost + _DRIFT), key=lambda n: lines[n].baseline)
        steps = [int(found[below][1]) - int(found[above][1]) for above, below in pairwise(numbered)]
        if max(map(steps.count, _LINE_NUMBER_STEPS)) >= max(_MIN_LINE_NUMBERS - 1, 0.7 * len(steps)):
            for n in numbered:
                lines[n] = _without_number(lines[n], pattern, side)
            lines = [line for line in lines if line.text]
    return lines


def _without_number(line: Line, pattern: re.Pattern[str], side: int) -> Line:
    text = pattern.sub("", line.text, count=1)
    if side > 0:
        return replace(line, text=text, right=line.inner_right, gaps=max(line.gaps - 1, 0))
    lead = pattern.sub("", line.lead, count=1)
    return replace(line, text=text, lead=lead, left=line.inner_left, gaps=max(line.gaps - 1, 0))
