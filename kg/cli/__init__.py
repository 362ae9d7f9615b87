"""The `kg` command. Exit 0 when everything was read, 1 when something failed, 2 for a wrong call."""

import io
import logging
import pkgutil
import sys

import typer

from kg.cli.terminal import visible
from kg.errors import KgError, UsageError

COMMANDS = {
    "demo": "kg.cli.demo",
    "ingest": "kg.cli.ingest",
    "extract": "kg.cli.extract",
    "query": "kg.cli.query",
    "ui": "kg.cli.ui",
    "schedule": "kg.cli.schedule",
    "status": "kg.cli.status",
    "remove": "kg.cli.remove",
    "rebuild": "kg.cli.rebuild",
    "export": "kg.cli.export",
    "stop": "kg.cli.stop",
    "train": "kg.cli.train",
    "evaluate": "kg.cli.train",
}
"""Each command is the function of its name in that module. Heavy imports belong inside the function."""

_INTERRUPTED = 130


def build_app(wanted: str | None = None) -> typer.Typer:
    """With all the commands, or only the one wanted, which spares it the others' imports."""
    app = typer.Typer(no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
    app.callback()(_kg)
    for name in [wanted] if wanted in COMMANDS else COMMANDS:
        app.command(name)(pkgutil.resolve_name(f"{COMMANDS[name]}:{name}"))
    return app


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"hazardgraph {version('hazardgraph')}")
        raise typer.Exit


def _kg(
    version: bool = typer.Option(False, "--version", callback=_show_version, help="Show the version and exit."),
) -> None:
    """Keep one graph of disaster research papers, their methods, and the events in Chinese emergency news."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    logging.getLogger("kg").addHandler(logging.StreamHandler())
    logging.getLogger("kg").propagate = False
    try:
        build_app(next(iter(sys.argv[1:]), None))(prog_name="kg")
    except (KgError, OSError) as error:
        typer.echo(visible(f"kg: {error}"), err=True)
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
