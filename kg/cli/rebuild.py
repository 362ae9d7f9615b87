from typing import Annotated

import typer

from kg.cli.options import DEFAULT_WORKSPACE, ClusterOption, JobsOption, Neo4jOption, WorkspaceOption


def rebuild(
    extract: Annotated[
        bool, typer.Option("--extract", help="First extract again what another model or lexicon extracted.")
    ] = False,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    neo4j: Neo4jOption = None,
) -> None:
    """Write the graph anew from the workspace.

    It needs no source file, and without --extract runs no model.
    """
    from kg.cli.reporting import showing_progress, tell_holdings
    from kg.ingest import operations
    from kg.phrases import describe_tally
    from kg.status import count_holdings
    from kg.workspace import Workspace

    failures = 0
    with Workspace.open(workspace, neo4j, create=False) as opened, opened.writing():
        before = count_holdings(opened.db)
        if extract:
            with showing_progress() as progress:
                tally = operations.extract_again(opened, jobs=jobs, cluster=cluster, progress=progress).tally
            typer.echo(f"{describe_tally(tally)}.")
            failures = tally.failures
        operations.rebuild(opened)
        tell_holdings(count_holdings(opened.db), before)
    raise typer.Exit(1 if failures else 0)
