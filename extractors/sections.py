"""The text that extractors take in."""

from msgspec import Struct

TITLE = "title"
"""The `section` of the sentence that is a document's title."""


class Section(Struct, frozen=True):
    """Prose under one heading. A line break ends a paragraph. Nested headings are joined: `Methods > Routing`."""

    heading: str | None
    text: str
