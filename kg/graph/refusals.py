"""The driver's and the servers' errors, as one clear line each."""

import re

from neo4j.exceptions import DriverError, Neo4jError, ServiceUnavailable, SessionExpired

from kg.errors import QueryError, StoreError
from kg.graph.guard import NOT_ALLOWED

_BAD_CREDENTIALS = ("Unauthorized", "AuthenticationRateLimit", "CredentialsExpired")
_SERVER_FAULTS = (*_BAD_CREDENTIALS, "DatabaseNotFound", "DatabaseUnavailable")


def store_error(error: DriverError | Neo4jError, server: str) -> StoreError:
    if isinstance(error, ServiceUnavailable | SessionExpired):
        return StoreError(f"{server} does not answer. Check that it is running, then repeat the command")
    if isinstance(error, Neo4jError):
        if _kind(error) in _BAD_CREDENTIALS:
            return StoreError(f"{server} refused the login. Check NEO4J_USERNAME and NEO4J_PASSWORD")
        if _kind(error) == "DatabaseNotFound":
            return StoreError(f"{server} has no such database. Check NEO4J_DATABASE")
    return StoreError(f"{server} failed: {_first_line(error)}")


def met_a_deletion(error: DriverError | Neo4jError) -> bool:
    """The embedded store lets a query find a node that a writer deletes before it is read."""
    return bool(re.match(r"Record #\d+:\d+ not found", _first_line(error)))


def query_error(error: DriverError | Neo4jError) -> QueryError | None:
    """None if the fault is the server's and not the query's."""
    if not isinstance(error, Neo4jError) or _kind(error) in _SERVER_FAULTS:
        return None
    if _kind(error) in ("AccessMode", "Forbidden"):
        return QueryError(NOT_ALLOWED)
    # Neo4j follows a syntax error with every word that it would have taken.
    return QueryError(re.sub(r": expected .{80,}(?= \(line)", "", _first_line(error)))


def _kind(error: Neo4jError) -> str:
    return (error.code or "").rpartition(".")[2]


def _first_line(error: DriverError | Neo4jError) -> str:
    message = error.message if isinstance(error, Neo4jError) else str(error)
    return (message or type(error).__name__).strip().partition("\n")[0]
