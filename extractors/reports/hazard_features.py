"""A report as a few hundred weighted rows of the classifier's table: hashed character n-grams, and cues."""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from extractors.chinese import fold
from extractors.reports.hazard_words import CUE_WORDS, HAZARD_WORDS, compiled

CUE_ROWS = 8191
GRAM_ROWS = 131071
ROWS = CUE_ROWS + GRAM_ROWS

_HEADLINE_LENGTH = 80
_LEAD_LENGTH = 100
_BODY_LENGTH = 500
_CUE_WEIGHT = 0.25
_REPEATS = (1, 2, 4)
_HASH_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_ZEROS = str.maketrans("123456789", "000000000")


def features(sentences: Sequence[str]) -> dict[str, NDArray[Any]]:
    """`rows` and their `weights`. The first sentence, title or not, serves as the headline."""
    headline = fold(sentences[0][:_HEADLINE_LENGTH])
    # A report of one sentence is its own body.
    body = fold(("".join(sentences[1:]) or sentences[0])[:_BODY_LENGTH])
    zones = [
        (_grams(headline, longest=3, salt=1), 1.0),
        (_grams(body[:_LEAD_LENGTH], longest=2, salt=2), 0.7),
        (_grams(headline + body, longest=2, salt=3), 1.0),
    ]
    cues = np.unique([zlib.crc32(cue.encode()) % CUE_ROWS for cue in _cues(headline, body)])
    weights = [np.full(len(rows), weight / max(len(rows), 1) ** 0.5) for rows, weight in zones]
    return {
        "rows": np.concatenate([cues, *(rows for rows, _ in zones)], dtype=np.int64),
        "weights": np.concatenate([np.full(len(cues), _CUE_WEIGHT), *weights], dtype=np.float32),
    }


def _grams(text: str, *, longest: int, salt: int) -> NDArray[np.int64]:
    codes = np.frombuffer(text.translate(_ZEROS).encode("utf-32-le"), np.uint32).astype(np.uint64)
    hashes = [(codes + np.uint64(salt << 32)) * _HASH_MULTIPLIER]
    for offset in range(1, longest):
        hashes.append((hashes[-1][:-1] ^ codes[offset:]) * _HASH_MULTIPLIER)
    return np.unique(np.concatenate(hashes) % np.uint64(GRAM_ROWS)).astype(np.int64) + CUE_ROWS


def _cues(headline: str, body: str) -> Iterator[str]:
    headline_hazards, body_hazards = _mentions(headline), _mentions(body)
    lead_hazards = [mention for mention in body_hazards if mention[0] < _LEAD_LENGTH]
    for zone, mentions in (("headline", headline_hazards), ("lead", lead_hazards), ("body", body_hazards)):
        yield f"{zone} names a hazard: {bool(mentions)}"
        yield from (f"{zone} {hazard}" for _, hazard in mentions)
        yield from (f"{zone} opens with {hazard}" for _, hazard in mentions[:1])
    mentions = headline_hazards + body_hazards
    yield from (f"opens with {hazard}" for _, hazard in mentions[:1])
    counts = Counter(hazard for _, hazard in mentions)
    for hazard, count in counts.most_common(1):
        yield f"mostly {hazard}"
        yield from (f"a hazard {repeats} times" for repeats in _REPEATS if count >= repeats)
    for hazard, count in counts.items():
        yield from (f"{hazard} {repeats} times" for repeats in _REPEATS if count >= repeats)
    for name, words in CUE_WORDS.items():
        if compiled(words).search(headline):
            yield f"headline {name}"
            yield f"headline {name}, names a hazard: {bool(headline_hazards)}"
        count = len(compiled(words).findall(body))
        yield from (f"{name} {repeats} times" for repeats in _REPEATS if count >= repeats)


def _mentions(text: str) -> list[tuple[int, str]]:
    """Offsets and hazards, in order. The title of a film or a book names no hazard."""
    text = compiled("《[^《》]*》").sub("《》", text)
    found = (
        (match.start(), hazard) for hazard, words in HAZARD_WORDS.items() for match in compiled(words).finditer(text)
    )
    return sorted(found)
