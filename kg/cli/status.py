from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from kg.cli.options import DEFAULT_WORKSPACE, Neo4jOption, WorkspaceOption
from kg.cli.terminal import one_line

if TYPE_CHECKING:
    from kg.documents import Failure
    from kg.schedule.history import SourceStatus
    from kg.status import Status

_FAILURES_SHOWN = 10


def status(
    format: Annotated[Literal["table", "json"], typer.Option("--format")] = "table",
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    neo4j: Neo4jOption = None,
) -> None:
    """Show what the workspace holds, how its last run went, and each scheduled source.

    Exits 1 when that run had failures or broke off, the graph lacks writes, or a source has failed or is overdue.
    It starts no store.
    """
    import msgspec

    from kg.settings import load_settings
    from kg.status import Status, read_status
    from kg.workspace import EMBEDDED, Workspace

    if Workspace.exists(workspace) or load_settings(workspace).sources:
        with Workspace.open(workspace, neo4j) as opened:
            found = read_status(opened)
    else:
        found = Status(workspace=str(workspace.resolve()), store=neo4j or EMBEDDED)
    if format == "json":
        typer.echo(msgspec.json.format(msgspec.json.encode({**msgspec.to_builtins(found), "healthy": found.healthy})))
    else:
        for label, text in _lines(found):
            typer.echo(f"{label:<12} {one_line(text)}")
    raise typer.Exit(0 if found.healthy else 1)


def _lines(found: "Status") -> Iterator[tuple[str, str]]:
    from kg.cli.reporting import describe_holdings, local_time
    from kg.phrases import counted, describe_tally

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
    run = found.last_run
    if run and run.subject not in [source.name for source in found.sources]:
        yield "Last run", f"{local_time(run.started)} {run.subject:.200}"
        yield "", describe_tally(run.tally)
        yield from _trouble(run.error, found.failures)
    for source in found.sources:
        yield source.type.title(), f"{source.name} ({source.schedule}): {source.state}"
        yield from ((f"  {label}", text) for label, text in _source_lines(source))


def _source_lines(source: "SourceStatus") -> Iterator[tuple[str, str]]:
    from kg.cli.reporting import describe_kept, describe_source_run, local_time

    if run := source.last_run:
        yield "Last run", f"{local_time(run.started)} {describe_source_run(run, is_feed=source.type == 'feed')}"
        yield from _trouble(run.error, run.failures)
        yield from (("Kept", describe_kept(folder)) for folder in run.tally.kept)
        if run.failed and source.last_success:
            yield "Last good", local_time(source.last_success)
    yield "Next run" if source.next_run > datetime.now(UTC) else "Due since", local_time(source.next_run)


def _trouble(error: str | None, failures: Sequence["Failure"]) -> Iterator[tuple[str, str]]:
    from kg.cli.reporting import describe_failure

    if error:
        yield "Broke off", error
    for failure in failures[:_FAILURES_SHOWN]:
        yield "Failed", describe_failure(failure)
    if len(failures) > _FAILURES_SHOWN:
        yield "", f"and {len(failures) - _FAILURES_SHOWN:,} more; --format json lists them all"
