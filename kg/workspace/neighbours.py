"""Follows shared keys, so that a change is worked out among the few things it can affect."""

from collections.abc import Callable, Iterable
from typing import Literal

from kg.workspace.database import Database


def neighbourhood(
    db: Database,
    table: Literal["version_keys", "claim_keys"],
    seeds: Iterable[str],
    *,
    meets: Callable[[str], str] = lambda key: key,
    also: Callable[[str], Iterable[str]] = lambda member: (),
) -> tuple[set[str], set[str]]:
    """The members, and the keys, that a chain of keys joins to the seed keys.

    A key leads to the holders of the key that it `meets`. `also` gives a member's keys beyond those in the table.
    """
    members: set[str] = set()
    keys = set(seeds)
    waiting = list(keys)
    while waiting:
        for member in set(db.column(f"SELECT member FROM {table} WHERE key = ?", meets(waiting.pop()))) - members:
            members.add(member)
            found = {*db.column(f"SELECT key FROM {table} WHERE member = ?", member), *also(member)} - keys
            keys |= found
            waiting += found
    return members, keys
