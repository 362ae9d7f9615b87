import os
import signal
import subprocess
import sys
import threading
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import islice
from pathlib import Path

import pytest
from filelock import FileLock

from kg.errors import KgError
from kg.schedule import running, service
from kg.schedule.history import load_history, run_lock, save_history
from kg.workspace import Workspace


def move_last_run(home, **ago):
    with Workspace.open(home.path) as workspace:
        source = workspace.settings.sources[0]
        history = load_history(workspace.db, source)
        history.last_run.started = datetime.now(UTC) - timedelta(**ago)
        save_history(workspace.db, source, history)


def test_failing_sources_do_not_stop_the_others_and_status_names_them(home, site):
    home.write("a.txt", "We ran SWAT.")
    home.configure({"folder": "absent"}, {"feed": site.url("/gone"), "name": "news"}, {"folder": home.inbox})
    assert (home.run(), home.methods()) == (1, {"SWAT"})
    code, sources = home.status()
    assert (code, [source["state"] for source in sources]) == (1, ["failed", "failed", "ok"])
    assert sources[1]["last_run"]["failures"] == [{"source": "news", "cause": "the server answered 404 Not Found"}]
    last, following = map(datetime.fromisoformat, (sources[2]["last_run"]["started"], sources[2]["next_run"]))
    assert (following - last, sources[2]["last_run"]["tally"]["extracted"]) == (timedelta(minutes=15), 1)
    assert home.kg("status") == 1
    assert all(text in home.out for text in ("news (every 15m): failed", "404 Not Found", "Next run", "1 extracted"))


def test_a_fault_of_our_own_stops_only_its_source(home, monkeypatch):
    home.configure({"folder": "a"}, {"folder": "b"})
    monkeypatch.setattr(running, "run_folder", lambda _, source, *__: 1 / (source.folder.name == "b"))
    assert (home.run(), [source["state"] for source in home.status()[1]]) == (1, ["failed", "ok"])


def test_a_store_that_was_down_gets_the_work_next_run(home):
    home.configure({"folder": home.inbox})
    home.write("a.txt", "We ran SWAT.")
    home.store.down = True
    assert (home.run(), "store is down" in home.status()[1][0]["last_run"]["error"]) == (1, True)
    home.store.down = False
    assert (home.run(), home.status()[0], home.methods()) == (0, 0, {"SWAT"})


def test_a_source_is_new_then_due_then_overdue(home):
    def state():
        code, (source,) = home.status()
        return code, source["state"]

    home.configure({"folder": home.inbox})
    assert state() == (0, "new")
    os.utime(home.path / "kg.toml", (0, 0))
    assert state() == (1, "overdue")
    assert (home.kg("schedule", "--due"), bool(home.out)) == (0, True)
    assert (home.kg("schedule", "--due"), home.out) == (0, "")
    move_last_run(home, minutes=14, seconds=45)
    assert (home.kg("schedule", "--due"), bool(home.out)) == (0, True)
    move_last_run(home, minutes=20)
    assert state() == (0, "ok")
    move_last_run(home, minutes=30)
    assert state() == (1, "overdue")
    with run_lock(home.path):
        assert state() == (0, "ok")


def test_a_second_call_waits_its_turn_and_a_third_leaves_the_work_to_it(home, monkeypatch):
    home.configure({"folder": home.inbox})
    home.write("a.txt", "We ran SWAT.")
    with FileLock(home.path / "schedule-queue.lock"):
        assert (home.run(), home.methods()) == (0, set())

    waiting, holding, seen = threading.Event(), threading.Event(), []

    def first():
        with run_lock(home.path):
            holding.set()
            waiting.wait(30)
            seen.append(home.methods())

    monkeypatch.setattr(running.log, "warning", lambda _: waiting.set())
    threading.Thread(target=first).start()
    holding.wait()
    assert (home.run(), seen, home.methods()) == (0, [set()], {"SWAT"})


def test_the_scheduler_repeats_follows_the_file_and_runs_alone(home, monkeypatch):
    monkeypatch.setattr(service, "RELOAD_SECONDS", 0.05)
    quick, slow = {"folder": home.inbox, "name": "quick", "every": "1s"}, {"folder": home.inbox, "name": "slow"}
    home.configure(quick, slow)
    with closing(service.serve(home.path, jobs=1)) as runs:
        assert {source.label for source, _ in islice(runs, 2)} == {"quick", "slow"}
        home.write("a.txt", "We ran SWAT.")
        assert (next(runs)[0].label, home.methods()) == ("quick", {"SWAT"})
        with pytest.raises(KgError, match="already running"):
            next(service.serve(home.path))
        (home.path / "kg.toml").write_text("[[sources")
        assert "kg.toml" in next(runs)[1].error
        home.configure(slow, {**slow, "name": "added"})
        assert next(runs)[0].label == "added"


@pytest.mark.parametrize(
    ("ending", "options", "code"), [("SIGTERM", [], 0), ("SIGINT", ["--once"], 130), ("SIGKILL", [], -9)]
)
def test_a_run_can_be_ended_in_mid_request_and_is_then_due(home, site, ending, options, code):
    asked, released = threading.Event(), threading.Event()

    def hang(_):
        asked.set()
        released.wait(60)

    site.pages["/feed"] = [hang, '<rss version="2.0"><channel/></rss>']
    home.configure({"feed": site.url("/feed")})
    command = [sys.executable, "-c", "from kg.cli import main; main()", "schedule", *options, "--workspace", home.path]
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], stderr=subprocess.PIPE, text=True) as process:
        try:
            assert asked.wait(60)
            assert home.status()[1][0]["state"] == "running"
            process.send_signal(getattr(signal, ending))
            errors = process.communicate(timeout=30)[1]
        finally:
            process.kill()
            released.set()
    assert (process.returncode, "Traceback" in errors) == (code, False)
    assert home.status()[1][0]["last_run"]["error"] == "interrupted"
    assert (home.kg("schedule", "--due"), home.status()[0]) == (0, 0)
