"""A way round a fault of ArcadeDB 26.10 that loses rows without an error.

Its optimiser plans all the MATCH clauses before the first WITH as one. A later MATCH that uses what came before, as in
`MATCH ()-[u]->() UNWIND u.evidence AS id MATCH (s {id: id})`, then runs before that has a value. `WITH *` changes no
query's meaning, and makes the clauses run in order.
"""

import re

_TOKEN = re.compile(
    r"""(?P<comment>//[^\n]*|/\*.*?\*/)
    |'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`[^`]*`
    |(?P<match>MATCH\b(?=\s*(?:\(|\w+\s*[=(])))
    |\w+|\S""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
# After these, MATCH is the first clause of a query, or no clause of its own.
_OPENERS = frozenset({"", "{", "UNION", "ALL", "DISTINCT", "EXPLAIN", "PROFILE", "OPTIONAL", ".", ":", "$"})


def in_clause_order(cypher: str) -> str:
    previous = ""

    def separate(token: re.Match[str]) -> str:
        nonlocal previous
        follows_a_clause = token["match"] and previous not in _OPENERS
        if not token["comment"]:
            previous = token[0].upper()
        return f"WITH * {token[0]}" if follows_a_clause else token[0]

    return _TOKEN.sub(separate, cypher)
