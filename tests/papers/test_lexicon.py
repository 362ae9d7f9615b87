from collections import Counter

import pytest

from extractors.papers.abbreviations import is_short_form
from extractors.papers.lexicon import Lexicon
from extractors.papers.lexicon_file import read_lexicon
from extractors.papers.names import spellings

LEXICON = Lexicon.load()
HEADER = "id,name,kind,family,aliases\n"


def found(text, lexicon=LEXICON):
    return [text[start:end] for start, end, _ in lexicon.find(text)]


def test_the_built_in_entries_are_many_and_in_families():
    families = Counter(method.family for method in LEXICON.methods.values())
    assert families.total() >= 1100
    assert None not in families
    assert min(families.values()) >= 10


def test_every_spelling_leads_to_its_entry_and_only_abbreviations_are_shared():
    for method in LEXICON.methods.values():
        for name in spellings(method):
            senses = LEXICON.senses(name)
            assert method in senses
            assert len(senses) == 1 or (is_short_form(name) and name != method.name)
            assert found(f"({name})") == [name] or name == "R"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("The SWAT model, SWAT+ and SWAT-CUP", ["SWAT", "SWAT+", "SWAT-CUP"]),
        ("A swat by hand; most HAND maps", ["HAND"]),
        ("Random Forests, ANNs and a Mann–Kendall test", ["Random Forests", "ANNs", "Mann–Kendall test"]),
        ("İİ generalised Pareto distribution in ArcGIS 10.2", ["generalised Pareto distribution", "ArcGIS"]),
        ("Sentinel-12, MIKE 215, CHANNEL and LSTM+", []),
        ("", []),
    ],
)
def test_find(text, names):
    assert found(text) == names


def test_find_gives_the_kind():
    assert [span.role for span in LEXICON.find("ERA5 drove Delft3D")] == ["data", "method"]


@pytest.mark.parametrize(
    ("encoding", "delimiter"), [("utf-8", ","), ("utf-8-sig", ","), ("cp1252", ";"), ("utf-16", "\t")]
)
def test_a_file_as_a_spreadsheet_saves_it(tmp_path, encoding, delimiter):
    path = tmp_path / "lexicon.csv"
    rows = 'ID,Name,Kind,Family,Aliases\r\nriviere,Rivière,Method,,"RIV2 | River Code"\r\n,,,,\r\n'
    path.write_bytes(rows.replace(",", delimiter).encode(encoding))
    assert found("Rivière is a river code, like SWAT", Lexicon.load([path])) == ["Rivière", "river code", "SWAT"]


@pytest.mark.parametrize("encoding", ["gbk", "cp1252"])
@pytest.mark.parametrize("name", ["Okoro–Lee", "Okoro—Lee", "Okoro’s rule"])
def test_one_dash_or_quote_in_a_legacy_encoding(tmp_path, name, encoding):
    path = tmp_path / "lexicon.csv"
    path.write_text(f"{HEADER}x,{name},method,,\n", encoding)
    assert [method.name for method in read_lexicon(path)] == [name]


def test_a_damaged_file_is_named(tmp_path):
    path = tmp_path / "lexicon.csv"
    path.write_bytes(f"{HEADER}x,Rivière–Côté,method,,\n".encode() + b"y,\xff,method,,\n")
    with pytest.raises(ValueError, match=r"lexicon\.csv holds a damaged byte"):
        read_lexicon(path)


def test_a_users_rows_win(tmp_path):
    path = tmp_path / "lexicon.csv"
    path.write_text(HEADER + "swat,SWAT,method,ours,SWAT2012\nsurge-index,surge potential index,method,,SPI|TWI\n")
    lexicon = Lexicon.load([path])
    assert [method.family for method in lexicon.senses("SWAT2012")] == ["ours"]
    assert [method.id for name in ("SPI", "TWI") for method in lexicon.senses(name)] == ["surge-index"] * 2
    assert lexicon.senses("stream power index") == [lexicon.methods["stream-power-index"]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,name\n", "line 1: the header lacks kind, family, aliases"),
        (HEADER + "My Id,X,method,,\n", "line 2: the id must be"),
        (HEADER + "x,,method,,\n", "line 2: the name is empty"),
        (HEADER + "x,X,model,,\n", "line 2: the kind must be method or data"),
        (HEADER + "x,X,data,,\nx,Y,data,,\n", "line 3: the id 'x' is used twice"),
        (HEADER + "x,X,data,,A,B\n", "line 2: more cells than columns"),
        (HEADER + 'x,"X,data,,\n', "line 2: unexpected end of data"),
    ],
)
def test_a_bad_file_is_named_with_its_line_and_cause(tmp_path, content, message):
    path = tmp_path / "lexicon.csv"
    path.write_text(content)
    with pytest.raises(ValueError, match=f"lexicon.csv, {message}"):
        Lexicon.load([path])
