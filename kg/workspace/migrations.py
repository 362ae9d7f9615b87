"""Brings a workspace of an earlier format up to this release's."""

from kg.workspace.database import FORMAT, Database

_UPGRADING = "upgrading"


def _resolve_again(db: Database) -> None:
    """Everything that follows from the stored extractions and corrections is worked out anew, without a model.

    The ledger stays, so that the graph gets only the differences, in whichever store it is.
    """
    db.mark_stale_where("document", "SELECT id FROM documents")
    db.mark_stale_where("shared", "SELECT DISTINCT label || ' ' || id FROM needs")
    if db.stale("document", 1):
        db.remember(_UPGRADING, True)


_STEPS = {1: _resolve_again}
"""Each leads from its format to the next."""


def migrate(db: Database) -> None:
    """All or nothing. Only for the holder of the writer's lock."""
    with db.transaction():
        for earlier in range(db.format, FORMAT):
            _STEPS[earlier](db)
        db.run(f"PRAGMA user_version = {FORMAT}")


def is_upgrading(db: Database) -> bool:
    """Whether the graph has yet to take the shape that this release's queries expect."""
    return db.recall(_UPGRADING, False)


def finish_upgrade(db: Database) -> None:
    db.forget(_UPGRADING)
