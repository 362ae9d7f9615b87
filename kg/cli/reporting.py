"""How commands tell of a run: progress and failures on stderr, sums in words."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import typer

from kg.documents import Failure
from kg.ingest.intake import Progress
from kg.status import Holdings
from kg.workspace.runs import Tally

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]+")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def one_line(text: str) -> str:
    """On which a file's name cannot give orders to the terminal."""
    return _CONTROL.sub(" ", text)


def describe_failure(failure: Failure) -> str:
    return one_line(f"{failure.source}: {failure.cause}")


def tell_failure(failure: Failure) -> None:
    print(f"failed: {describe_failure(failure)}", file=sys.stderr)


def describe_tally(tally: Tally) -> str:
    parts = [
        tally.sources
        and counted(tally.sources, "file") + (f" ({tally.unchanged:,} unchanged)" * bool(tally.unchanged)),
        f"{counted(tally.records, 'record')} read",
        f"{tally.extracted:,} extracted",
        tally.pruned and f"{counted(tally.pruned, 'vanished file')} removed",
        tally.failures and f"{tally.failures:,} failed",
    ]
    return ", ".join(part for part in parts if isinstance(part, str))


def describe_holdings(now: Holdings, before: Holdings | None = None) -> str:
    def describe(noun: str) -> str:
        number = getattr(now, f"{noun}s")
        change = number - getattr(before or now, f"{noun}s")
        return counted(number, noun) + (f" ({change:+,})" if change else "")

    return ", ".join(map(describe, ("paper", "report", "method", "event")))


def tell_holdings(now: Holdings, before: Holdings | None = None) -> None:
    typer.echo(f"The workspace holds {describe_holdings(now, before)}.")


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
