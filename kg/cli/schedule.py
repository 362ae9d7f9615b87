import signal
from collections.abc import Iterable
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Annotated

import typer

from kg.cli.options import DEFAULT_WORKSPACE, JobsOption, Neo4jOption, WorkspaceOption
from kg.errors import UsageError

if TYPE_CHECKING:
    from kg.schedule.history import SourceRun
    from kg.schedule.sources import ScheduledSource


def schedule(
    once: Annotated[bool, typer.Option("--once", help="Run every source now, due or not, and exit.")] = False,
    due: Annotated[bool, typer.Option("--due", help="Like --once, for only the sources that are due.")] = False,
    jobs: JobsOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    neo4j: Neo4jOption = None,
) -> None:
    """Keep the graph current from the folders and feeds in the workspace's kg.toml.

    It runs each source on its timetable until it is stopped, and follows changes to the file.
    """
    from kg.schedule.running import run_once
    from kg.settings import SETTINGS_FILE, load_settings
    from kg.workspace import Workspace

    path = workspace.resolve()
    if not load_settings(path).sources:
        example = '[[sources]] with folder = "inbox" and every = "15m"'
        raise UsageError(f"{path / SETTINGS_FILE} lists no sources; add a table such as {example}")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with Workspace.open(path, neo4j) as opened:
        if once or due:
            with closing(run_once(opened, only_due=due, jobs=jobs)) as runs:
                raise typer.Exit(0 if _tell(runs) else 1)

    from kg.schedule.service import serve

    typer.echo(f"Following the sources in {path / SETTINGS_FILE}. Ctrl-C stops.", err=True)
    with suppress(KeyboardInterrupt), closing(serve(path, jobs=jobs)) as runs:
        _tell(runs)


def _tell(runs: Iterable[tuple["ScheduledSource", "SourceRun"]]) -> bool:
    """Whether all went well."""
    from kg.cli.reporting import describe_kept, describe_source_run, local_time, tell_failure
    from kg.documents import Failure

    well = True
    for source, run in runs:
        for failure in [*run.failures, *([Failure(source.label, run.error)] if run.error else [])]:
            tell_failure(failure)
        typer.echo(f"{local_time(run.started)} {source.label}: {describe_source_run(run, is_feed=bool(source.feed))}")
        for folder in run.tally.kept:
            typer.echo(describe_kept(folder))
        well = well and not run.failed
    return well
