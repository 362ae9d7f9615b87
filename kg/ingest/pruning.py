"""Letting go of the files that have left a folder, for `kg ingest --prune` and for the schedule."""

from functools import cache
from pathlib import Path

from kg.documents import printable
from kg.ingest.sources import Source, file_sources
from kg.workspace import Workspace
from kg.workspace.runs import Tally
from kg.workspace.sources import file_path, forget_source, has_vanished, locate, sources_under


def prune_folder(workspace: Workspace, folder: Path, tally: Tally) -> None:
    """A folder or sub-folder with no readable file left is more likely unmounted than meant, so its files stay."""

    @cache
    def is_bare(path: Path) -> bool:
        return not any(isinstance(found, Source) for found in file_sources([path], workspace=workspace.path))

    db, root, removed, kept = workspace.db, locate(folder), [], set()
    for key in filter(has_vanished, sources_under(db, f"{root.as_uri()}/")):
        if bare := [parent for parent in file_path(key).parents if parent.is_relative_to(root) and is_bare(parent)]:
            kept.add(printable(str(bare[-1])))
        else:
            removed.append(key)
    with db.transaction():
        for key in removed:
            forget_source(db, key)
    tally.pruned += len(removed)
    tally.kept += sorted(kept)
