"""A report as a few hundred weighted rows of the classifier's table: hashed character n-grams, and cues."""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from extractors.chinese import fold
from extractors.reports.hazard_words import CUE_WORDS, IMPACT_WORDS, compiled
from extractors.reports.mentions import Mention, find_mentions, is_stated, literal

CUE_ROWS = 32749
GRAM_ROWS = 130003
ROWS = CUE_ROWS + GRAM_ROWS

_HEADLINE_LENGTH = 80
_LEAD_LENGTH = 100
_BODY_LENGTH = 600
_MENTIONS_JUDGED = 6
_CUE_WEIGHT = 0.11
_REPEATS = (1, 2, 4)
_HASH_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_ZEROS = str.maketrans("123456789", "000000000")


def features(sentences: Sequence[str]) -> dict[str, NDArray[Any]]:
    """`rows` and their `weights`. The first sentence, title or not, serves as the headline."""
    headline = literal(fold(sentences[0][:_HEADLINE_LENGTH]))
    # A report of one sentence is its own body.
    body = literal(fold(("".join(sentences[1:]) or sentences[0])[:_BODY_LENGTH]))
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
    in_headline, in_body = find_mentions(headline), find_mentions(body)
    zones = {"headline": in_headline, "lead": [each for each in in_body if each.start < _LEAD_LENGTH], "body": in_body}
    for zone, mentions in zones.items():
        yield f"{zone} names a hazard: {bool(mentions)}"
        yield from (f"{zone} {mention.hazard}" for mention in mentions)
        yield from (f"{zone} opens with {mention.hazard}" for mention in mentions[:1])
    for zone, text in (("headline", headline), ("body", body)):
        stated = [is_stated(text, start, end) for start, end, _ in zones[zone][:_MENTIONS_JUDGED]]
        yield f"{zone} first states it: {stated[:1]}"
        yield f"{zone} states or doubts it: {sorted(set(stated))}"
    counts = Counter(mention.hazard for mention in in_headline + in_body)
    topic = next(iter(counts), None)
    yield f"opens with {topic}"
    yield from (f"{topic}, then {hazard}" for hazard in counts)
    for hazard, count in counts.most_common(1):
        yield f"mostly {hazard}"
        yield from _repeats("a hazard", count)
    for hazard, count in counts.items():
        yield from _repeats(hazard, count)
    yield from _rivalry(in_headline, in_body)
    yield from _impacts(body, topic)
    for name, words in CUE_WORDS.items():
        if compiled(words).search(headline):
            yield from (f"headline {name}", f"headline {name} of {topic}")
            yield f"headline {name}, names a hazard: {bool(in_headline)}"
        if count := len(compiled(words).findall(body)):
            yield f"{name} of {topic}"
            yield from _repeats(name, count)


def _rivalry(in_headline: list[Mention], in_body: list[Mention]) -> Iterator[str]:
    """How the headline's hazards are ordered, and whether the body bears them out."""
    named = list(dict.fromkeys(mention.hazard for mention in in_headline))
    told = Counter(mention.hazard for mention in in_body)
    yield from (f"headline {first} before {second}" for first, second in pairwise(named))
    yield from (f"headline and body {hazard}" for hazard in named if told[hazard])
    for hazard in named[:1]:
        yield f"body repeats the headline's hazard: {min(told[hazard], _REPEATS[-1])}"
    for hazard, _ in told.most_common(1):
        yield f"headline {named[:1]}, body mostly {hazard}"


def _impacts(body: str, topic: str | None) -> Iterator[str]:
    found = islice(compiled(IMPACT_WORDS).finditer(body), _MENTIONS_JUDGED)
    stated = [match[0] for match in found if is_stated(body, *match.span())]
    yield from (f"stated {word} of {topic}" for word in stated)
    yield from _repeats("an impact", len(stated))
    if topic:
        yield f"{topic} has an impact: {bool(stated)}"


def _repeats(name: str, count: int) -> Iterator[str]:
    return (f"{name} {repeats} times" for repeats in _REPEATS if count >= repeats)
