import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

from kg.cli.terminal import visible
from kg.cli.ui import NoBrowserOption, PortOption, ui

_DEMO_WORKSPACE = Path("kg-demo")
_ROWS_SHOWN = 3
_PRECISIONS = {"at_least": "at least ", "about": "about "}

# A saved query, its parameters, and how a row is worded.
_QUESTIONS: tuple[tuple[str, dict[str, str], str], ...] = (
    ("methods-used", {"hazard": "flood"}, "{method}, in {papers} of the flood papers"),
    ("deadliest-events", {}, "{event} ({name_zh}): {precision}{dead:,} dead as of {as_of}"),
    ("methods-for-event", {"event": "Wenchuan 2008"}, "{method}: {scope}"),
)


def demo(
    no_ui: Annotated[bool, typer.Option("--no-ui", help="Only print the answers.")] = False,
    port: PortOption = None,
    no_browser: NoBrowserOption = False,
    # Unlike other commands it ignores KG_WORKSPACE, so that samples never land among real documents by accident.
    workspace: Annotated[Path, typer.Option(metavar="FOLDER", help="Where the samples go.")] = _DEMO_WORKSPACE,
) -> None:
    """Ingest the bundled samples, print a few answers, and open the pages."""
    from kg import samples
    from kg.cli.reporting import showing_progress, tell_holdings
    from kg.graph.saved import saved_query
    from kg.ingest.operations import ingest
    from kg.ingest.sources import Source
    from kg.status import count_holdings
    from kg.workspace import Workspace

    # Not keyed by path, so that the samples of another installation replace these.
    sources = [Source(f"sample:{file.name}", file.name, file.read_bytes()) for file in samples.FILES]
    typer.echo(f"Reading the samples into {workspace}. They were written for this demo: do not cite them.", err=True)
    with Workspace.open(workspace) as opened:
        with showing_progress() as progress:
            run = ingest(opened, sources, subject="the samples", collections=[samples.COLLECTION], progress=progress)
        if run.tally.failures:
            raise typer.Exit(1)
        tell_holdings(count_holdings(opened.db))
        option = f"--workspace {shlex.quote(str(workspace))}"
        with opened.store() as store:
            for name, given, wording in _QUESTIONS:
                query = saved_query(name)
                parameters = [f"-p {key}={shlex.quote(value)}" for key, value in given.items()]
                typer.secho(f"\n{query.question}", bold=True)
                typer.secho(" ".join(["$ kg query", name, *parameters, option]), dim=True)
                for row in store.query(*query.bind(store, given), max_rows=_ROWS_SHOWN).records():
                    precision = _PRECISIONS.get(row.get("dead_precision", ""), "")
                    typer.echo(visible(f"  {wording.format(**row, precision=precision)}\n    “{row['evidence']}”"))
    typer.echo()
    if no_ui or not (sys.stdin.isatty() and sys.stdout.isatty()):
        typer.echo(f"To open the pages, run: kg ui {option}")
    else:
        ui(port=port, no_browser=no_browser, workspace=workspace)
