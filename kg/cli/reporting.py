"""How commands tell of a run: progress and failures on stderr, sums in words."""

import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

import typer
from msgspec.structs import replace

from kg.cli.terminal import one_line
from kg.documents import Failure
from kg.ingest.intake import Progress
from kg.phrases import counted, describe_tally
from kg.schedule.history import SourceRun
from kg.status import Holdings
from kg.workspace.runs import Tally


def describe_failure(failure: Failure) -> str:
    return one_line(f"{failure.source}: {failure.cause}")


def tell_failure(failure: Failure) -> None:
    print(f"failed: {describe_failure(failure)}", file=sys.stderr)


def describe_holdings(now: Holdings, before: Holdings | None = None) -> str:
    def describe(noun: str) -> str:
        number = getattr(now, f"{noun}s")
        change = number - getattr(before or now, f"{noun}s")
        return counted(number, noun) + (f" ({change:+,})" if change else "")

    return ", ".join(map(describe, ("paper", "report", "method", "event")))


def tell_holdings(now: Holdings, before: Holdings | None = None) -> None:
    typer.echo(f"The workspace holds {describe_holdings(now, before)}.")


def describe_source_run(run: SourceRun, *, is_feed: bool) -> str:
    done = describe_tally(replace(run.tally, sources=0) if is_feed else run.tally)
    waiting = counted(run.waiting, "article" if is_feed else "unfinished file")
    return f"{done}, {waiting} left for the next run" if run.waiting else done


def describe_kept(folder: str) -> str:
    return one_line(f"{folder} is missing or empty. Its documents stay until you run: kg remove {shlex.quote(folder)}")


def local_time(moment: datetime) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M}"


@contextmanager
def showing_progress() -> Iterator[Progress]:
    """Names each failure as it happens, and on a terminal keeps a live line below."""
    if not sys.stderr.isatty():
        yield lambda tally, failure: tell_failure(failure) if failure else None
        return

    from rich import progress as bars
    from rich.console import Console

    columns = (bars.SpinnerColumn(), bars.TimeElapsedColumn(), bars.TextColumn("{task.description}"))
    with bars.Progress(*columns, console=Console(stderr=True), transient=True) as live:
        line = live.add_task("starting", total=None)

        def show(tally: Tally, failure: Failure | None) -> None:
            if failure:
                tell_failure(failure)
            live.update(line, description=describe_tally(tally))

        yield show
