from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest

from extractors.chinese import fold
from extractors.decoding import LEAST_PROBABILITY, SpanDecoder
from extractors.spans import Span, TagScheme

SCHEME = TagScheme(["a", "b"])


def spans_of(tags):
    start = 0
    for position, tag in enumerate(tags):
        if SCHEME.may_start[tag]:
            start = position
        if tag and SCHEME.may_end[tag]:
            yield Span(start, position + 1, SCHEME.roles[(tag - 1) // 4])


@pytest.mark.parametrize("seed", range(12))
def test_spans_are_those_that_summing_every_path_finds_likely(seed):
    rng = np.random.default_rng(seed)
    emissions, transitions = rng.normal(0, 2, (6, SCHEME.size)), rng.normal(0, 1, (SCHEME.size, SCHEME.size))
    weights, total = Counter(), 0
    for tags in product(range(SCHEME.size), repeat=4):
        steps = list(pairwise((0, *tags, 0)))
        if all(SCHEME.may_follow[step] for step in steps):
            weight = np.exp(emissions[range(1, 5), tags].sum() + sum(transitions[step] for step in steps))
            total += weight
            weights.update(dict.fromkeys(spans_of(tags), weight))
    expected = []
    for span, weight in weights.most_common():
        if weight / total > LEAST_PROBABILITY and all(span.end <= s.start or s.end <= span.start for s in expected):
            expected.append(span)

    assert SpanDecoder(SCHEME, transitions).decode(emissions) == sorted(expected)


def test_encoded_spans_decode_to_themselves_however_long_the_sentence():
    spans = [Span(0, 1, "a"), Span(1, 3, "a"), Span(4000, 4900, "b"), Span(4999, 5000, "b")]
    emissions = 20 * np.eye(SCHEME.size)[np.pad(SCHEME.encode(spans, 5000), 1)]
    assert SpanDecoder(SCHEME, np.zeros((SCHEME.size, SCHEME.size))).decode(emissions) == spans


def test_folding_keeps_every_offset():
    assert fold("臺灣２５℃……ＧＰＳ𠮷\0地震") == "台湾25℃……GPS𠮷 地震"
