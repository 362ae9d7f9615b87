"""Carries the outbox to the store, and refills a store that is not the one the outbox was meant for."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from threading import Event, Thread
from typing import TYPE_CHECKING

from kg.errors import KgError, StoreError
from kg.graph.parts import Changes
from kg.workspace import Workspace
from kg.workspace.database import Database, unpack
from kg.workspace.migrations import finish_upgrade, is_upgrading

if TYPE_CHECKING:
    from kg.graph.store import Store

_POLL_SECONDS = 0.1

log = logging.getLogger(__name__)


def is_behind(db: Database) -> bool:
    """Whether the workspace knows of work that the graph lacks."""
    return bool(db.value("SELECT EXISTS (SELECT 1 FROM stale) OR EXISTS (SELECT 1 FROM outbox)"))


def catch_up(workspace: Workspace, store: "Store", *, afresh: bool = False) -> None:
    """Makes the graph the function of the workspace again. `afresh` writes all of it anew."""
    from kg.resolve.settle import settle  # A query that finds the graph current has no need of the resolver.

    db = workspace.db
    with workspace.writing():
        if is_upgrading(db) and db.stale("document", 1):
            log.warning("Bringing the graph up to date with this release. That is done once, and runs no model")
        if afresh or not _adopt(db, store):
            _start_over(db, store)
        settle(db)
        while _deliver_next(db, store):
            pass
        finish_upgrade(db)


def catch_up_if_idle(workspace: Workspace, store: "Store") -> None:
    """Only an upgrade is waited for: half an ingest gives true answers on fewer documents, and half an upgrade not."""
    db = workspace.db
    if is_upgrading(db):
        catch_up(workspace, store)
    elif is_behind(db) or (db.recall("store", "") != store.identity and db.value("SELECT 1 FROM ledger LIMIT 1")):
        with workspace.writing_if_idle() as idle:
            if idle:
                catch_up(workspace, store)


def publish(workspace: Workspace) -> None:
    """For the end of a run: a store that is down delays the graph, and loses nothing."""
    from kg.resolve.settle import settle

    settle(workspace.db)
    if workspace.neo4j is None and not (is_behind(workspace.db) or is_upgrading(workspace.db)):
        return  # Starting the embedded store takes seconds, and whoever next reads it checks that it is current.
    try:
        with workspace.connect() as store:
            catch_up(workspace, store)
    except StoreError as error:
        kept = "The workspace has kept the work, and the next command will write it."
        raise StoreError(f"{str(error).rstrip('.')}. {kept}") from error


@contextmanager
def delivering(workspace: Workspace) -> Iterator[None]:
    """Starts the store and empties the outbox in the background, while the caller, who is the writer, fills it.

    What goes wrong here is left for `publish` to meet again and tell.
    """
    done = Event()

    def deliver() -> None:
        with suppress(KgError), closing(Database(workspace.db.file)) as db, workspace.connect() as store:
            if _adopt(db, store):
                while not done.is_set():
                    if not _deliver_next(db, store):
                        done.wait(_POLL_SECONDS)

    courier = Thread(target=deliver, name="graph writer", daemon=True)
    courier.start()
    try:
        yield
    finally:
        done.set()
        courier.join()


def _adopt(db: Database, store: "Store") -> bool:
    """Whether the outbox holds all that this store lacks. Until its first delivery, it holds the whole graph."""
    if not db.recall("store", "") and store.is_empty():
        db.remember("store", store.identity)
    return db.recall("store", "") == store.identity


def _start_over(db: Database, store: "Store") -> None:
    db.remember("store", "being cleared")  # So that half a graph is never taken for the whole.
    store.clear()
    identity = store.identity
    with db.transaction():
        for table in ("outbox", "ledger", "needs"):
            db.run(f"DELETE FROM {table}")
        db.run("UPDATE claims SET event = NULL")
        db.mark_stale_where("document", "SELECT id FROM documents")
        db.remember("store", identity)


def _deliver_next(db: Database, store: "Store") -> bool:
    oldest = db.row("SELECT id, changes FROM outbox ORDER BY id LIMIT 1")
    if oldest:
        store.apply(unpack(oldest[1], Changes))
        db.run("DELETE FROM outbox WHERE id = ?", oldest[0])
    return bool(oldest)
