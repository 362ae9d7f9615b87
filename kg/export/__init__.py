"""The graph as files for other tools."""

import pkgutil
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from kg.errors import UsageError

if TYPE_CHECKING:
    from kg.graph.store import Store

ExportFormat = Literal["graphml", "jsonl", "neo4j", "csv"]

_WRITERS: dict[ExportFormat, str] = {
    "graphml": "kg.export.graphml:write_graphml",
    "jsonl": "kg.export.json_lines:write_json_lines",
    "neo4j": "kg.export.neo4j_import:write_import_files",
    "csv": "kg.export.spreadsheet:write_sheets",
}
_FOLDER_FORMATS = ("neo4j", "csv")


def check_target(target: Path, format: ExportFormat, *, force: bool) -> None:
    """Refuse a target that would lose something. In a folder, `force` replaces only the files of an export."""
    if not target.exists():
        return
    if target.is_dir() != (format in _FOLDER_FORMATS) or not (target.is_dir() or target.is_file()):
        wanted = "a folder" if format in _FOLDER_FORMATS else "a file"
        raise UsageError(f"The format {format} is written to {wanted}, and {target} is not one")
    if not force and (target.is_file() or any(target.iterdir())):
        raise UsageError(f"{target} already exists; name another path, or replace it with --force")


def export_graph(store: "Store", target: Path, format: ExportFormat, *, force: bool = False) -> tuple[int, int]:
    """Returns how many nodes and edges were written. Nothing appears at `target` until the export is whole."""
    from kg.export.snapshot import Snapshot

    check_target(target, format, force=force)
    target = target.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".kg-export-") as scratch:
        snapshot, draft = Snapshot(store, Path(scratch)), Path(scratch) / "draft"
        if format in _FOLDER_FORMATS:
            draft.mkdir()
        pkgutil.resolve_name(_WRITERS[format])(snapshot, draft)
        check_target(target, format, force=force)
        if target.is_dir():
            for file in draft.iterdir():
                file.replace(target / file.name)
        else:
            draft.replace(target)
    return snapshot.node_count, snapshot.edge_count
