"""The driver's and the servers' errors, as one clear line each."""

from neo4j.exceptions import DriverError, Neo4jError, ServiceUnavailable, SessionExpired

from kg.errors import QueryError, StoreError
from kg.graph.guard import NO_FILES, READ_ONLY

_BAD_CREDENTIALS = ("Unauthorized", "AuthenticationRateLimit", "CredentialsExpired")


def store_error(error: DriverError | Neo4jError, server: str) -> StoreError:
    if isinstance(error, ServiceUnavailable | SessionExpired):
        return StoreError(f"{server} does not answer. Check that it is running, then repeat the command")
    if isinstance(error, Neo4jError):
        if _kind(error) in _BAD_CREDENTIALS:
            return StoreError(f"{server} refused the login. Check NEO4J_USERNAME and NEO4J_PASSWORD")
        if _kind(error) == "DatabaseNotFound":
            return StoreError(f"{server} has no such database. Check NEO4J_DATABASE")
    return StoreError(f"{server} failed: {_first_line(error)}")


def query_error(error: Neo4jError, timeout: float) -> QueryError | None:
    """None if the fault is the server's and not the query's."""
    kind, message = _kind(error), _first_line(error)
    if kind in (*_BAD_CREDENTIALS, "DatabaseNotFound", "DatabaseUnavailable"):
        return None
    if "TimedOut" in kind:
        return QueryError(f"The query was stopped at its time limit of {timeout:g} s")
    if "LOAD CSV" in message and kind != "SyntaxError":
        return QueryError(NO_FILES)
    if kind in ("AccessMode", "Forbidden"):
        return QueryError(READ_ONLY)
    return QueryError(message)


def _kind(error: Neo4jError) -> str:
    return (error.code or "").rpartition(".")[2]


def _first_line(error: DriverError | Neo4jError) -> str:
    message = error.message if isinstance(error, Neo4jError) else str(error)
    return (message or type(error).__name__).strip().partition("\n")[0]
