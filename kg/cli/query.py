import importlib
import re
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from kg.cli.options import DEFAULT_WORKSPACE, Neo4jOption, WorkspaceOption
from kg.cli.output import OutputFormat, print_table
from kg.errors import UsageError

if TYPE_CHECKING:
    from kg.graph.saved import Parameter

_NAME = re.compile(r"[\w./-]+")
"""No Cypher query is one word."""


def query(
    text: Annotated[str | None, typer.Argument(metavar="[CYPHER|NAME]", help="Cypher, or a saved query.")] = None,
    param: Annotated[list[str] | None, typer.Option("--param", "-p", metavar="K=V", help="A parameter.")] = None,
    format: Annotated[OutputFormat, typer.Option("--format")] = "table",
    timeout: Annotated[float, typer.Option(metavar="SECONDS", help="The query's time limit, up to 600.")] = 30,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    neo4j: Neo4jOption = None,
) -> None:
    """Ask the graph a read-only question. Alone, list the saved queries."""
    from kg.graph.parameters import guessed
    from kg.graph.saved import saved_query

    if text is None:
        _list_saved(format)
        return
    saved = saved_query(text) if _NAME.fullmatch(text) else None
    given = dict(map(_name_and_value, param or ()))

    from kg.workspace import Workspace

    _import_driver_alone()
    with Workspace.open(workspace, neo4j, create=False) as opened, opened.store() as store:
        if saved:
            cypher, values = saved.bind(store, given)
        else:
            cypher, values = text, {name: guessed(text, name, value) for name, value in given.items()}
        table = store.query(cypher, values, timeout=timeout)
    print_table(table, format)
    if not table.rows and format == "table":
        typer.echo("No rows.", err=True)
    elif saved and len(table.rows) == values.get("limit"):
        typer.echo(f"These are the first {len(table.rows)} rows; for more, give --param limit=N.", err=True)


def _name_and_value(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (name and equals):
        raise UsageError(f"--param takes NAME=VALUE, not {text!r}")
    return name, value


def _list_saved(format: OutputFormat) -> None:
    from kg.graph.saved import saved_queries
    from kg.graph.table import Table

    rows = [(saved.name, saved.question, list(map(_usage, saved.parameters))) for saved in saved_queries().values()]
    if format == "table":
        typer.echo("\n\n".join(f"{name}\n  {question}\n  {' '.join(usages)}" for name, question, usages in rows))
        typer.echo("\nAsk one with `kg query NAME -p KEY=VALUE`. Parameters in brackets are optional.", err=True)
    else:
        print_table(Table(("name", "question", "parameters"), list(rows)), format)


def _usage(parameter: "Parameter") -> str:
    if parameter.required:
        return parameter.name
    return f"[{parameter.name}={parameter.default}]" if parameter.default else f"[{parameter.name}]"


def _import_driver_alone() -> None:
    """The driver imports these if it can, for conversions that we never ask for. That takes longer than the query."""
    hidden = [name for name in ("numpy", "pandas", "pyarrow") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        importlib.import_module("neo4j")
    finally:
        for name in hidden:
            del sys.modules[name]
