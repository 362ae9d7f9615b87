"""A crew of Dask workers. They share no disk with us: tasks carry their input, and a parcel the user's models."""

import logging
from collections.abc import Sequence
from concurrent.futures import CancelledError
from pathlib import Path
from tempfile import mkdtemp
from threading import Lock
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from kg.errors import KgError, UsageError
from kg.ingest.models import Extractors, Models
from kg.ingest.tasks import Task
from kg.ingest.workers import WorkerDiedError

try:
    from distributed import Client, Future, KilledWorker, get_worker
except ImportError as error:
    raise UsageError("--cluster needs Dask; in a clone of hazardgraph, run pip install '.[cluster]'") from error

_CONNECT_SECONDS = 10

log = logging.getLogger(__name__)


class _Parcel(Struct, frozen=True):
    versions: tuple[str, str]
    files: dict[str, bytes | dict[str, bytes]]
    """By field of `Models`: a file's bytes, or those of each file in a folder."""


class Cluster:
    def __init__(self, address: str, extractors: Extractors) -> None:
        self._address = address
        try:
            self._client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise KgError(f"cannot reach a Dask scheduler at {address}: {error}") from error
        if not self._client.nthreads():
            log.warning("Waiting for a worker to join %s", address)
            self._client.wait_for_workers(1)
        self.size: int = sum(self._client.nthreads().values())
        # As a task, unlike scattered data, it can be made again when the workers that held it are gone.
        self._parcel = self._client.submit(_deliver, _pack(extractors), pure=False)

    def submit(self, task: Task[Any], *, alone: bool = False) -> Future[Sequence[Any]]:
        """Dask has tried a task on several workers before it gives up, so none needs to run alone."""
        if self._client.status != "running":
            raise self._lost()
        future: Future[Sequence[Any]] = self._client.submit(_perform, task, self._parcel, pure=False)
        return future

    def collect(self, future: Future[Sequence[Any]]) -> Sequence[Any]:
        try:
            results: Sequence[Any] = future.result()
        except KilledWorker as error:
            raise WorkerDiedError from error
        except (CancelledError, OSError) as error:
            raise self._lost() from error
        return results

    def _lost(self) -> KgError:
        return KgError(f"lost the Dask scheduler at {self._address}; run the command again to go on from here")

    def close(self) -> None:
        self._client.close()


def _pack(extractors: Extractors) -> _Parcel:
    def contents(path: Path) -> bytes | dict[str, bytes]:
        if path.is_file():
            return path.read_bytes()
        return {file.name: file.read_bytes() for file in path.iterdir() if file.is_file()}

    files = {name: contents(path) for name, path in asdict(extractors.models).items() if path}
    return _Parcel((extractors.paper_version, extractors.report_version), files)


def _deliver(parcel: _Parcel) -> _Parcel:
    return parcel


_unpacking = Lock()
_unpacked: dict[tuple[str, str], Extractors] = {}


def _perform(task: Task[Any], parcel: _Parcel) -> Sequence[Any]:
    with _unpacking:
        if parcel.versions not in _unpacked:
            _unpacked[parcel.versions] = _unpack(parcel, Path(mkdtemp(dir=get_worker().local_directory)))
    return task.perform(_unpacked[parcel.versions])


def _unpack(parcel: _Parcel, folder: Path) -> Extractors:
    for name, content in parcel.files.items():
        if isinstance(content, bytes):
            (folder / name).write_bytes(content)
        else:
            (folder / name).mkdir()
            for file, data in content.items():
                (folder / name / file).write_bytes(data)
    extractors = Extractors.using(Models(**{name: folder / name for name in parcel.files}))
    if (extractors.paper_version, extractors.report_version) != parcel.versions:
        raise UsageError("a Dask worker has other models than this machine: install one release of hazardgraph on all")
    return extractors
