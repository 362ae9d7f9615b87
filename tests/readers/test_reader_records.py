import json

import pytest

from extractors.sections import Section
from kg.documents import Failure
from kg.readers.limits import MAX_DOCUMENT_CHARACTERS
from kg.readers.values import as_authors, as_doi


def lines(*records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def test_text_is_verbatim_and_null_is_absent(read_one):
    text = "水温２５℃……ＧＰＳ  显示𠮷安受灾\u2028。\n第二段。"
    document = read_one("a.jsonl", lines({"id": 0, "title": None, "date": None, "text": text, "doi": None}))
    assert (document.kind, document.ref, document.title, document.date) == ("report", "0", None, None)
    assert document.sections == (Section(None, text),)


@pytest.mark.parametrize(
    ("record", "level", "headings"),
    [
        ({"title": "Floods"}, "title", []),
        ({"title": "Floods", "abstract": "[No abstract available]"}, "title", []),
        ({"abstract": "We ran SWAT."}, "abstract", ["Abstract"]),
        ({"sections": [{"heading": "Abstract", "text": "We ran SWAT."}]}, "abstract", ["Abstract"]),
        ({"abstract": "We ran SWAT.", "text": "We ran SWAT."}, "abstract", ["Abstract"]),
        ({"abstract": "In short.", "sections": [{"heading": "Data", "text": "Rain."}]}, "full", ["Abstract", "Data"]),
    ],
)
def test_text_level(read_one, record, level, headings):
    document = read_one("a.jsonl", lines(record))
    assert (document.text_level, [section.heading for section in document.sections]) == (level, headings)


@pytest.mark.parametrize(
    "text",
    [
        "None",
        "12.5 ± 0.3",
        "α = β",
        "Zhengzhou (郑州市)",
        "Rio de la Plata floods",
        "De Vries et al., van der Meer et al.",
        "dh/dt = de/dx + du/dy",
        "Slope 0.4 (se 0.1), na = missing",
        "Source: Agence de la biodiversité (2019), 12 gauges.",
        "Lake Onega (Онежское озеро)",
        "ΔΤα = αβγ + δεζ",
    ],
)
def test_short_english_is_a_paper(read_one, text):
    assert read_one("a.jsonl", lines({"text": text})).kind == "paper"


@pytest.mark.parametrize(
    ("record", "kind", "named"),
    [
        ({"text": "熊本県で大雨が降り、川が氾濫しました。"}, None, "Japanese"),
        ({"text": "La crue a inondé les rues de la ville pendant la nuit."}, None, "French"),
        ({"text": "Das Hochwasser hat die Stadt in der Nacht überflutet."}, "paper", "German"),
        ({"text": "Las lluvias inundaron las calles de la ciudad por la noche."}, None, "Spanish"),
        ({"text": "Наводнение затопило город."}, None, "Russian"),
        ({"text": "폭우로 도시가 침수되었다."}, None, "Korean"),
        ({"text": "本文采用水文模型模拟洪水。"}, "paper", "Chinese papers"),
        ({"abstract": "本文采用水文模型模拟洪水。", "journal": "水文"}, None, "Chinese papers"),
        ({"text": "本文采用水文模型模拟洪水。", "journal": "水文", "doi": "10.5555/ab"}, None, "Chinese papers"),
        ({"text": "Floods hit the city on Monday."}, "report", "English reports"),
    ],
)
def test_what_no_model_covers_is_refused_by_name(refusal, record, kind, named):
    assert refusal("a.jsonl", lines(record), kind=kind).startswith(f"no model reads {named}")


@pytest.mark.parametrize(
    "extra",
    [
        {"doi": "10.5555/ab"},
        {"url": "https://doi.org/10.5555/ab"},
        {"abstract": "火灾。", "doi": "10.5555/ab"},
        {"abstract": "火灾。", "文献来源": "某日报"},
        {"abstract": "某地发生火灾。", "text": None, "journal": "N/A"},
    ],
)
def test_chinese_news_with_one_mark_of_a_paper_is_a_report(read_one, extra):
    assert read_one("a.jsonl", lines({"text": "某地发生火灾。", **extra})).kind == "report"


def test_a_bad_line_costs_only_itself(read_all):
    good = lines({"text": "某地发生火灾。"}).encode()
    bad = [b"{oops\n", b"[1]\n", b'{"id": 1}\n', b'{"text": "x", "date": "soon"}\n', b'{"a":' * 9999 + b"\n", good[:14]]
    results = read_all("a.jsonl", good + b"\n" + b"".join(bad) + b"\n" + good)
    assert [result.source for result in results if isinstance(result, Failure)] == [f"a.jsonl:{n}" for n in range(3, 9)]
    assert results[0] == results[-1]


def test_half_an_emoji_is_replaced(read_one):
    assert read_one("a.jsonl", r'{"text": "Rain \ud83d"}').sections[0].text == "Rain \ufffd"


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
def test_arrays_and_lines_under_either_name(read_all, name):
    records = [{"id": "a", "text": "Rain."}, {"id": "b", "text": "Snow."}]
    for content in (
        json.dumps(records),
        json.dumps(records, indent=2),
        json.dumps({"n": 2, "items": records}, indent=1),
    ):
        assert read_all(name, content) == read_all(name, lines(*records)) == read_all("a.jsonl", lines(*records))


@pytest.mark.parametrize("encoding", ["gbk", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "frame"), [("a.txt", "%s"), ("a.jsonl", '{"text": "%s"}\r\n'), ("a.csv", "正文\r\n%s")]
)
def test_windows_text(read_one, encoding, name, frame):
    text = "今天下午全市普降大雨，道路出现积水。" * 150 + "信阳市浉河区"
    assert read_one(name, (frame % text).encode(encoding)).sections == (Section(None, text),)


@pytest.mark.parametrize("text", ["Depth 3 ± 1 m", "a 5×5 km² grid", "© 2020", "It’s “wet” – 25 °C", "≤ ≥ ∑ √ ∞"])
def test_valid_utf8_is_never_taken_for_another_encoding(read_one, text):
    assert read_one("a.jsonl", lines({"text": text})).sections[0].text == text


def test_a_document_that_is_too_long(refusal):
    assert "limit" in refusal("a.jsonl", lines({"text": "a" * (MAX_DOCUMENT_CHARACTERS + 1)}))


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("Alpha, A; Beta, B", ("Alpha, A", "Beta, B")),
        ("Alpha A., Beta B.C.", ("Alpha A.", "Beta B.C.")),
        ("Alpha, A., Beta, B.-C.", ("Alpha, A.", "Beta, B.-C.")),
        ("Alpha, First", ("Alpha, First",)),
        ("First Alpha, Second Beta and Third Gamma", ("First Alpha", "Second Beta", "Third Gamma")),
        ("甲某、乙某", ("甲某", "乙某")),
    ],
)
def test_authors(cell, names):
    assert as_authors(cell) == names


@pytest.mark.parametrize("cell", ["https://doi.org/10.5555/AB(1)2", "(doi:10.5555/ab(1)2).", "10.5555%2Fab(1)2"])
def test_doi_is_bare(cell):
    assert as_doi(cell) == "10.5555/ab(1)2"


def test_old_mac_line_ends_and_loose_accents(read_all):
    content = lines({"title": "Cafe\u0301 floods", "cited_by": "1.204E+03"}) * 2
    documents = read_all("a.jsonl", content.replace("\n", "\r"))
    assert [(document.title, document.cited_by) for document in documents] == [("Café floods", 1204)] * 2
