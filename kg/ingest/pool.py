"""A crew of processes on this machine, each with one thread."""

import os
import signal
import threading
import time
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, Future
from functools import cached_property
from typing import Any

from kg.ingest.models import Extractors
from kg.ingest.tasks import Task
from kg.ingest.workers import WorkerDiedError

_ENVIRONMENT = {
    "PYTHONSAFEPATH": "1",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "TOKENIZERS_PARALLELISM": "false",
}
_ORPHAN_CHECK_SECONDS = 1


class Pool:
    """On loky, whose workers do not import `__main__`: under Streamlit that would be the pages."""

    def __init__(self, jobs: int | None, extractors: Extractors) -> None:
        self._jobs = jobs
        self._extractors = extractors
        self._executors: dict[bool, Any] = {}

    @cached_property
    def size(self) -> int:
        from loky import cpu_count

        return self._jobs or int(cpu_count())

    def submit(self, task: Task[Any], *, alone: bool = False) -> Future[Sequence[Any]]:
        from loky import ProcessPoolExecutor

        if alone not in self._executors:
            self._executors[alone] = ProcessPoolExecutor(
                1 if alone else self.size, initializer=_follow, initargs=(os.getpid(),), env=_ENVIRONMENT
            )
        try:
            future: Future[Sequence[Any]] = self._executors[alone].submit(task.perform, self._extractors)
        except BrokenExecutor:
            self._executors.pop(alone).shutdown(kill_workers=True)
            return self.submit(task, alone=alone)
        return future

    def collect(self, future: Future[Sequence[Any]]) -> Sequence[Any]:
        try:
            return future.result()
        except BrokenExecutor as error:
            raise WorkerDiedError from error

    def close(self) -> None:
        for executor in self._executors.values():
            executor.shutdown(kill_workers=True)


def _follow(parent: int) -> None:
    """Leaves Ctrl-C to the parent, and ends with it even if it is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(_ORPHAN_CHECK_SECONDS)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()
