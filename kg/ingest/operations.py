"""What can be done to a workspace: ingest, remove, rebuild. Each waits its turn as the one writer."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from kg.documents import Document, Failure, Kind
from kg.errors import InputError
from kg.ingest.intake import Intake, Progress
from kg.ingest.models import Extractors, Models
from kg.ingest.pruning import prune_folder
from kg.ingest.sources import Source
from kg.ingest.stream import Piece, extract_each, read_sources
from kg.ingest.workers import open_workers
from kg.readers import ReadOptions
from kg.resolve.delivery import catch_up, delivering, publish
from kg.resolve.settle import settle
from kg.urls import is_web_address
from kg.workspace import Workspace
from kg.workspace.database import Database
from kg.workspace.documents import find_documents
from kg.workspace.runs import Run, logged_run
from kg.workspace.sources import feed_key, forget_document, forget_source, has_source, locate, sources_under
from kg.workspace.texts import Text, has_text, load_text, outdated_texts


def ingest(
    workspace: Workspace,
    sources: Iterable[Source | Failure],
    *,
    subject: str,
    collections: Sequence[str] = (),
    kind: Kind | None = None,
    grobid: str | None = None,
    prune: Sequence[Path] = (),
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
) -> Run:
    """`subject` names the run in the log. Files that have vanished from the `prune` folders are removed afterwards.

    A `StoreError` comes only at the end, with everything kept in the workspace.
    """
    db, options = workspace.db, ReadOptions(kind, grobid or workspace.settings.grobid)
    extractors = Extractors.using(Models.of(workspace.path))
    with workspace.writing(), logged_run(db, subject) as run:
        intake = Intake(db, run, extractors, progress)
        with ExitStack() as background:
            with open_workers(extractors, jobs=jobs, cluster=cluster) as workers:
                pieces = read_sources(intake.changed(sources, options, collections), options, workers)
                pieces = _delivering_from_first_document(pieces, workspace, background)
                for piece, outcome in extract_each(pieces, Piece.named_text, workers, is_known=partial(has_text, db)):
                    intake.take(piece, outcome, collections)
            intake.commit()
            for folder in prune:
                prune_folder(workspace, folder, run.tally)
            settle(db)
        publish(workspace)
    return run


def _delivering_from_first_document(pieces: Iterator[Piece], workspace: Workspace, stack: ExitStack) -> Iterator[Piece]:
    """The store starts while the models work, and not at all for a run that finds nothing new."""
    for piece in pieces:
        if isinstance(piece.found, Document):
            stack.enter_context(delivering(workspace))
            yield piece
            break
        yield piece
    yield from pieces


def remove(workspace: Workspace, targets: Sequence[str]) -> list[Failure]:
    """Each target is a file, folder or feed that was ingested, or a document's id, DOI, URL or own id.

    Returns those that name nothing, or too much.
    """
    db, failures = workspace.db, []
    with workspace.writing():
        settle(db)
        with db.transaction():
            for target in dict.fromkeys(targets):
                try:
                    _forget(db, target)
                except InputError as error:
                    failures.append(Failure(target, str(error)))
        publish(workspace)
    return failures


def _forget(db: Database, target: str) -> None:
    keys = [target] if has_source(db, target) else []
    if is_web_address(target):
        keys += sources_under(db, feed_key(target))
        db.forget(feed_key(target))  # Or the feed, if it is followed again, would seem to have nothing new.
    elif target and not keys:  # An empty path would be the current folder.
        keys = sources_under(db, locate(Path(target)).as_uri())
    documents = [] if keys else find_documents(db, target)
    if not (keys or documents):
        raise InputError("the workspace has no such file, folder or document")
    if len(documents) > 1:
        raise InputError(f"{len(documents)} documents have this id; name one of {', '.join(documents[:10])}")
    for key in keys:
        forget_source(db, key)
    for document in documents:
        forget_document(db, document)


def extract_again(
    workspace: Workspace, *, jobs: int | None = None, cluster: str | None = None, progress: Progress | None = None
) -> Run:
    """Repeats, from the stored texts, what another model or lexicon did. One that fails keeps its old result."""
    db, extractors = workspace.db, Extractors.using(Models.of(workspace.path))

    def named(text: Text) -> tuple[str, Text]:
        return text.title or text.id, text

    with (
        workspace.writing(),
        logged_run(db, "extraction by the present models") as run,
        open_workers(extractors, jobs=jobs, cluster=cluster) as workers,
    ):
        intake = Intake(db, run, extractors, progress)
        texts = (load_text(db, text) for text in outdated_texts(db, extractors.version))
        for text, outcome in extract_each(texts, named, workers):
            run.tally.records += 1
            intake.keep(text, outcome)
        intake.commit()
    return run


def rebuild(workspace: Workspace) -> None:
    """Writes the graph anew, without running a model."""
    with workspace.writing(), workspace.connect() as store:
        catch_up(workspace, store, afresh=True)
