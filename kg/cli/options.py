"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from kg.documents import Kind

DEFAULT_WORKSPACE = Path("kg-workspace")


def _expand(path: Path) -> Path:
    """No shell expands the `~` of `--workspace=~/kg`, or of a variable in a unit file."""
    return path.expanduser()


WorkspaceOption = Annotated[
    Path, typer.Option("--workspace", envvar="KG_WORKSPACE", metavar="FOLDER", callback=_expand, help="The workspace.")
]
Neo4jOption = Annotated[
    str | None,
    typer.Option("--neo4j", metavar="URI", help="Keep the graph in this Neo4j from now on; `embedded` goes back."),
]
PathsArgument = Annotated[list[Path], typer.Argument(metavar="PATH...", readable=False, help="Files and folders.")]
KindOption = Annotated[
    Kind | None,
    typer.Option("--kind", help="What every document is. By default Chinese is a report and English a paper."),
]
GrobidOption = Annotated[str | None, typer.Option("--grobid", metavar="URL", help="Read PDFs with this GROBID server.")]
JobsOption = Annotated[
    int | None,
    typer.Option("--jobs", envvar="KG_JOBS", min=1, metavar="N", help="Worker processes; by default one per core."),
]
ClusterOption = Annotated[
    str | None, typer.Option("--cluster", metavar="ADDRESS", help="Read and extract on this Dask scheduler's workers.")
]
