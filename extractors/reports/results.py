"""What is extracted from one report. A `sentence` is an index into `ReportExtraction.sentences`."""

from typing import Literal

from msgspec import Struct

Precision = Literal["exact", "at_least", "about"]
CountName = Literal["dead", "injured", "missing", "dead_or_missing", "affected", "evacuated"]


class Element(Struct, frozen=True):
    """A span of a sentence. Elements with one `action` belong to one trigger, which has a `type`.

    Actions are numbered through the whole report.
    """

    start: int
    end: int
    role: str
    action: int | None = None
    type: str | None = None


class ReportSentence(Struct, frozen=True):
    text: str
    section: str | None = None
    spans: tuple[Element, ...] = ()


class Count(Struct, frozen=True):
    """A number of people, as one sentence states it."""

    value: int
    precision: Precision
    sentence: int
    partial: bool = False
    """True when it covers only one part of the stricken area."""


class Occurrence(Struct, frozen=True, kw_only=True):
    """What a report says happened. Unknown is None."""

    date: str | None = None
    """The ISO day on which it happened or began."""
    country: str | None = None
    place: tuple[str, ...] | None = None
    """In China: the official names from the province down."""
    place_ids: tuple[str, ...] = ()
    """The most exact known places: one, or one for each province or country that it spans."""
    localities: tuple[str, ...] = ()
    """Named spots that are not Place nodes: towns, roads, mines, cities and regions abroad."""
    names: tuple[str, ...] = ()
    """What the occurrence is called: a cyclone's name, `8·12`, a flight or a ship."""
    magnitude: float | None = None
    counts: dict[CountName, Count] = {}
    evidence: dict[Literal["date", "place", "magnitude"], int] = {}


class ReportExtraction(Struct, frozen=True, kw_only=True, tag="report", tag_field="kind"):
    hazard: str | None
    secondary_hazards: tuple[str, ...] = ()
    flood_types: tuple[str, ...] = ()
    hazard_evidence: dict[str, int] = {}
    """The sentence that best shows each of the hazards and flood types."""
    event: Occurrence | None
    sentences: tuple[ReportSentence, ...]
