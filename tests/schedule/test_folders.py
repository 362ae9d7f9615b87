import os
import shutil
import sys
import time

import pytest

from kg.ingest import stream
from kg.ingest.sources import Source
from kg.schedule import folders, settling


@pytest.fixture(autouse=True)
def _inbox(home):
    home.configure({"folder": "../inbox", "name": "inbox", "collection": "review"})


def test_the_graph_follows_new_changed_renamed_and_removed_files(home):
    home.write("a.txt", "We ran SWAT.", age=0)
    home.write("b.txt", "We ran SWMM.")
    assert (home.run(), home.methods()) == (0, {"SWAT", "SWMM"})
    assert [paper["collections"] for paper in home.nodes("Paper")] == [["review"]] * 2
    home.write("a.txt", "We ran LSTM.").rename(home.inbox / "c.txt")
    (home.inbox / "b.txt").unlink()
    assert (home.run(), home.methods()) == (0, {"LSTM"})
    assert home.status()[1][0]["last_run"]["tally"]["pruned"] == 2


def test_unchanged_files_are_not_opened_and_start_no_store(home, monkeypatch):
    home.write("a.txt", "We ran SWAT.")
    home.run()
    home.store.down = True
    monkeypatch.delattr(Source, "digest")
    assert home.run() == 0
    assert "1 file (1 unchanged), 0 records read" in home.out


def empty(folder):
    shutil.rmtree(folder)
    folder.mkdir()


@pytest.mark.parametrize("lose", [shutil.rmtree, empty])
@pytest.mark.parametrize("lost", [".", "mounted", "mounted/deep"])
def test_a_missing_or_empty_folder_deletes_nothing(home, lose, lost):
    home.write("a.txt", "We ran SWAT.")
    home.write("mounted/deep/b.txt", "We ran SWMM.")
    home.run()
    lose(home.inbox / lost)
    assert home.run() == (1 if lost == "." and lose is shutil.rmtree else 0)
    assert home.methods() == {"SWAT", "SWMM"}
    bare = home.inbox / lost.removesuffix("/deep")
    assert f"Its documents stay until you run: kg remove {bare}" in home.out
    assert (home.kg("remove", str(bare)), "SWMM" in home.methods()) == (0, False)


def test_an_unreadable_folder_is_named_and_deletes_nothing(home, monkeypatch):
    home.write("a.txt", "We ran SWAT.")
    hidden, scandir = home.write("shut/b.txt", "We ran SWMM."), os.scandir
    home.run()
    hidden.unlink()

    def refuse(folder):
        if folder == hidden.parent:
            raise PermissionError(13, "Permission denied")
        return scandir(folder)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", refuse)
        assert (home.run(), home.methods()) == (1, {"SWAT", "SWMM"})
    assert "shut: Permission denied" in home.errors


def test_a_growing_file_waits_and_its_old_content_stays(home, monkeypatch):
    home.write("a.txt", "We ran SWAT.")
    home.run()
    home.write("a.txt", "We ran SWM", age=0)
    with monkeypatch.context() as patch:
        patch.setattr(settling, "QUIET_SECONDS", 60)
        patch.setattr(time, "sleep", lambda _: home.write("a.txt", "We ran SWMM and LST", age=0))
        assert (home.run(), home.methods()) == (0, {"SWAT"})
    assert "1 unfinished file left for the next run" in home.out
    home.write("a.txt", "We ran SWMM and LSTM.")
    assert (home.run(), home.methods()) == (0, {"SWMM", "LSTM"})


def test_a_file_whose_writer_has_paused_waits(home):
    file = home.write("a.txt", "We ran SWM", age=60)
    with file.open("a") as writer:
        if sys.platform == "linux":
            assert (home.run(), home.methods()) == (0, set())
        writer.write("M.")
    assert (home.run(), home.methods()) == (0, {"SWMM"})


@pytest.mark.parametrize("half", ["", '{"text": "We ran SW'])
def test_a_file_left_cut_off_replaces_nothing_and_is_read_when_whole(home, half):
    home.write("a.jsonl", '{"text": "We ran SWAT."}')
    home.run()
    home.write("a.jsonl", half)
    assert (home.run(), home.methods()) == (1, {"SWAT"})
    home.write("a.jsonl", '{"text": "We ran SWMM."}')
    assert (home.run(), home.methods()) == (0, {"SWMM"})


def test_a_broken_file_is_named_on_every_run_but_read_once_an_hour(home, monkeypatch):
    read, reading = [], stream._reading
    monkeypatch.setattr(stream, "_reading", lambda *arguments: read.append(1) or reading(*arguments))
    monkeypatch.setattr(folders, "QUIET_SECONDS", 0)
    home.write("a.jsonl", "{broken")
    for _ in range(2):
        assert (home.run(), len(read), home.errors.count("a.jsonl")) == (1, 1, 1)
    monkeypatch.setattr(folders, "_RETRY_SECONDS", 0)
    assert (home.run(), len(read)) == (1, 2)
