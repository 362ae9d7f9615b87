"""Lines of type: what PDFium finds on a page, and what the rest of the reader works from."""

from msgspec import Struct


class Style(Struct, frozen=True):
    font: str
    size: float
    bold: bool
    italic: bool

    @property
    def family(self) -> str:
        return self.font.partition("-")[0].partition(",")[0].removesuffix("MT")


class Line(Struct, kw_only=True):
    """Positions are in points from the top left of the page as it is shown."""

    text: str
    style: Style
    """That of most of its words."""
    lead: str
    """Its opening words, where they are set otherwise than the next: perhaps a run-in heading."""
    first_style: Style
    last_style: Style
    left: float
    right: float
    inner_left: float
    inner_right: float
    """Its edges but for a number that opens or closes it."""
    baseline: float
    gaps: int
    """How many blanks are wide enough to part a table's cells."""


class Page(Struct, frozen=True):
    height: float
    lines: list[Line]
    """In the order in which they are drawn."""
    stamps: list[str]
    """Text that is not level."""
    is_picture: bool
    """Whether it is one image, with no more text than a library's stamp."""


class Printed(Struct, frozen=True):
    pages: list[Page]
    properties: dict[str, str]
    """What the file says of itself: `Title`, `Subject`, `doi`."""
