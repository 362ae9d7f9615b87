"""Sentences cut into dependency chunks, as the element tagger's inputs in training."""

from functools import cache

import numpy as np

from extractors.reports.characters import Characters
from extractors.reports.chunks import chunk_boundaries, separate
from extractors.reports.granularity import DEFAULT_GRANULARITY, DEPTHS, Granularity
from extractors.reports.parsers import Parser
from models.batches import Example


class Segmenter:
    """Parses each text once, however often and however finely it is cut."""

    def __init__(self, parser: str, granularity: Granularity | None, *, seed: int) -> None:
        """Without a `granularity`, training mixes them all."""
        self.parser = Parser(parser)
        self.granularity = granularity or DEFAULT_GRANULARITY
        self._choices = [granularity] if granularity else list(DEPTHS)
        self._rng = np.random.default_rng(seed)
        self._parse = cache(self.parser.parse)

    def for_training(self, text: str, characters: Characters) -> Example:
        """`ids` and `rows`, at a granularity that each call draws anew."""
        return self._inputs(text, characters, self._choices[self._rng.integers(len(self._choices))])

    def for_tagging(self, text: str, characters: Characters) -> Example:
        """`ids` and `rows`, as the exported model will have them."""
        return self._inputs(text, characters, self.granularity)

    def _inputs(self, text: str, characters: Characters, granularity: Granularity) -> Example:
        return separate(text, chunk_boundaries(text, self._parse(text), granularity), characters)._asdict()
