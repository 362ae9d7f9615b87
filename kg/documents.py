"""A paper or a report as read from a source, before anything is extracted from it."""

from typing import Literal

from msgspec import Struct

from extractors.sections import Section

Kind = Literal["paper", "report"]
TextLevel = Literal["title", "abstract", "full"]


class Document(Struct, frozen=True, kw_only=True, omit_defaults=True):
    kind: Kind
    sections: tuple[Section, ...]
    """The prose, with a paper's abstract first, under the heading `Abstract`."""
    text_level: TextLevel
    ref: str | None = None
    """The record's own id. It never decides identity."""
    title: str | None = None
    date: str | None = None
    """The ISO day of publication."""
    year: int | None = None
    doi: str | None = None
    """Bare and in lower case: `10.1000/xyz`."""
    url: str | None = None
    authors: tuple[str, ...] = ()
    journal: str | None = None
    keywords: tuple[str, ...] = ()
    type: str | None = None
    cited_by: int | None = None
    retracted: bool | None = None
    outlet: str | None = None


class Failure(Struct, frozen=True):
    """An input that gave no document. `source` names the file and, inside it, the member or line."""

    source: str
    cause: str


def printable(text: str) -> str:
    """Fit to store and to print: a file's name need not be valid Unicode."""
    return text.encode(errors="backslashreplace").decode()
