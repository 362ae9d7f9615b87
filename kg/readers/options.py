"""What the user can say about how input is read."""

from msgspec import Struct

from kg.documents import Kind


class ReadOptions(Struct, frozen=True):
    kind: Kind | None = None
    """What every document is. Without it the format and the language decide."""
    grobid: str | None = None
    """The URL of a GROBID server that reads PDFs in our place."""
