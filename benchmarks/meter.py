"""What a piece of work costs: time, and the processor time and memory of Python and of the embedded store."""

import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from kg.graph.embedded import DIRECTORY

_SAMPLE_SECONDS = 2
_OWNER = "kg.graph.owner"


@dataclass
class Cost:
    seconds: float = 0
    python_seconds: float = 0
    store_seconds: float = 0
    python_bytes: int = 0
    """The peak of this process and all that it started but the store, together."""
    store_bytes: int = 0

    def __str__(self) -> str:
        return (
            f"{self.seconds:.1f} s; Python {self.python_seconds:.1f} core-s and {self.python_bytes / 1e6:,.0f} MB; "
            f"store {self.store_seconds:.1f} core-s and {self.store_bytes / 1e6:,.0f} MB"
        )


def kg(*arguments: object) -> bytes:
    """Runs the command as a process of its own, and returns what it printed."""
    done = subprocess.run([sys.executable, "-P", "-m", "kg", *map(str, arguments)], capture_output=True)
    if done.returncode:
        raise RuntimeError(done.stderr.decode(errors="replace"))
    return done.stdout


def seconds_of(work: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def store_process(workspace: Path | None) -> psutil.Process | None:
    """The owner of the workspace's embedded store, if it runs."""
    home = workspace and str(workspace.resolve() / DIRECTORY)
    for process in psutil.process_iter(["cmdline", "cwd"]):
        if _OWNER in (process.info["cmdline"] or ()) and process.info["cwd"] == home:
            return process
    return None


def processor_seconds(process: psutil.Process | None) -> float:
    """With that of the children that it has waited for."""
    return float(sum(process.cpu_times()[:4])) if process else 0


@contextmanager
def metered(workspace: Path | None = None) -> Iterator[Cost]:
    """The cost is filled in at the end."""
    cost, done, own = Cost(), threading.Event(), psutil.Process()

    def sample() -> None:
        while True:
            with suppress(psutil.Error):
                family = [each for each in (own, *own.children(recursive=True)) if _OWNER not in each.cmdline()]
                cost.python_bytes = max(cost.python_bytes, sum(each.memory_info().rss for each in family))
            if done.wait(_SAMPLE_SECONDS):
                return

    before = time.perf_counter(), processor_seconds(own), processor_seconds(store_process(workspace))
    sampler = threading.Thread(target=sample, daemon=True)
    sampler.start()
    try:
        yield cost
    finally:
        cost.seconds = time.perf_counter() - before[0]
        done.set()
        sampler.join()
    store = store_process(workspace)
    cost.python_seconds = processor_seconds(own) - before[1]
    cost.store_seconds = processor_seconds(store) - before[2]
    cost.store_bytes = store.memory_info().rss if store else 0
