"""Errors that the command line and the pages show as one line, without a traceback."""


class KgError(Exception):
    """Something the user can put right. The message names the cause and, where there is one, the fix."""


class UsageError(KgError):
    """A wrong call or setting."""


class InputError(KgError):
    """A file, record or feed that cannot be read."""


class StoreError(KgError):
    """The graph store is down, refuses us, or cannot start."""


class QueryError(KgError):
    """A query that is wrong, refused or too slow."""
