"""Runs tasks in order, with a bounded amount in flight: here while there are few, else on a crew of processes."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, Generic, Protocol, TypeVar

from kg.documents import Failure
from kg.ingest.models import Extractors
from kg.ingest.tasks import Task

Context = TypeVar("Context")
Result = TypeVar("Result")

_WORTH_A_POOL_SECONDS = 3.0
_SECONDS_IN_FLIGHT = 2.0
"""For each worker."""
_TASKS_IN_FLIGHT = 128


class WorkerDiedError(Exception):
    """The process that had a task ended without an answer, perhaps through the fault of another task."""


class Crew(Protocol):
    """Processes that call `task.perform`."""

    @property
    def size(self) -> int: ...

    def submit(self, task: Task[Any], *, alone: bool = False) -> Any:
        """Returns a future. A task that runs `alone` cannot be blamed for another's crash."""

    def collect(self, future: Any) -> Sequence[Any]:
        """Waits for the result, or raises `WorkerDiedError`."""

    def close(self) -> None: ...


@dataclass
class _Job(Generic[Context, Result]):
    context: Context
    task: Task[Result] | None
    seconds: float
    future: Any = None


class Workers:
    def __init__(self, extractors: Extractors, crew: Crew, *, engaged: bool) -> None:
        self.extractors = extractors
        self._crew = crew
        self._engaged = engaged

    def map(
        self, jobs: Iterable[tuple[Context, Task[Result] | None]]
    ) -> Iterator[tuple[Context, Sequence[Result | Failure]]]:
        """Each context with its task's results, in the order given. No task gives no results."""
        queue: deque[_Job[Context, Result]] = deque()
        seconds = 0.0
        for context, task in jobs:
            queue.append(_Job(context, task, task.seconds if task else 0))
            seconds += queue[-1].seconds
            if not self._engaged and seconds >= _WORTH_A_POOL_SECONDS:
                self._engaged = self._crew.size > 1
            if self._engaged:
                self._hand_out(queue)
            while queue and self._is_due(queue, seconds):
                seconds -= queue[0].seconds
                yield self._finish(queue.popleft())
        while queue:
            yield self._finish(queue.popleft())

    def _hand_out(self, queue: deque[_Job[Context, Result]]) -> None:
        waiting = list(takewhile(lambda job: job.future is None, reversed(queue)))
        for job in reversed(waiting):
            if job.task:
                job.future = self._crew.submit(job.task)

    def _is_due(self, queue: deque[_Job[Context, Result]], seconds: float) -> bool:
        if queue[0].task is None or (queue[0].future and queue[0].future.done()):
            return True
        size = self._crew.size if self._engaged else 1
        full = len(queue) > _TASKS_IN_FLIGHT * size or seconds > max(_SECONDS_IN_FLIGHT * size, _WORTH_A_POOL_SECONDS)
        return full and len(queue) > size  # Even tasks longer than the allowance keep every worker busy.

    def _finish(self, job: _Job[Context, Result]) -> tuple[Context, Sequence[Result | Failure]]:
        if job.task is None:
            return job.context, ()
        if not self._engaged:
            return job.context, job.task.perform(self.extractors)
        try:
            return job.context, self._crew.collect(job.future or self._crew.submit(job.task))
        except WorkerDiedError:
            return job.context, [result for part in job.task.parts() for result in self._retry(part)]

    def _retry(self, task: Task[Result]) -> Sequence[Result | Failure]:
        try:
            return self._crew.collect(self._crew.submit(task, alone=True))
        except WorkerDiedError:
            return [Failure(task.name, "crashed the process that worked on it, or left it without memory")]


@contextmanager
def open_workers(extractors: Extractors, *, jobs: int | None = None, cluster: str | None = None) -> Iterator[Workers]:
    """`jobs` is the number of local processes, by default one for each core. They start only when they are needed."""
    crew: Crew
    if cluster:
        from kg.ingest.cluster import Cluster

        crew = Cluster(cluster, extractors)
    else:
        from kg.ingest.pool import Pool

        crew = Pool(jobs, extractors)
    with closing(crew):
        yield Workers(extractors, crew, engaged=bool(cluster))
