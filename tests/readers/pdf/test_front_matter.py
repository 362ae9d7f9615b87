import pytest

from kg.readers import ReadOptions, read

TITLE = "How far the water came in the great flood of 2011 on the rivers of the northern dales"
ABSTRACT = (
    "We mapped the flood from the marks that it left on walls and hedges, and found that it reached farther than any "
    "other on record. The maps that the county now uses to plan its roads and houses should be drawn again."
)


@pytest.fixture
def finish(press, prose):
    def body_then_read(*footnotes):
        press.heading("1 Introduction")
        for river in ("Aire", "Ouse"):
            press.text(prose(river))
        for footnote in footnotes:
            press.lines(*footnote.split("\n"), size=8)
        (paper,) = read("paper.pdf", press.data(), ReadOptions())
        return paper

    return body_then_read


def masthead(press):
    press.at(50, 80, "Northern Waters", "Helvetica", 24)
    press.title(TITLE)
    press.text("Ada Okoro1, Bo Lind2, Cara Pereira1", size=12)
    press.text("1 Department of Geography, University of the Dales, Northtown, United Kingdom")


@pytest.mark.parametrize("label", ["heading", "spaced heading", "run in", "none"])
def test_title_abstract_and_keywords(press, prose, finish, label):
    masthead(press)
    if label == "run in":
        press.run_in("Abstract.", ABSTRACT)
    else:
        if label != "none":
            press.heading("Abstract" if label == "heading" else "A B S T R A C T")
        press.text(ABSTRACT, size=9)
    press.text("Keywords: flood marks; mapping", size=9)
    paper = finish()
    assert (paper.title, paper.keywords, paper.text_level) == (TITLE, ("flood marks", "mapping"), "full")
    assert [(section.heading, section.text) for section in paper.sections] == [
        ("Abstract", ABSTRACT),
        ("Introduction", f"{prose('Aire')}\n{prose('Ouse')}"),
    ]


def test_the_parts_of_a_structured_abstract_are_not_sections(press, finish):
    masthead(press)
    press.heading("Abstract")
    for part in ("Background", "Methods"):
        press.heading(part, size=9)
        press.text(ABSTRACT, size=9)
    paper = finish()
    assert [section.heading for section in paper.sections] == ["Abstract", "Introduction"]
    assert paper.sections[0].text == f"{ABSTRACT}\n{ABSTRACT}"


def test_a_cover_sheet_and_a_sidebar_are_left_out(press, prose, finish):
    press.title(TITLE)
    press.text(f"This copy is from the library. {prose('Nidd')}")
    press.new_page()
    press.column(180, 130, width=380)
    masthead(press)
    press.run_in("Abstract:", ABSTRACT)
    for row, line in enumerate(("Funding", "The county paid for the", "gauges and for the maps.")):
        press.at(30, press.y + 30 + 10 * row, line, "Helvetica" if row else "Helvetica-Bold", 8)
    paper = finish()
    assert paper.title == TITLE
    assert [section.text for section in paper.sections] == [ABSTRACT, f"{prose('Aire')}\n{prose('Ouse')}"]


def test_the_journals_name_is_not_the_title_though_it_is_larger(press, finish):
    press.at(50, 30, "Science of the Northern Waters 651 (2019) 17-29", size=7)
    press.at(50, 60, "Science of the Northern Waters", size=20)
    press.title(TITLE)
    assert finish().title == TITLE


def test_a_short_title_is_not_displaced_by_authors_or_headings(press, prose, finish):
    press.title("Northern floods")
    press.text("Ada Okoro1, Bo Lind2, Cara Pereira1", size=14)
    press.text(prose("Ure"))
    press.heading("What the county did about the roads", size=14)
    assert finish().title == "Northern floods"


def test_a_stated_title_that_is_not_printed_is_ignored(press, finish):
    press.canvas.setTitle("Microsoft Word - final draft with all changes.docx")
    masthead(press)
    assert finish().title == TITLE


@pytest.mark.parametrize(
    ("footnote", "doi"),
    [
        ("https://doi.org/10.1234/NW.2019.17", "10.1234/nw.2019.17"),
        ("Cite this article: Northern Waters 4, 17. https://doi.org/10.1234/\nnw.2019.17", "10.1234/nw.2019.17"),
        ("The data are at https://doi.org/10.1234/gauges.5", None),
        ("Archived at doi:10.5281/zenodo.12345", None),
        ("1. Sato, D., 2012. A survey of the gauges. Gauges 2, 5-8. doi:10.1234/g.2012.5", None),
    ],
)
def test_only_the_papers_own_doi_is_taken(press, finish, footnote, doi):
    masthead(press)
    assert finish(footnote).doi == doi


@pytest.mark.parametrize(
    ("footnote", "year", "date"),
    [
        ("Received: 2 May 2018 / Accepted: 9 December 2018 / Published online: 4 January 2019", 2019, "2019-01-04"),
        ("Received 2 May 2017; accepted 9 December 2018", 2018, None),
        ("© 2020 The Authors.", 2020, None),
        ("1. Sato, D., 2012. A survey of the gauges. Gauges 2, 5-8.", None, None),
    ],
)
def test_the_date_is_that_of_publication(press, finish, footnote, year, date):
    masthead(press)
    paper = finish(footnote)
    assert (paper.year, paper.date) == (year, date)


def test_running_lines_give_the_year_and_doi_but_a_short_title_does_not(press, prose):
    masthead(press)
    for number, river in enumerate(("Aire", "Ouse", "Ure"), 1998):
        press.at(50, 40, f"Okoro et al.: The 2011 flood, 2011 again {number}", size=8)
        press.at(50, 770, "Northern Waters (2016) 4:17 doi:10.1234/nw.17", size=8)
        press.text(prose(river))
        press.new_page()
    (paper,) = read("paper.pdf", press.data(), ReadOptions())
    assert (paper.year, paper.doi) == (2016, "10.1234/nw.17")


def test_a_preprint_is_dated_by_its_stamp(press, finish):
    press.canvas.saveState()
    press.canvas.rotate(90)
    press.at(200, 830, "arXiv:2206.00001v2 [physics.geo-ph] 9 Jan 2023", size=20)
    press.canvas.restoreState()
    masthead(press)
    paper = finish()
    assert (paper.title, paper.year) == (TITLE, 2022)
