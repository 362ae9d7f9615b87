from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from kg.cli.options import DEFAULT_WORKSPACE, Neo4jOption, WorkspaceOption

if TYPE_CHECKING:
    from kg.status import Status

_FAILURES_SHOWN = 10


def status(
    output_format: Annotated[Literal["table", "json"], typer.Option("--format")] = "table",
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    neo4j: Neo4jOption = None,
) -> None:
    """Show what the workspace holds and how its last run went.

    Exits 1 when that run had failures or broke off, or the graph lacks writes. It starts no store.
    """
    import msgspec

    from kg.status import Status, read_status
    from kg.workspace import EMBEDDED, Workspace

    if Workspace.exists(workspace):
        with Workspace.open(workspace, neo4j) as opened:
            found = read_status(opened)
    else:
        found = Status(workspace=str(workspace.resolve()), store=neo4j or EMBEDDED)
    if output_format == "json":
        typer.echo(msgspec.json.format(msgspec.json.encode({**msgspec.to_builtins(found), "healthy": found.healthy})))
    else:
        for label, text in _lines(found):
            typer.echo(f"{label:<12} {text}")
    raise typer.Exit(0 if found.healthy else 1)


def _lines(found: "Status") -> Iterator[tuple[str, str]]:
    from kg.cli.reporting import counted, describe_failure, describe_holdings, describe_tally

    yield "Workspace", found.workspace
    yield "Store", found.store
    if found.holds.sources:
        yield "Holds", f"{describe_holdings(found.holds)}, from {counted(found.holds.sources, 'source')}"
    else:
        yield "Holds", "nothing yet: fill it with `kg ingest PATH`"
    if found.collections:
        yield "Collections", ", ".join(found.collections)
    if found.holds.corrections:
        yield "Corrections", f"{found.holds.corrections:,}"
    if found.outdated:
        yield "Outdated", f"{counted(found.outdated, 'text')} from other models; `kg rebuild --extract` renews them"
    if found.writing:
        yield "Graph", "a command is writing to it"
    elif found.graph_behind:
        yield "Graph", "lacks writes; the next ingest or query makes them"
    if run := found.last_run:
        yield "Last run", f"{run.started.astimezone():%Y-%m-%d %H:%M} {run.subject:.200}"
        yield "", describe_tally(run.tally)
        if run.error:
            yield "Broke off", run.error
    for failure in found.failures[:_FAILURES_SHOWN]:
        yield "Failed", describe_failure(failure)
    if len(found.failures) > _FAILURES_SHOWN:
        yield "", f"and {len(found.failures) - _FAILURES_SHOWN:,} more; --format json lists them all"
