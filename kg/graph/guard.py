"""Neo4j's READ mode refuses writes, but lets a query read files, fetch URLs and call any procedure. This refuses those.

It judges the plan that Neo4j makes, so neither spelling nor comments can hide a clause, and a string that only looks
like one does no harm.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from neo4j import Transaction

from kg.errors import QueryError

NOT_ALLOWED = "Queries are read-only: they cannot change the graph, read files or URLs, or administer the store"

_PROCEDURES = frozenset(
    {
        "db.labels",
        "db.propertyKeys",
        "db.relationshipTypes",
        "db.schema.nodeTypeProperties",
        "db.schema.relTypeProperties",
        "db.schema.visualization",
        "db.index.fulltext.queryNodes",
        "db.index.fulltext.queryRelationships",
    }
)
_REFUSED_OPERATORS = ("LoadCSV", "Show", "Terminate", "Administration")
_SCHEMA_LISTINGS = frozenset({"ShowIndexes", "ShowConstraints", "ShowFunctions", "ShowProcedures"})
# Plug-ins' functions that run Cypher given as text, or fetch an address. A plan cannot see inside them.
_OPAQUE_FUNCTION = re.compile(r"\b(apoc\.(?:cypher|load|import|xml)\.\w+|(?:genai|custom)\.[\w.]+)\(", re.IGNORECASE)


def refuse_unsafe(transaction: Transaction, cypher: str, parameters: Mapping[str, Any]) -> None:
    summary = transaction.run(f"EXPLAIN {cypher}", dict(parameters)).consume()
    if summary.query_type != "r" or summary.plan is None or summary.database == "system":
        raise QueryError(NOT_ALLOWED)
    for operator, details in _steps(summary.plan):
        if operator.startswith(_REFUSED_OPERATORS) and operator not in _SCHEMA_LISTINGS:
            raise QueryError(NOT_ALLOWED)
        if operator == "ProcedureCall" and (name := details.partition("(")[0]) not in _PROCEDURES:
            raise QueryError(f"Queries cannot call {name}; they may call {', '.join(sorted(_PROCEDURES))}")
        if function := _OPAQUE_FUNCTION.search(details.replace("`", "")):
            raise QueryError(f"Queries cannot call {function[1]}")


def _steps(plan: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    yield plan["operatorType"].partition("@")[0], plan["args"].get("Details", "")
    for child in plan.get("children", ()):
        yield from _steps(child)
