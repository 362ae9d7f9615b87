"""What a user can put right. Fields hold ids as the graph has them when the correction is made."""

import datetime
from typing import Annotated

from msgspec import Meta, Struct

from extractors.papers.results import Relation
from extractors.reports.results import CountName

Words = Annotated[str, Meta(pattern=r"\S")]


class _Correction(Struct, frozen=True, tag=True):
    pass


class MergeMethods(_Correction, frozen=True):
    method: str
    into: str


class SplitMethod(_Correction, frozen=True):
    """Mentions of `method` become the method called `name`: those with one of `spellings`, in one of `papers`.

    An empty one of the two sets no condition.
    """

    method: str
    name: Words
    spellings: tuple[str, ...] = ()
    papers: tuple[str, ...] = ()
    into: str = ""
    """The id of that method. Left out, it is the one that `name` would get in a paper."""


class RenameMethod(_Correction, frozen=True):
    method: str
    name: Words


class RejectMethod(_Correction, frozen=True):
    method: str


class SetRelation(_Correction, frozen=True):
    """Turns a paper's use of a method into a quotation, or back."""

    paper: str
    method: str
    relation: Relation


class ExcludePaper(_Correction, frozen=True):
    """The paper leaves the graph, and stays in the workspace."""

    paper: str
    reason: Words


class MergeEvents(_Correction, frozen=True):
    event: str
    into: str


class SplitEvent(_Correction, frozen=True):
    """These reports and papers leave the event, and form another together."""

    event: str
    documents: Annotated[tuple[str, ...], Meta(min_length=1)]


class RenameEvent(_Correction, frozen=True):
    event: str
    name: Words | None = None
    name_zh: Words | None = None


class RejectEvent(_Correction, frozen=True):
    """Its documents stay, and no longer count as telling of an occurrence."""

    event: str


class SetToll(_Correction, frozen=True):
    """A `value` of None means unknown."""

    event: str
    count: CountName
    value: Annotated[int, Meta(ge=0, le=10**10)] | None
    as_of: datetime.date | None = None


class SetDate(_Correction, frozen=True):
    event: str
    date: datetime.date


class SetPlaces(_Correction, frozen=True):
    event: str
    places: tuple[str, ...]


EventEdit = RenameEvent | SetToll | SetDate | SetPlaces
EventCorrection = MergeEvents | SplitEvent | RejectEvent | EventEdit
MentionCorrection = MergeMethods | SplitMethod | RejectMethod | SetRelation
Correction = MentionCorrection | RenameMethod | ExcludePaper | EventCorrection
