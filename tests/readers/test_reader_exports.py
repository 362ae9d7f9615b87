import pytest

RIS = """Provider: a database

TY  - JOUR
TI  - Routing a flood
AU  - Müller, A.
AU  - Beta, B.
T2  - Rivers & Lakes
PY  - 2019///
DA  - 2019/03/15/
AB  - We ran HEC-
RAS on 50% of the reach.
KW  - rain
KW  - runoff
DO  - 10.5555/A_B
N1  - Cited By :12
ER  -
"""
WEB_OF_SCIENCE = """FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Muller, A
AF Müller, A.
   Beta, B.
TI Routing a
   flood
SO Rivers & Lakes
DT Article
DE rain;
   runoff
AB We ran HEC-RAS on 50% of the reach.
TC 12
PD MAR 15
PY 2019
DI 10.5555/A_B
ER

EF
"""
BIBTEX = r"""@ARTICLE{key,
  Author = {M{\"u}ller, A. and Beta,
     B.},
  Title = {{Routing a flood}},
  journal = {Rivers \& Lakes}, year = 2019, month = {MAR 15},
  abstract = {We ran \emph{HEC-RAS} on 50% of the reach.},
  keywords = {rain, runoff}, doi = {10.5555/A\_B}, note = {Cited by: 12}
}
"""


@pytest.mark.parametrize(
    ("name", "content"), [("a.ris", RIS), ("a.txt", RIS), ("savedrecs.txt", WEB_OF_SCIENCE), ("a.bib", BIBTEX)]
)
def test_one_paper_in_every_export_twice_over(read_all, name, content):
    first, second = read_all(name, content * 2)
    assert first == second
    assert (first.title, first.date, first.doi) == ("Routing a flood", "2019-03-15", "10.5555/a_b")
    assert (first.authors, first.journal) == (("Müller, A.", "Beta, B."), "Rivers & Lakes")
    assert (first.keywords, first.type, first.cited_by) == (("rain", "runoff"), "Article", 12)
    assert (first.sections[0].text, first.text_level) == ("We ran HEC-RAS on 50% of the reach.", "abstract")


def test_a_ris_tag_keeps_its_meaning_with_a_word_processor_s_dash(read_one):
    assert read_one("a.ris", "TY  - JOUR\nAB  – We ran SWAT.\nER  - ").sections[0].text == "We ran SWAT."


def test_a_cut_ris_record_is_named(read_all):
    _, failure = read_all("a.ris", RIS + "TY  - JOUR\nTI  - Half a ti")
    assert failure.source == "a.ris:17"


def test_a_broken_bibtex_entry_is_named(read_all):
    failure, paper = read_all("a.bib", "\n@article{x, title = {Unclosed,\n\n@book{y, title = {Only a title}}")
    assert (failure.source, paper.title, paper.text_level) == ("a.bib:2", "Only a title", "title")
