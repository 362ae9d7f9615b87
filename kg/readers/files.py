"""The files to read, among those and the folders that the user names."""

import os
from collections.abc import Container, Iterable, Iterator
from pathlib import Path

from kg.documents import Failure
from kg.readers.formats import UNSUPPORTED, is_clutter, is_supported


def find_files(paths: Iterable[Path]) -> Iterator[Path | Failure]:
    """Each named file, and the supported files under each named folder, in order of name."""
    visited: set[str] = set()
    for path in paths:
        try:
            path.stat()
        except FileNotFoundError:
            yield Failure(str(path), "no such file or folder")
        except OSError as error:
            yield Failure(str(path), error.strerror or str(error))
        else:
            if path.is_dir():
                yield from _walk(path, visited)
            else:
                yield path if is_supported(path.name) else Failure(str(path), UNSUPPORTED)


def _walk(folder: Path, visited: set[str]) -> Iterator[Path | Failure]:
    real = os.path.realpath(folder)
    if real in visited:
        return
    visited.add(real)
    try:
        with os.scandir(folder) as listing:
            entries = {entry.name: entry for entry in listing if not is_clutter(entry.name)}
    except OSError as error:
        yield Failure(str(folder), error.strerror or str(error))
        return
    for name, entry in sorted(entries.items()):
        try:
            is_folder, is_file = entry.is_dir(), entry.is_file()
        except OSError:  # a link that leads back to itself
            continue
        if is_file and is_supported(name):
            yield folder / name
        elif is_folder and not _holds_page_assets(name, entries):
            yield from _walk(folder / name, visited)


def _holds_page_assets(name: str, siblings: Container[str]) -> bool:
    """Beside a saved `page.html` a browser puts `page_files`, with the page's frames and advertisements."""
    page = name.removesuffix("_files")
    return page != name and (f"{page}.html" in siblings or f"{page}.htm" in siblings)
