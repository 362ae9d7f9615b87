import sys
from pathlib import Path
from typing import Annotated

import typer

from kg.cli.options import DEFAULT_WORKSPACE, ClusterOption, GrobidOption, JobsOption, KindOption, PathsArgument
from kg.errors import UsageError


def extract(
    paths: PathsArgument,
    kind: KindOption = None,
    grobid: GrobidOption = None,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    workspace: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Use this workspace's models and lexicon. It is not changed.")
    ] = None,
) -> None:
    """Print what is extracted from files, as JSON Lines.

    One object for every record, in order. No workspace or graph is touched.
    """
    import msgspec

    from kg.cli.reporting import tell_failure
    from kg.documents import Failure
    from kg.ingest.models import Extractors, Models
    from kg.ingest.records import extract_records
    from kg.ingest.sources import file_sources
    from kg.ingest.workers import open_workers
    from kg.readers import ReadOptions
    from kg.settings import load_settings

    workspace = workspace.expanduser() if workspace else None
    if workspace and not workspace.is_dir():
        raise UsageError(f"there is no workspace at {workspace}")
    models = Models.of(workspace.resolve()) if workspace else Models()
    options = ReadOptions(kind, grobid or (load_settings(workspace).grobid if workspace else None))
    failed = False
    with open_workers(Extractors.using(models), jobs=jobs, cluster=cluster) as workers:
        for record in extract_records(file_sources(paths, workspace=workspace or DEFAULT_WORKSPACE), options, workers):
            if isinstance(record, Failure):
                failed = True
                tell_failure(record)
            else:
                sys.stdout.buffer.write(msgspec.json.encode(record) + b"\n")
                sys.stdout.buffer.flush()
    raise typer.Exit(1 if failed else 0)
