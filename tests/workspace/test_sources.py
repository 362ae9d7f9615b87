import os

import pytest

from kg.documents import Failure
from kg.errors import StoreError
from kg.ingest import operations
from kg.ingest.sources import Source, upload
from kg.status import read_status
from kg.workspace.runs import list_failures, list_runs
from tests.workspace.fakes import paper

A, B = paper("We ran SWAT and HEC-RAS.", id="a"), paper("We ran SWAT.", id="b")


def refs(desk):
    return sorted(properties["ref"] for properties in desk.nodes("Paper").values())


def test_an_unchanged_file_is_not_even_opened(desk, monkeypatch):
    path = desk.write("a.jsonl", A)
    os.utime(path, (0, 0))
    desk.ingest(path)
    monkeypatch.delattr(Source, "digest")
    desk.store.down = True
    assert desk.ingest(path).tally.unchanged == 1


def test_a_touched_file_is_not_read(desk):
    desk.add("a.jsonl", A)
    tally = desk.add("a.jsonl", A).tally
    assert (tally.unchanged, tally.records) == (1, 0)


def test_a_change_that_keeps_size_and_time_is_seen(desk):
    for text in ("We ran SWAT.", "We ran SWMM."):
        path = desk.write("a.jsonl", paper(text))
        os.utime(path, (0, 0))
        desk.ingest(path)
    assert list(desk.nodes("Method")) == ["swmm"]


def test_only_new_records_of_a_changed_file_are_extracted(desk):
    desk.add("a.jsonl", A)
    tally = desk.add("a.jsonl", B, A).tally
    assert (tally.records, tally.extracted) == (2, 1)


def test_a_record_that_moves_between_files_is_not_extracted_again(desk):
    desk.ingest(desk.write("1.jsonl", A), desk.write("2.jsonl", B))
    assert desk.ingest(desk.write("1.jsonl", B), desk.write("2.jsonl", A)).tally.extracted == 0
    assert refs(desk) == ["a", "b"]


def test_a_renamed_file_takes_over_from_its_old_name(desk):
    desk.add("old.jsonl", A, collections=["review"])
    before = desk.graph()
    new = (desk.files / "old.jsonl").rename(desk.files / "new.jsonl")
    desk.ingest(new)
    assert desk.graph() == before
    desk.remove(new)
    assert desk.graph() == ([], [])


def test_files_or_uploads_of_one_name_are_different_papers(desk):
    desk.ingest(desk.write("x/paper.txt", "We ran SWAT."), desk.write("y/paper.txt", "We ran SWMM."))
    for data in (b"We ran MIKE.", b"We ran LSTM."):
        operations.ingest(desk.workspace, [upload("paper.txt", data)], subject="upload")
    assert len(desk.nodes("Paper")) == 4


@pytest.mark.parametrize("damaged", [[], ["{half a rec"], [B, "{half a rec"], [paper("We raise an error.")]])
def test_a_file_that_fails_keeps_what_it_held(desk, damaged):
    desk.add("a.jsonl", A, B)
    for _ in range(2):
        run = desk.add("a.jsonl", *damaged)
        (failure,) = list_failures(desk.workspace.db, run.id)
        assert "a.jsonl" in failure.source
        assert refs(desk) == ["a", "b"]
    desk.add("a.jsonl", B)
    assert refs(desk) == ["b"]


def test_a_file_put_back_after_a_failed_reading_is_read_again(desk):
    desk.add("a.jsonl", A)
    desk.add("a.jsonl", B, "{half a rec")
    desk.add("a.jsonl", A)
    assert refs(desk) == ["a"]


def test_a_document_that_crashes_extraction_is_named_and_the_rest_ingested(desk):
    told = []
    desk.add("a.jsonl", A, paper("We raise an error.", id="bad"), B, progress=lambda _, failure: told.append(failure))
    assert list(filter(None, told)) == [
        Failure(f"{desk.files / 'a.jsonl'}, bad", "extraction failed (ValueError: as asked)")
    ]
    assert refs(desk) == ["a", "b"]


def test_collections_add_up_and_leave_with_their_source(desk):
    desk.add("a.jsonl", A, collections=["one"])
    desk.add("a.jsonl", A, collections=["two"])
    desk.add("copy.jsonl", A, B, collections=["three"])
    assert desk.only("Paper", ref="a")["collections"] == ["one", "three", "two"]
    desk.remove(desk.files / "a.jsonl")
    assert desk.only("Paper", ref="a")["collections"] == ["three"]


def test_removal_by_id_doi_or_ref_and_return_by_ingest(desk):
    path = desk.write("a.jsonl", A, B, paper("We did.", id="c", doi="10.1000/c"), paper("We too.", id="d"))
    desk.ingest(path)
    assert desk.remove(desk.only("Paper", ref="a")["id"], "b", "10.1000/C") == []
    assert refs(desk) == ["d"]
    desk.ingest(path)
    assert refs(desk) == ["a", "b", "c", "d"]


def test_removal_never_guesses(desk, monkeypatch):
    desk.add("papers2/a.jsonl", A, paper("We did.", id="a"))
    monkeypatch.chdir(desk.files)
    assert len(desk.remove("papers", "a", "", "file:", "%")) == 5
    assert refs(desk) == ["a", "a"]


def test_vanished_files_are_pruned_on_request_but_never_a_whole_folder(desk):
    a, b = desk.write("a.jsonl", A), desk.write("sub/deep/b.jsonl", B)
    desk.ingest(desk.files)
    a.unlink()
    desk.ingest(desk.files)
    assert refs(desk) == ["a", "b"]
    assert desk.ingest(desk.files, prune=[desk.files]).tally.pruned == 1
    desk.write("a.jsonl", A)
    b.unlink()
    assert desk.ingest(desk.files, prune=[desk.files]).tally.kept == [str(desk.files / "sub")]
    assert refs(desk) == ["a", "b"]


def test_a_file_whose_name_is_not_utf8_has_not_vanished(desk):
    try:
        desk.write("洪水.jsonl".encode("gbk").decode(errors="surrogateescape"), A)
    except OSError:
        pytest.skip("this file system takes only UTF-8 names")
    desk.ingest(desk.files, prune=[desk.files])
    assert refs(desk) == ["a"]


def test_a_url_replaces_what_it_held(desk):
    url = "https://example.org/feed/1"
    for data in (b"We ran SWAT.", b"We ran SWMM."):
        operations.ingest(desk.workspace, [Source(url, "entry.txt", data)], subject="feed")
    assert list(desk.nodes("Method")) == ["swmm"]
    desk.remove(url)
    assert desk.graph() == ([], [])


def test_the_workspace_is_not_ingested_with_the_folder_around_it(desk):
    desk.write("a.jsonl", A)
    (desk.workspace.path / "notes.txt").write_text("We ran SWMM.")
    assert desk.ingest(desk.files.parent).tally.sources == 1


def test_a_name_that_is_not_utf8_is_ingested_and_logged(desk):
    run = desk.ingest(desk.write(os.fsdecode(b"\xb5.jsonl"), A, "{half a rec"))
    assert (run.tally.records, len(list_failures(desk.workspace.db, run.id))) == (1, 1)


def test_work_is_kept_while_the_store_is_down(desk, graph_of):
    desk.store.down = True
    with pytest.raises(StoreError, match=r"The store is down\. The workspace has kept the work"):
        desk.add("a.jsonl", A, B)
    assert list_runs(desk.workspace.db)[0].error.startswith("The store is down")
    assert not read_status(desk.workspace).healthy
    desk.store.down = False
    assert desk.graph() == graph_of(desk.files)


def test_a_new_lexicon_applies_to_old_documents_on_request_without_their_files(desk):
    desk.add("a.jsonl", paper("We ran kriging."))
    (desk.files / "a.jsonl").unlink()
    (desk.workspace.path / "lexicon.csv").write_text("kriging")
    assert (read_status(desk.workspace).outdated, desk.nodes("Method")) == (1, {})
    assert operations.extract_again(desk.workspace).tally.extracted == 1
    assert (read_status(desk.workspace).outdated, list(desk.nodes("Method"))) == (0, ["kriging"])
