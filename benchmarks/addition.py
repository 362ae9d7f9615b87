"""Times adding a few documents to a large workspace against adding them to an empty one, and removes them again.

python -m benchmarks.addition LARGE new.jsonl
"""

from pathlib import Path

import typer

from benchmarks.ingest import scratch_workspace
from benchmarks.meter import kg, seconds_of
from kg.graph import embedded


def time_addition(workspace: Path, paths: list[Path], *, running: bool) -> tuple[float, float]:
    """Seconds to add and to remove, with the embedded store just started or else stopped."""
    embedded.stop(workspace)
    if running:
        kg("query", "RETURN 1", "--workspace", workspace)
    adding, removing = (seconds_of(kg, command, *paths, "--workspace", workspace) for command in ("ingest", "remove"))
    return adding, removing


def main(large: Path, paths: list[Path]) -> None:
    for running in (False, True):
        with scratch_workspace() as workspace:
            empty, _ = time_addition(workspace.path, paths, running=running)
        adding, removing = time_addition(large, paths, running=running)
        print(
            f"Store {'running' if running else 'stopped'}: {empty:.1f} s in an empty workspace, {adding:.1f} s in the "
            f"large one, which is {adding / empty:.2f}x; {removing:.1f} s to remove them",
            flush=True,
        )


if __name__ == "__main__":
    typer.run(main)
