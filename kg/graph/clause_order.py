"""A way round two faults of ArcadeDB 26.10 that lose rows without an error. It changes no query's meaning.

The optimiser plans all the MATCH clauses before the first WITH as one, so the second MATCH of
`MATCH ()-[u]->() UNWIND u.evidence AS id MATCH (s {id: id})` runs before `id` has a value. And a relationship that only
a later pattern reads, as in `MATCH (s {id: u.evidence[0]})`, is taken for unused and left unbound.
"""

import re
from collections.abc import Iterator, Sequence

_TOKEN = re.compile(r"""(//[^\n]*|/\*.*?\*/)|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`[^`]*`|\w+|\S""", re.DOTALL)
# After these, MATCH is the first clause of a query, or no clause at all.
_OPENERS = frozenset({"{", "UNION", "ALL", "DISTINCT", "EXPLAIN", "PROFILE", ".", ":", "$"})
_PATTERN_ENDS = frozenset({"WHERE", "MATCH", "WITH", "RETURN", "UNWIND", "CALL"})


def in_clause_order(cypher: str) -> str:
    """Puts `WITH *` before each MATCH that follows another clause, naming the relationships that its pattern reads."""
    tokens = [token for token in _TOKEN.finditer(cypher) if not token[1]]
    words = [token[0] for token in tokens]
    for at in reversed(range(1, len(words))):
        begins_pattern = "(" in words[at + 1 : at + 2] or {"=", "("} & set(words[at + 2 : at + 3])
        if words[at].upper() != "MATCH" or not begins_pattern:
            continue
        start = at - (words[at - 1].upper() == "OPTIONAL")
        if start == 0 or words[start - 1].upper() in _OPENERS:
            continue
        read = sorted(_relationships(words[:at]) & set(_read_in_pattern(words[at + 1 :])))
        offset = tokens[start].start()
        cypher = f"{cypher[:offset]}WITH {', '.join(['*', *read])} {cypher[offset:]}"
    return cypher


def _relationships(words: Sequence[str]) -> set[str]:
    return {words[at] for at in range(2, len(words)) if (words[at - 2], words[at - 1]) == ("-", "[")}


def _read_in_pattern(words: Sequence[str]) -> Iterator[str]:
    """The variables whose properties are read by the pattern with which these words begin."""
    for at, word in enumerate(words):
        if word.upper() in _PATTERN_ENDS:
            return
        if word == ".":
            yield words[at - 1]
