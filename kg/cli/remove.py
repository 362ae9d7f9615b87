from typing import Annotated

import typer

from kg.cli.options import DEFAULT_WORKSPACE, Neo4jOption, WorkspaceOption


def remove(
    targets: Annotated[
        list[str], typer.Argument(metavar="PATH|ID...", help="Files, folders or feeds; documents' ids, DOIs or URLs.")
    ],
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    neo4j: Neo4jOption = None,
) -> None:
    """Take documents out of the workspace and the graph.

    No file is deleted. Removing a path leaves the documents that another source holds too.
    """
    from kg.cli.reporting import tell_failure, tell_holdings
    from kg.ingest import operations
    from kg.status import count_holdings
    from kg.workspace import Workspace

    with Workspace.open(workspace, neo4j, create=False) as opened, opened.writing():
        before = count_holdings(opened.db)
        failures = operations.remove(opened, targets)
        for failure in failures:
            tell_failure(failure)
        tell_holdings(count_holdings(opened.db), before)
    raise typer.Exit(1 if failures else 0)
