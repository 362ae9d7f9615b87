"""Sources in, documents with their extractions out: in order, and with little in memory at once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from kg.documents import Document, Failure
from kg.ingest.sources import Source
from kg.ingest.tasks import Extracting, Reading, extraction_seconds, is_pdf
from kg.ingest.workers import Workers
from kg.readers import ReadOptions, read, read_file
from kg.readers.limits import MAX_FILE_BYTES, MEGABYTE
from kg.workspace.texts import Extraction, Text, text_of

Item = TypeVar("Item")

_WHOLE_BYTES = 4 * MEGABYTE
"""A larger file of records is streamed by this process, and only its extraction is handed out."""
_ARCHIVES = (".gz", ".zip")
_BATCH_SECONDS = 0.4
_BATCH_ITEMS = 200


class Piece(NamedTuple):
    """One thing that a source gave. None follows its last."""

    source: Source
    found: Document | Failure | None

    def named_text(self) -> tuple[str, Text] | None:
        if not isinstance(self.found, Document):
            return None
        record = self.found.ref or self.found.title
        return f"{self.source.name}, {record:.60}" if record else self.source.name, text_of(self.found)


def read_sources(sources: Iterable[Source], options: ReadOptions, workers: Workers) -> Iterator[Piece]:
    tasks = ((source, _reading(source, options)) for source in sources)
    for source, results in workers.map(tasks):
        for found in results or _read_here(source, options):
            yield Piece(source, found)
        yield Piece(source, None)


def _reading(source: Source, options: ReadOptions) -> Reading | None:
    content, limit = source.content, MAX_FILE_BYTES if is_pdf(source.name) else _WHOLE_BYTES
    if source.name.lower().endswith(_ARCHIVES):
        return None
    try:
        if isinstance(content, Path) and content.stat().st_size <= limit:
            content = content.read_bytes()
    except OSError:
        return None  # The reader meets the same error, and names it.
    return Reading(source.name, content, options) if isinstance(content, bytes) and len(content) <= limit else None


def _read_here(source: Source, options: ReadOptions) -> Iterable[Document | Failure]:
    if isinstance(source.content, Path):
        return read_file(source.content, options)
    return read(source.name, source.content, options) if isinstance(source.content, bytes) else source.content


def extract_each(
    items: Iterable[Item],
    named_text: Callable[[Item], tuple[str, Text] | None],
    workers: Workers,
    *,
    is_known: Callable[[Text], bool] = lambda _: False,
) -> Iterator[tuple[Item, Extraction | Failure | None]]:
    """None goes with an item that has no text, or a known one."""

    def batches() -> Iterator[tuple[Sequence[tuple[Item, bool]], Extracting | None]]:
        batch: list[tuple[Item, bool]] = []
        texts: list[tuple[str, Text]] = []
        seconds = 0.0
        for item in items:
            named = named_text(item)
            wanted = named is not None and not is_known(named[1])
            batch.append((item, wanted))
            if named:
                texts += [named] * wanted
                seconds += extraction_seconds(named[1])
            if seconds >= _BATCH_SECONDS or len(batch) >= _BATCH_ITEMS:
                yield batch, Extracting(texts) if texts else None
                batch, texts, seconds = [], [], 0.0
        yield batch, Extracting(texts) if texts else None

    for batch, results in workers.map(batches()):
        remaining = iter(results)
        for item, wanted in batch:
            yield item, next(remaining) if wanted else None
