"""Which versions are one document. Pure, and blind to the order of the versions."""

import re
import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from typing import get_args
from urllib.parse import parse_qsl, urlencode, urlsplit

from msgspec import Struct

from kg.documents import Document, Kind
from kg.workspace.database import digest

_SHINGLE = 4
_SKETCH_SIZE = 128
_NEARLY_EQUAL = 0.8
"""The share of character shingles that two copies of one report have in common."""
_ID_LENGTH = 16

_NOT_A_WORD = re.compile(r"[^\w+]+")
_NUMERALS = "零一二两三四五六七八九十百千万亿"
_NUMBER = re.compile(rf"[\d{_NUMERALS}](?:(?<=\d)\d*|[{_NUMERALS}]*)")
"""A run of digits, or one of numerals. A pattern that begins with one class is searched for much more quickly."""
_TRACKING = re.compile(r"utm_\w+|spm|fbclid|gclid")


class Marks(Struct, frozen=True, array_like=True):
    """What a version is recognised by. Text is held as digests."""

    kind: Kind
    doi: str | None
    url: str | None
    title: str | None
    when: str | None
    """A paper's year, or a report's day."""
    content: str
    sketch: tuple[int, ...] = ()
    """The smallest hashes of a report's shingles (Broder 1997)."""
    numbers: frozenset[str] = frozenset()

    @property
    def dated_title(self) -> str | None:
        return f"{self.title}/{self.when}" if self.title and self.when else None

    @property
    def keys(self) -> list[str]:
        """Versions that share no key are never joined directly."""
        values = {"doi": self.doi, "url": self.url, "title": self.dated_title, "content": self.content}
        return [f"{self.kind} {name} {value}" for name, value in values.items() if value]


_Mark = Callable[[Marks], str | None]


def marks_of(document: Document) -> Marks:
    title = _squeeze(document.title or "")
    prose = unicodedata.normalize("NFKC", "\n".join(section.text for section in document.sections))
    body = _squeeze(prose)
    when = document.date if document.kind == "report" else document.year
    compared = bool(document.kind == "report" and title and when)
    numbers = _NUMBER.findall(prose)
    return Marks(
        document.kind,
        document.doi,
        _page(document.url) if document.url else None,
        digest(title) if title else None,
        str(when) if when else None,
        digest((body or title or prose, numbers)),
        _sketch(body) if compared else (),
        frozenset(numbers if compared else ()),
    )


def keys_called(name: str) -> list[str]:
    """The keys of the versions that have `name` as their DOI or their URL."""
    named = (Marks(kind, name.lower(), _page(name), None, None, "") for kind in get_args(Kind))
    return [key for marks in named for key in marks.keys]


def _squeeze(text: str) -> str:
    unspaced = unicodedata.normalize("NFKC", text).casefold().replace(" ", "")  # Spares the pattern most of its work.
    return _NOT_A_WORD.sub("", unspaced)


def _page(url: str) -> str | None:
    """One spelling for an address. A site's front page, or a word such as `N/A`, names no document."""
    try:
        parts = urlsplit(url if "//" in url else f"//{url}")
    except ValueError:
        return None
    query = urlencode([pair for pair in parse_qsl(parts.query, True) if not _TRACKING.fullmatch(pair[0])])
    rest = (parts.path.rstrip("/"), query, parts.fragment)
    return digest((parts.netloc.lower().removeprefix("www."), rest)) if parts.netloc[1:] and any(rest) else None


def _sketch(text: str) -> tuple[int, ...]:
    hashes = {zlib.crc32(text[start : start + _SHINGLE].encode()) for start in range(len(text) - _SHINGLE + 1)}
    return tuple(sorted(hashes)[:_SKETCH_SIZE])


def _nearly_equal(a: Marks, b: Marks) -> bool:
    """A copy may gain a byline. One in which a figure has changed is a new report."""
    if not (a.numbers <= b.numbers or b.numbers <= a.numbers):
        return False
    sample = sorted({*a.sketch, *b.sketch})[:_SKETCH_SIZE]
    return bool(sample) and len(set(sample).intersection(a.sketch, b.sketch)) >= _NEARLY_EQUAL * len(sample)


class _Groups:
    def __init__(self, versions: Iterable[Marks]) -> None:
        self.of = {version: frozenset([version]) for version in versions}

    def sharing(self, mark: _Mark) -> list[list[Marks]]:
        holders = defaultdict(list)
        for version in self.of:
            if value := mark(version):
                holders[version.kind, value].append(version)
        return [holders[key] for key in sorted(holders) if len(holders[key]) > 1]

    def join(self, versions: Iterable[Marks], *unless_differing: _Mark) -> None:
        """Where the groups disagree on a mark, only those that agree on all are joined."""
        alike = defaultdict(list)
        for group in {self.of[version] for version in versions}:
            alike[tuple(frozenset(filter(None, map(mark, group))) for mark in unless_differing)].append(group)
        disagree = any(len(set(filter(None, values))) > 1 for values in zip(*alike, strict=True))
        for groups in alike.values() if disagree else [[group for same in alike.values() for group in same]]:
            joined = frozenset[Marks]().union(*groups)
            self.of.update(dict.fromkeys(joined, joined))


def group_versions(versions: Iterable[Marks]) -> set[frozenset[Marks]]:
    """Two DOIs are always two documents, whatever else they share."""

    def doi(version: Marks) -> str | None:
        return version.doi

    groups = _Groups(versions)
    for same in groups.sharing(doi):
        groups.join(same)
    for same in groups.sharing(lambda version: version.url):
        groups.join(same, doi)
    for same in groups.sharing(lambda version: version.dated_title):
        for copies in [same] if same[0].kind == "paper" else _copies(same):
            groups.join(copies, doi)
    for same in groups.sharing(lambda version: version.content):
        groups.join(same, doi, lambda version: version.title, lambda version: version.when)
    return set(groups.of.values())


def _copies(reports: Sequence[Marks]) -> list[frozenset[Marks]]:
    groups = _Groups(reports)
    for a, b in combinations(reports, 2):
        if b not in groups.of[a] and (a.content == b.content or _nearly_equal(a, b)):
            groups.join((a, b))
    return sorted(set(groups.of.values()), key=lambda group: min(map(digest, group)))


def document_id(versions: Iterable[Marks]) -> str:
    """Named after its firmest mark, so that the id outlives most changes to the text."""
    *mark, kind = min(map(_firmest_mark, versions))
    return f"{kind}-{digest(mark)[:_ID_LENGTH]}"


def _firmest_mark(version: Marks) -> tuple[int, str, Kind]:
    title = version.dated_title if version.kind == "paper" else None
    ranked = (version.doi, version.url, title, f"{version.content}/{version.title}/{version.when}")
    return next((rank, mark, version.kind) for rank, mark in enumerate(ranked) if mark)
