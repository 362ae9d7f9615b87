"""After each fault, the next run ends with the graph of an undisturbed one, and no correction is lost."""

import random
import signal
import time
from contextlib import suppress

import psutil
import pytest

from kg.errors import KgError, StoreError
from kg.graph import embedded
from kg.ingest import intake
from kg.resolve import corrections as fix
from kg.resolve.review import add_correction
from kg.status import read_status
from kg.workspace.runs import list_runs
from tests.workspace.fakes import flood, paper

FIRST = paper("We ran SWAT and SWAT0.")
RECORDS = [
    record
    for n in range(60)
    for record in (paper(f"We ran SWAT{n % 7} on day {n}."), flood(day=f"{1990 + n // 2}-07-20", dead=n))
]
SLOW = {"FAKE_SECONDS": "0.02"}


def prepare(desk):
    desk.add("first.jsonl", FIRST)
    add_correction(desk.workspace, fix.MergeMethods("swat0", "swat"))
    desk.write("all.jsonl", *RECORDS)
    return desk


@pytest.fixture
def undisturbed(new_desk):
    desk = prepare(new_desk())
    desk.ingest(desk.files)
    return desk.graph()


@pytest.fixture
def real(new_desk, embedded_workspace, tmp_path):
    """A new workspace on the embedded store that is already running."""
    (path := tmp_path / "real").mkdir()
    (embedded_workspace / embedded.DIRECTORY).mkdir(exist_ok=True)
    (path / embedded.DIRECTORY).symlink_to(embedded_workspace / embedded.DIRECTORY)
    return prepare(new_desk(path))


@pytest.fixture
def _small_commits(monkeypatch):
    monkeypatch.setattr(intake, "_COMMIT_WRITES", 40)


def start_ingest(start, desk):
    """Returns once the run has begun."""
    runs = len(list_runs(desk.workspace.db))
    process = start("ingest", desk.files, "--workspace", desk.workspace.path, env=SLOW)
    while len(list_runs(desk.workspace.db)) == runs:
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.02)
    return process


def test_the_ingest_is_killed_at_random_moments(real, start, undisturbed):
    moments = random.Random(1)
    for _ in range(3):
        process = start_ingest(start, real)
        time.sleep(moments.uniform(0, 4))
        process.kill()
        process.wait()
    real.ingest(real.files)
    assert real.graph() == undisturbed


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.usefixtures("_small_commits")
def test_the_run_breaks_off_at_any_statement(desk, undisturbed, seed):
    connection = prepare(desk).workspace.db._connection
    steps = iter(range(random.Random(seed).randrange(1, 400), -(10**6), -1))
    connection.set_progress_handler(lambda: next(steps) == 0, 100)
    with pytest.raises(KgError, match="interrupted"):
        desk.ingest(desk.files)
    connection.set_progress_handler(None, 0)
    desk.ingest(desk.files)
    assert desk.graph() == undisturbed


def test_ctrl_c(real, start, undisturbed):
    process = start_ingest(start, real)
    time.sleep(1)
    process.send_signal(signal.SIGINT)
    assert (process.communicate()[1], process.returncode) == ("", 130)
    assert read_status(real.workspace).last_run.error == "interrupted"
    real.ingest(real.files)
    assert real.graph() == undisturbed


def test_a_second_ingest_waits_and_queries_go_on(real, new_desk, start, undisturbed):
    backwards = new_desk().write("backwards.jsonl", *reversed(RECORDS))
    with real.workspace.writing():
        both = [start("ingest", path, "--workspace", real.workspace.path, env=SLOW) for path in (real.files, backwards)]
        assert all(process.stderr.readline().startswith("Waiting for another command") for process in both)
    counts = []
    while any(process.poll() is None for process in both):
        with real.workspace.store() as store:
            counts.append(store.query("MATCH (p:Paper) RETURN count(p)").rows[0][0])
        time.sleep(0.3)
    assert [process.returncode for process in both] == [0, 0]
    assert counts[0] < 61
    assert counts == sorted(counts)
    assert real.graph() == undisturbed


def strike_midway(desk, blow):
    """Ingests, and strikes once when half of the records are in."""
    blows = [blow]

    def progress(tally, _):
        if tally.records >= len(RECORDS) // 2 and blows:
            blows.pop()()

    desk.ingest(desk.files, progress=progress)


@pytest.mark.usefixtures("_small_commits")
def test_the_embedded_store_is_killed(real, undisturbed):
    home = str((real.workspace.path / embedded.DIRECTORY).resolve())
    children = psutil.Process().children()
    (owner,) = [child for child in children if "kg.graph.owner" in child.cmdline() and child.cwd() == home]
    with suppress(StoreError):
        strike_midway(real, owner.kill)
    assert real.graph() == undisturbed
    assert not owner.is_running()


@pytest.mark.usefixtures("_small_commits")
def test_neo4j_is_restarted(new_desk, tmp_path, neo4j_uri, neo4j_server, undisturbed):
    desk = prepare(new_desk(tmp_path / "real", neo4j_uri))
    try:
        with pytest.raises(StoreError, match="The workspace has kept the work"):
            strike_midway(desk, neo4j_server.stop)
    finally:
        neo4j_server.start()
    assert desk.graph() == undisturbed


@pytest.mark.usefixtures("_small_commits")
def test_the_disk_is_full(desk, undisturbed):
    db = prepare(desk).workspace.db
    db.run(f"PRAGMA max_page_count = {db.value('PRAGMA page_count') + 30}")
    with pytest.raises(KgError, match="disk is full"):
        desk.ingest(desk.files)
    db.run("PRAGMA max_page_count = 1000000")
    desk.ingest(desk.files)
    assert desk.graph() == undisturbed
