"""The costly work, as tasks that give the same result in this process, in a pool and on a cluster."""

from collections.abc import Sequence
from typing import Protocol, Self, TypeVar

from msgspec import Struct

from kg.documents import Document, Failure
from kg.ingest.models import Extractors
from kg.readers import ReadOptions, read
from kg.workspace.texts import Extraction, Text

Result = TypeVar("Result", covariant=True)

# Rough rates on one core. They size batches and decide whether a pool is worth starting; no result depends on them.
_CHARACTERS_A_SECOND = {"paper": 150_000, "report": 20_000}
_BYTES_A_SECOND = 5_000_000
_SECONDS_A_PDF = 0.2


class Task(Protocol[Result]):
    @property
    def name(self) -> str:
        """What a failure of the whole task is put down to."""

    @property
    def seconds(self) -> float: ...

    def parts(self) -> Sequence[Self]:
        """The smallest tasks whose results, in a row, are this one's."""

    def perform(self, extractors: Extractors) -> Sequence[Result | Failure]: ...


class Reading(Struct, frozen=True):
    name: str
    data: bytes
    options: ReadOptions

    @property
    def seconds(self) -> float:
        return len(self.data) / _BYTES_A_SECOND + _SECONDS_A_PDF * is_pdf(self.name)

    def parts(self) -> list["Reading"]:
        return [self]

    def perform(self, extractors: Extractors) -> list[Document | Failure]:
        return list(read(self.name, self.data, self.options))


class Extracting(Struct, frozen=True):
    """Gives one result for each of its named texts."""

    texts: Sequence[tuple[str, Text]]

    @property
    def name(self) -> str:
        return self.texts[0][0]

    @property
    def seconds(self) -> float:
        return sum(extraction_seconds(text) for _, text in self.texts)

    def parts(self) -> list["Extracting"]:
        return [Extracting([named]) for named in self.texts]

    def perform(self, extractors: Extractors) -> list[Extraction | Failure]:
        results: list[Extraction | Failure] = []
        for name, text in self.texts:
            extractors.load(text.kind)
            try:
                results.append(extractors.extract(text))
            except Exception as error:  # One document must not end a run over thousands.
                results.append(Failure(name, f"extraction failed ({type(error).__name__}: {error!s:.200})"))
        return results


def is_pdf(name: str) -> bool:
    return name.lower().endswith(".pdf")


def extraction_seconds(text: Text) -> float:
    return text.length / _CHARACTERS_A_SECOND[text.kind]
