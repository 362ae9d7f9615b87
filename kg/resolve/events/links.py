"""Holds resolution to the user's corrections."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from kg.resolve.claims import Links


class Barriers:
    """The pairs of claims that must stay apart."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self._barred: dict[str, set[str]] = defaultdict(set)
        for one, other in pairs:
            self._barred[one].add(other)
            self._barred[other].add(one)

    def between(self, some: Iterable[str], others: Iterable[str]) -> bool:
        if not self._barred:
            return False
        barred = {other for id in some for other in self._barred.get(id, ())}
        return bool(barred) and not barred.isdisjoint(others)


def with_links(groups: Sequence[Sequence[str]], links: Links) -> list[list[str]]:
    """Joins what the user joined, and then each group's claims, as far as that joins nothing that the user split."""
    barriers = Barriers(links.cannot)
    home = {id: [id] for group in groups for id in group}
    joins = [
        *sorted(map(sorted, links.must)),
        *((group[0], id) for group in sorted(groups, key=min) for id in group[1:]),
    ]
    for one, other in joins:
        if one not in home or other not in home or home[one] is home[other]:
            continue
        small, large = sorted((home[one], home[other]), key=len)
        if not barriers.between(small, large):
            large += small
            home.update(dict.fromkeys(small, large))
    return [sorted(group) for claim, group in home.items() if claim == group[0]]
