"""What is extracted from one paper. `evidence` holds indexes into `PaperExtraction.sentences`."""

from typing import Literal

from msgspec import Struct

Role = Literal["method", "data"]
Label = Literal["usage", "quotation", "other"]
Relation = Literal["uses", "quotes"]


class Mention(Struct, frozen=True):
    """A span that names a method or a data set; `method` is its id."""

    start: int
    end: int
    role: Role
    method: str
    relation: Relation | None


class PaperSentence(Struct, frozen=True):
    text: str
    section: str | None = None
    label: Label = "other"
    confidence: float | None = None
    """The probability of the label. A sentence without a span is `other` by definition, and has none."""
    spans: tuple[Mention, ...] = ()


class Method(Struct, frozen=True):
    """The lexicon's entry for an id, or else what this paper calls it."""

    id: str
    name: str
    kind: Role
    family: str | None = None
    aliases: tuple[str, ...] = ()


class Finding(Struct, frozen=True):
    """A hazard, flood type or place that the paper studies, by id."""

    id: str
    evidence: tuple[int, ...]


class StudiedEvent(Struct, frozen=True, kw_only=True):
    """A particular disaster that the paper studies."""

    hazard: str
    date: str | None
    """`2012`, `2012-07` or `2012-07-21`; None when the paper gives only a name."""
    country: str | None = None
    place_ids: tuple[str, ...] = ()
    name: str | None = None
    """The proper name in the paper's words, without the hazard or year: `Sandy`, `Wenchuan`."""
    magnitude: float | None = None
    evidence: tuple[int, ...] = ()


class Study(Struct, frozen=True, kw_only=True):
    hazards: tuple[Finding, ...] = ()
    flood_types: tuple[Finding, ...] = ()
    places: tuple[Finding, ...] = ()
    events: tuple[StudiedEvent, ...] = ()


class PaperExtraction(Struct, frozen=True, kw_only=True, tag="paper", tag_field="kind"):
    sentences: tuple[PaperSentence, ...]
    methods: tuple[Method, ...]
    study: Study
