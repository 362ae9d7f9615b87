"""Finds groups of claims by the keys that their members offer."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import islice
from typing import Generic, TypeVar

Group = TypeVar("Group", bound=Hashable)

_GROUPS_PER_KEY = 60
"""The latest ones. The limit keeps the work linear where thousands of undated reports share a key."""


class Index(Generic[Group]):
    """Groups come back in the order in which they were first offered."""

    def __init__(self) -> None:
        self._holders: dict[str, dict[Group, None]] = defaultdict(dict)
        self._keys: dict[Group, set[str]] = defaultdict(set)
        self._turn: dict[Group, int] = {}

    def __iter__(self) -> Iterator[Group]:
        return iter(list(self._keys))

    def __contains__(self, group: Group) -> bool:
        return group in self._keys

    def offer(self, group: Group, keys: Iterable[str]) -> None:
        self._turn.setdefault(group, len(self._turn))
        held = self._keys[group]
        for key in keys:
            held.add(key)
            self._holders[key][group] = None

    def withdraw(self, group: Group) -> set[str]:
        """Returns the keys that it offered."""
        keys = self._keys.pop(group)
        for key in keys:
            del self._holders[key][group]
        return keys

    def offering(self, keys: Iterable[str]) -> list[Group]:
        found = (islice(reversed(self._holders.get(key, {})), _GROUPS_PER_KEY) for key in keys)
        return sorted({group for latest in found for group in latest}, key=self._turn.__getitem__)
