import signal

import pytest

from kg.ingest import stream, workers
from kg.ingest.models import Extractors, Models
from kg.ingest.sources import Source
from kg.readers import ReadOptions
from kg.workspace.runs import list_failures
from tests.servers import free_port
from tests.workspace.fakes import flood, paper

RECORDS = [*(paper(f"We ran SWAT{n % 7} and kriging {n}.") for n in range(30)), *(flood(dead=n) for n in range(10))]


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    monkeypatch.setattr(stream, "_BATCH_ITEMS", 4)


def test_a_pool_gives_the_same_graph_and_names_a_document_that_kills_its_worker(desk, new_desk, monkeypatch):
    alone = new_desk()
    alone.add("a.jsonl", *RECORDS)
    monkeypatch.setattr(workers, "_WORTH_A_POOL_SECONDS", 0)
    run = desk.add("a.jsonl", *RECORDS[:21], paper("We kill the process.", id="fatal"), *RECORDS[21:], jobs=2)
    (failure,) = list_failures(desk.workspace.db, run.id)
    assert failure.source.endswith("a.jsonl, fatal")
    assert desk.graph() == alone.graph()


def test_input_is_drawn_only_a_little_ahead_of_the_results(desk):
    drawn = 0

    def endless():
        nonlocal drawn
        while True:
            drawn += 1
            yield Source(f"upload:{drawn}", "a.txt", b"We ran SWAT.")

    with workers.open_workers(Extractors.using(Models()), jobs=1) as crew:
        pieces = stream.read_sources(endless(), ReadOptions(), crew)
        assert next(stream.extract_each(pieces, stream.Piece.named_text, crew))[1]
    assert drawn < 1000


def test_a_cluster_gives_the_same_graph_though_a_worker_is_killed(new_desk, start, tmp_path):
    distributed = pytest.importorskip("distributed")
    port, on_loopback = free_port(), ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    address, log = f"tcp://127.0.0.1:{port}", (tmp_path / "dask.log").open("w")
    with log:
        start("--port", port, *on_loopback, module="distributed.cli.dask_scheduler", stderr=log)
        options = ("--no-nanny", "--nthreads", 1, "--preload", "tests.workspace.fakes", "--local-directory", tmp_path)
        slow = {"FAKE_SECONDS": "0.05"}
        crew = [
            start(address, *on_loopback, *options, module="distributed.cli.dask_worker", stderr=log, env=slow)
            for _ in range(2)
        ]
    with distributed.Client(address, timeout=120, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=120)

    local, remote = new_desk(), new_desk()
    for desk in (local, remote):
        (desk.workspace.path / "lexicon.csv").write_text("kriging")
    local.add("a.jsonl", *RECORDS)
    run = remote.add("a.jsonl", *RECORDS, cluster=address, progress=lambda *_: crew[0].kill())
    assert (run.tally.failures, crew[0].wait()) == (0, -signal.SIGKILL)
    assert "kriging" in remote.nodes("Method")
    assert remote.graph() == local.graph()
