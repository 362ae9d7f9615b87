import pypdfium2
import pytest
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from kg.readers import ReadOptions, read

REFERENCES = [
    "Okoro, A., and Lind, B.: Floods of the lower valley and the towns that they reached, Water, 3, 1-9, 2004.",
    "Pereira, C.: How long the water stays on the fields after the river has fallen, Rivers, 8, 11-19, 2009.",
    "Sato, D., and Weber, E.: A survey of the gauges on the bridges of the old town, Gauges, 2, 5-8, 2012.",
]


def document(data):
    (result,) = read("paper.pdf", data, ReadOptions())
    return result


def sections(press):
    return [(section.heading, section.text.split("\n")) for section in document(press.data()).sections]


@pytest.mark.parametrize("drawn", ["left first", "right first", "row by row"])
def test_columns_are_read_left_then_right_however_they_are_drawn(press, prose, drawn):
    press.column(50, 130)
    columns = [press.wrap(prose("Aire")), press.wrap(prose("Ouse"))]
    cells = [(side, row, line) for side, lines in enumerate(columns) for row, line in enumerate(lines)]
    order = {"left first": lambda c: c[0], "right first": lambda c: -c[0], "row by row": lambda c: c[1]}[drawn]
    for side, row, line in sorted(cells, key=order):
        press.at(50 + 260 * side, 130 + 12 * row, line)
    assert sections(press) == [(None, [prose("Aire"), prose("Ouse")])]


def test_a_paragraph_runs_on_over_columns_pages_footnotes_and_floats(press, prose):
    paragraph = " ".join(prose(river) for river in ("Aire", "Ouse", "Wharfe"))
    press.column(50, 130)
    lines = press.wrap(paragraph)
    press.heading("Methods")
    press.lines(*lines[:4])
    press.text("1 The gauges were lent to us by the county, which has kept them on these bridges for years.", size=8)
    press.column(310, 130)
    press.lines(*lines[4:10])
    press.new_page(width=240)
    press.text("Figure 1. The depth of the water at each of the bridges on the second day of the flood.")
    press.text("Table 1 Depths that we read at the gauges.")
    for row in (("Bridge", "Depth", "Hour"), ("Old mill", "2.1", "14"), ("Low ford", "3.4", "16")):
        for position, cell in enumerate(row):
            press.at(50 + 100 * position, press.y, cell)
        press.y += 12
    press.y += 20
    press.lines(*lines[10:])
    assert sections(press) == [("Methods", [paragraph])]


def test_a_sentence_that_opens_with_a_figure_is_prose(press, prose):
    press.text(prose("Aire"))
    press.text(f"Figure 2 shows the gauges. {prose('Ouse')}")
    assert sections(press) == [(None, [prose("Aire"), f"Figure 2 shows the gauges. {prose('Ouse')}"])]


def test_numbers_nest_headings_that_look_alike(press, prose):
    press.title("Floods on the rivers of the north")
    for heading, river in (("1 Introduction", "Aire"), ("2 Survey", "Ouse"), ("2.1 Gauges", "Ure"), ("3 Use", "Don")):
        press.heading(heading)
        press.text(prose(river))
    assert [heading for heading, _ in sections(press)] == ["Introduction", "Survey", "Survey > Gauges", "Use"]


def test_type_nests_headings_without_numbers(press, prose):
    press.heading("Methods")
    press.heading("Field work", "Times-Italic", 10)
    press.text(prose("Aire"))
    press.run_in("Gauges.", prose("Ouse"))
    press.heading("Results")
    press.text(prose("Ure"))
    assert sections(press) == [
        ("Methods > Field work", [prose("Aire")]),
        ("Methods > Field work > Gauges", [prose("Ouse")]),
        ("Results", [prose("Ure")]),
    ]


def test_methods_in_small_type_after_the_references_are_kept(press, prose):
    press.heading("Results")
    for river in ("Aire", "Ouse"):
        press.text(prose(river))
    press.heading("References")
    for reference in REFERENCES:
        press.text(reference)
    press.heading("Methods")
    press.text(prose("Ure"), size=8)
    press.heading("Acknowledgements")
    press.text(prose("Don"))
    assert sections(press) == [("Results", [prose("Aire"), prose("Ouse")]), ("Methods", [prose("Ure")])]


def test_references_without_a_heading_are_left_out(press, prose):
    for text in (prose("Aire"), *REFERENCES):
        press.text(text)
    assert sections(press) == [(None, [prose("Aire")])]


def test_a_quotation_in_small_type_is_kept(press, prose):
    quotation = "We had never seen the water come so far up the lane, and we had no time to move the sheep out of it."
    press.text(f"{prose('Aire')} A farmer said:")
    press.text(quotation, size=9)
    press.text(prose("Ouse"))
    assert sections(press)[0][1][1:] == [quotation, prose("Ouse")]


def test_running_heads_page_numbers_and_watermarks_are_left_out(press, prose):
    rivers = ("Aire", "Ouse", "Ure")
    for number, river in enumerate(rivers, 41):
        press.at(
            50, 50, f"Okoro and Lind: The floods on the rivers of the north and how we measured them all. {number}"
        )
        press.text(prose(river))
        press.at(300, 760, str(number))
        press.canvas.rotate(40)
        press.at(250, 700, "This copy is for the use of the reviewers and is not to be passed on to anyone else.")
        press.new_page()
    assert sections(press) == [(None, [prose(river) for river in rivers])]


@pytest.mark.parametrize(("x", "every"), [(20, 1), (20, 5), (570, 1)])
def test_line_numbers_of_a_double_spaced_manuscript_are_left_out(press, prose, x, every):
    paragraph = " ".join(prose(river) for river in ("Aire", "Ouse", "Ure", "Don", "Nidd", "Esk", "Tees", "Wear"))
    for number, line in enumerate(press.wrap(paragraph), 1):
        if number % every == 0:
            press.at(x, press.y, str(number))
        press.lines(line, leading=2.3, skip=0)
    assert sections(press) == [(None, [paragraph])]


def test_line_end_hyphens_are_kept_or_joined(press):
    press.lines(
        "The water that covered the fields on both banks of the river was mapped when HEC-",
        "RAS had been run for every day of the flood and had given us the depth of the inun-",
        "dation, which we then compared with the extent that we had drawn from Sentinel-",
        "1 on the second day.",
    )
    ((_, (text,)),) = sections(press)
    assert "when HEC-RAS had" in text
    assert "the inundation, which" in text
    assert "from Sentinel-1 on" in text


def test_ligatures_and_loose_accents_become_plain_letters(press, prose):
    registerFont(TTFont("Vera", "Vera.ttf"))
    press.text(f"{prose('Aire')} The \ufb02ood came to T¨urkiye in the \ufb01rst year of El Ni˜no.", "Vera")
    assert sections(press)[0][1][0].endswith("The flood came to Türkiye in the first year of El Niño.")


def test_the_uneven_sizes_of_an_ocr_layer_are_one_body(press, prose):
    paragraph = " ".join(prose(river) for river in ("Aire", "Ouse", "Ure"))
    for number, line in enumerate(press.wrap(paragraph)):
        size = (10, 9.3, 10.6, 9.8)[number % 4]
        text = press.canvas.beginText(50, 670 - 13 * number)
        text.setFont("Times-Roman", size)
        text.setHorizScale(1000 / size)
        text.setTextRenderMode(3)
        text.textOut(line)
        press.canvas.drawText(text)
    assert sections(press) == [(None, [paragraph])]


def test_a_page_stored_on_its_side_is_read_as_it_is_shown(press, prose, tmp_path):
    press.canvas.setPageSize((800, 600))
    press.canvas.translate(800, 0)
    press.canvas.rotate(90)
    press.heading("Results")
    press.text(prose("Aire"))
    with pypdfium2.PdfDocument(press.data()) as pdf:
        pdf[0].set_rotation(90)
        pdf.save(tmp_path / "turned.pdf")
    (section,) = document((tmp_path / "turned.pdf").read_bytes()).sections
    assert (section.heading, section.text) == ("Results", prose("Aire"))


@pytest.fixture
def chinese(press):
    registerFont(UnicodeCIDFont("STSong-Light"))

    def set_text(text, size=12):
        press.lines(*(text[start : start + 40] for start in range(0, len(text), 40)), font="STSong-Light", size=size)

    return set_text


NEWS = (
    "7月20日，某县遭遇特大暴雨，多条河流水位迅速上涨，沿岸村庄被淹，当地政府连夜组织群众转移。"
    "截至目前，洪水已造成3人死亡，救援工作仍在进行。"
)


def test_chinese_news_is_a_report(press, chinese):
    chinese("某县暴雨引发洪水致3人死亡", size=18)
    chinese("2021-07-21 08:30 来源：某县日报", size=9)
    chinese(NEWS)
    chinese("道路已恢复通行。")
    report = document(press.data())
    assert (report.kind, report.title, report.date) == ("report", "某县暴雨引发洪水致3人死亡", "2021-07-21")
    assert [section.text for section in report.sections] == [f"{NEWS}\n道路已恢复通行。"]


def test_a_chinese_paper_is_refused_by_name(press, chinese):
    chinese("某县暴雨洪水的成因分析", size=18)
    for text in (f"摘要：{NEWS}", "关键词：暴雨；洪水", NEWS):
        chinese(text)
    assert "no model reads Chinese papers" in document(press.data()).cause
