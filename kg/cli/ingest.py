from typing import Annotated

import typer

from kg.cli.options import (
    DEFAULT_WORKSPACE,
    ClusterOption,
    GrobidOption,
    JobsOption,
    KindOption,
    Neo4jOption,
    PathsArgument,
    WorkspaceOption,
)
from kg.errors import UsageError


def ingest(
    paths: PathsArgument,
    collection: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Add the documents to this collection; may be repeated.")
    ] = None,
    prune: Annotated[
        bool, typer.Option("--prune", help="Also remove the documents of files that have left these folders.")
    ] = False,
    kind: KindOption = None,
    grobid: GrobidOption = None,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    neo4j: Neo4jOption = None,
) -> None:
    """Read files and folders into the graph.

    What the workspace already has is skipped, and a changed file replaces what it held.
    """
    from kg.cli.reporting import describe_kept, showing_progress, tell_holdings
    from kg.ingest import operations
    from kg.ingest.sources import file_sources
    from kg.phrases import describe_tally
    from kg.status import count_holdings
    from kg.workspace import Workspace

    collections = [name.strip() for name in collection or ()]
    if not all(collections):
        raise UsageError("--collection needs a name")
    with Workspace.open(workspace, neo4j) as opened, opened.writing():
        before = count_holdings(opened.db)
        with showing_progress() as progress:
            run = operations.ingest(
                opened,
                file_sources(paths, workspace=opened.path),
                subject=typer.format_filename(" ".join(map(str, paths))),
                collections=collections,
                kind=kind,
                grobid=grobid,
                prune=paths if prune else (),
                jobs=jobs,
                cluster=cluster,
                progress=progress,
            )
        typer.echo(f"{describe_tally(run.tally)}." if run.tally.sources else "Found no file to read.")
        for folder in run.tally.kept:
            typer.echo(describe_kept(folder))
        tell_holdings(count_holdings(opened.db), before)
    raise typer.Exit(1 if run.tally.failures else 0)
