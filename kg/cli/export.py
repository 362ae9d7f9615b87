from pathlib import Path
from typing import Annotated

import typer

from kg.cli.options import DEFAULT_WORKSPACE, Neo4jOption, WorkspaceOption
from kg.errors import UsageError
from kg.export import ExportFormat, check_target, export_graph

_FORMATS_BY_SUFFIX: dict[str, ExportFormat] = {".graphml": "graphml", ".jsonl": "jsonl"}
_FORMAT_HELP = (
    "graphml (for Gephi) and jsonl are one file, and the default for a PATH that ends so. "
    "neo4j (CSV for neo4j-admin) and csv (for spreadsheets) are folders."
)


def export(
    path: Annotated[Path, typer.Argument(metavar="PATH", help="The file or folder to write.")],
    format: Annotated[ExportFormat | None, typer.Option("--format", help=_FORMAT_HELP)] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace an earlier export.")] = False,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    neo4j: Neo4jOption = None,
) -> None:
    """Write the whole graph as GraphML, JSON Lines or CSV."""
    from kg.workspace import Workspace

    if not (format := format or _FORMATS_BY_SUFFIX.get(path.suffix.lower())):
        raise UsageError("End the path in .graphml or .jsonl, or give --format graphml, jsonl, neo4j or csv")
    check_target(path, format, force=force)
    # As the writer, so that no ingest adds edges to nodes that were not there a moment ago.
    with Workspace.open(workspace, neo4j, create=False) as opened, opened.writing(), opened.store() as store:
        nodes, edges = export_graph(store, path, format, force=force)
    typer.echo(f"Wrote {nodes:,} nodes and {edges:,} relationships to {path}", err=True)
