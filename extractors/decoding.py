"""From a CRF's scores to spans.

The best single path (Viterbi) maximises the chance that a whole sentence is right. Keeping
each span that is likely enough, summed over all paths, maximises the spans that are right.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from extractors.spans import BEGIN, END, INSIDE, SINGLE, Span, TagScheme

Scores = NDArray[np.floating]

# The threshold that maximises F1 is half of that F1 (Lipton et al., 2014), and ours are near 0.8.
LEAST_PROBABILITY = 0.4


class SpanDecoder:
    def __init__(self, scheme: TagScheme, transitions: Scores, *, least_probability: float = LEAST_PROBABILITY) -> None:
        self._least = least_probability
        self._scheme = scheme
        self._transitions = np.exp(transitions.astype(np.float64)) * scheme.may_follow

    def decode(self, emissions: Scores) -> list[Span]:
        """emissions (tokens, tags), with a marker token at each end -> spans in order, counted without the markers."""
        spans = []
        taken = bytearray(len(emissions))
        for _, span in sorted(self._likely_spans(emissions[1:-1]), reverse=True):
            if not any(taken[span.start : span.end]):
                taken[span.start : span.end] = b"\1" * (span.end - span.start)
                spans.append(span)
        return sorted(spans)

    def _likely_spans(self, emissions: Scores) -> Iterator[tuple[float, Span]]:
        weights, forward, backward = self._forward_backward(emissions)
        likely = (forward * backward)[:, 1:] > self._least
        for start, column in np.argwhere(likely & self._scheme.may_start[1:]).tolist():
            role, place = divmod(column, 4)
            name, tag = self._scheme.roles[role], column + 1
            if place == SINGLE:
                yield forward[start, tag] * backward[start, tag], Span(start, start + 1, name)
                continue
            inside, closing = tag - BEGIN + INSIDE, tag - BEGIN + END
            path = forward[start, tag]
            for last in range(start + 1, len(weights)):
                closed = path * self._transitions[tag, closing] * weights[last, closing] * backward[last, closing]
                if closed > self._least:
                    yield closed, Span(start, last + 1, name)
                path, tag = path * self._transitions[tag, inside] * weights[last, inside], inside
                if path * backward[last, inside] <= self._least:
                    break

    def _forward_backward(self, emissions: Scores) -> tuple[Scores, Scores, Scores]:
        """Scaled so that forward * backward is each tag's probability (Rabiner, 1989). Markers are outside any span."""
        weights = np.exp(emissions - emissions.max(1, keepdims=True), dtype=np.float64)
        forward, backward = np.empty((2, *weights.shape))
        reaching = self._transitions[0]
        for token_weights, token_forward in zip(weights, forward, strict=True):
            token_weights /= reaching.dot(token_weights)
            reaching = np.multiply(reaching, token_weights, token_forward).dot(self._transitions)
        leaving = self._transitions[:, 0] / reaching[0]
        for position in reversed(range(len(weights))):
            backward[position] = leaving
            leaving = self._transitions.dot(leaving * weights[position])
        return weights, forward, backward
