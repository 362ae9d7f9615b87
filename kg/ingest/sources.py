"""What can be ingested: files, and bytes or documents under a URL."""

import hashlib
import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from msgspec import Struct

from kg.documents import Document, Failure
from kg.readers import find_files
from kg.workspace.database import encode
from kg.workspace.sources import locate

_SETTLED_NANOSECONDS = 2_000_000_000
"""A file this fresh can change again within one tick of its file system's clock."""


class Source(Struct, frozen=True):
    key: str
    """A URL. A source replaces what was last read under its key."""
    name: str
    """For messages. Its suffix tells the format of bytes."""
    content: Path | bytes | Sequence[Document | Failure]

    def stamp(self) -> str | None:
        """Equal stamps mean equal content, without reading it."""
        if not isinstance(self.content, Path):
            return None
        stat = self.content.stat()
        if time.time_ns() - stat.st_mtime_ns < _SETTLED_NANOSECONDS:
            return None
        return f"{stat.st_size} {stat.st_mtime_ns} {stat.st_ctime_ns}"

    def digest(self) -> str:
        if isinstance(self.content, Path):
            with self.content.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
        return hashlib.sha256(self.content if isinstance(self.content, bytes) else encode(self.content)).hexdigest()


def file_sources(paths: Iterable[Path], *, workspace: Path | None = None) -> Iterator[Source | Failure]:
    """A folder that holds the workspace is read without it."""
    own = f"{locate(workspace).as_uri()}/" if workspace else None
    for root in map(locate, paths):
        skipped = own if own and own.startswith(f"{root.as_uri()}/") and own != f"{root.as_uri()}/" else ()
        for found in find_files([root]):
            if isinstance(found, Failure):
                yield found
            elif not (key := found.as_uri()).startswith(skipped):
                yield Source(key, str(found), found)


def upload(name: str, data: bytes) -> Source:
    """Keyed by content, so that a second `paper.pdf` does not replace the first."""
    return Source(f"upload:{hashlib.sha256(data).hexdigest()[:16]}/{quote(name)}", name, data)
