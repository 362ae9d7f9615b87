import gzip
import io
import random
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from kg.documents import Failure
from kg.readers import ReadOptions, archives, find_files, read_file
from kg.readers.formats import SUFFIXES
from kg.readers.limits import MAX_ARCHIVE_DEPTH, MAX_FILE_BYTES, MEGABYTE


def zipped(members):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return saved.getvalue()


def test_folders(tmp_path):
    for name in ("b.TXT", "a/c.jsonl.gz", ".git/d.txt", "~$e.docx", "f.png", "g.html", "g_files/h.html", "i.tar.gz"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "a/up").symlink_to(tmp_path)
    (tmp_path / "self.txt").symlink_to(tmp_path / "self.txt")
    assert list(find_files([tmp_path])) == [tmp_path / name for name in ("a/c.jsonl.gz", "b.TXT", "g.html")]
    unsupported, missing = find_files([tmp_path / "f.png", tmp_path / "z.txt"])
    assert (unsupported.cause[:22], missing.cause) == ("not a supported format", "no such file or folder")


def test_nested_archives(read_all):
    inner = zipped({"b.jsonl.gz": gzip.compress(b'{"text": "Rain."}\n{oops}\n')})
    members = {"a.docx": "not Word", "in/a.zip": inner, "__MACOSX/._z.txt": "x", "photo.png": "x", "./z.txt": "Snow."}
    snow, word, rain, line = read_all("a.zip", zipped(members))
    assert (word.source, line.source) == ("a.zip/a.docx", "a.zip/in/a.zip/b.jsonl.gz:2")
    assert (rain.sections[0].text, snow.sections[0].text) == ("Rain.", "Snow.")


def test_member_names_from_chinese_windows(read_all):
    data = zipped({"XXXXXXXX.txt": ""}).replace(b"XXXXXXXX", "暴雨快讯".encode("gbk"))
    assert read_all("a.zip", data) == [Failure("a.zip/暴雨快讯.txt", "the file is empty")]


def test_a_cut_gzip_gives_what_it_has(read_all):
    data = gzip.compress(b"".join(b'{"text": "Gauge %d"}\n' % n for n in range(200)))
    first, *_, last = read_all("a.jsonl.gz", data[:-30])
    assert (first.sections[0].text, last.source) == ("Gauge 0", "a.jsonl.gz")


def test_nesting_limit(refusal):
    data = zipped({"a.txt": "Rain."})
    for _ in range(MAX_ARCHIVE_DEPTH):
        data = zipped({"a.zip": data})
    assert "nested" in refusal("a.zip", data)


def test_expansion_limit(refusal, monkeypatch):
    monkeypatch.setattr(archives, "FREE_EXPANSION_BYTES", MEGABYTE)
    blank = b" " * (2 * MEGABYTE)
    for name in ("a.zip", "a.docx", "a.xlsx"):
        assert "unpacks to more" in refusal(name, zipped({"a.txt": blank}))
    for name in ("a.txt.gz", "a.jsonl.gz"):
        assert "unpacks to more" in refusal(name, gzip.compress(blank))


def test_an_oversized_gzip_is_refused_before_its_first_record(refusal, monkeypatch):
    monkeypatch.setattr(archives, "FREE_EXPANSION_BYTES", MEGABYTE)
    assert "unpacks to more" in refusal("a.jsonl.gz", gzip.compress(b'{"text": "Rain."}\n' * 100_000))


def test_a_gzip_in_a_zip_in_a_gzip(read_one):
    assert (
        read_one("a.zip.gz", gzip.compress(zipped({"a.txt.gz": gzip.compress(b"Rain.")}))).sections[0].text == "Rain."
    )


def test_size_limit(tmp_path):
    with (tmp_path / "a.txt").open("wb") as sparse:
        sparse.truncate(MAX_FILE_BYTES + 1)
    (failure,) = read_file(tmp_path / "a.txt", ReadOptions())
    assert "larger than the limit" in failure.cause


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_noise_and_nothing_are_failures(read_all, suffix):
    for data in (b"", random.Random(0).randbytes(4000)):
        results = read_all(f"a{suffix}", data)
        assert results
        assert all(isinstance(result, Failure) and "\n" not in result.cause for result in results)


def test_format_libraries_are_imported_when_needed():
    code = "import sys, kg.readers; print({'lxml', 'openpyxl', 'docx', 'trafilatura', 'yaml'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_manual_lists_every_format():
    manual = (Path(__file__).parents[2] / "docs/inputs.md").read_text("utf-8")
    assert [suffix for suffix in SUFFIXES if f"`{suffix}`" not in manual] == []
