import io
import textwrap

import docx
import pytest

from extractors.sections import Section
from kg.readers.mending import join_lines, vocabulary

METHODS = (
    "Following the approach of the national agency, we routed each storm through the lower reach with the Storm Water "
    "Management Model and compared the peaks with those of Okoro et al. (2019) at all of the gauges in the basin."
)
NEWS = (
    "20日下午，某县突降暴雨，城区多条道路出现积水，部分车辆被困，"
    "当地已经转移群众300余人，目前没有人员伤亡的报告，抢险工作仍在进行。"
)


def test_line_end_hyphens_and_ligatures():
    lines = ["HEC-", "RAS simulated inun-", "dation from Sentinel-", "1, pre-", "and post-event ﬂood runoﬀ"]
    assert join_lines(lines) == "HEC-RAS simulated inundation from Sentinel-1, pre- and post-event flood runoff"


def test_the_document_shows_how_it_spells_a_word():
    assert join_lines(["rainfall-", "runoff"], vocabulary("a rainfall-runoff model")) == "rainfall-runoff"
    assert join_lines(["non-", "linear"], vocabulary("a nonlinear model")) == "nonlinear"


@pytest.mark.parametrize("width", [45, 60, 72, 80, 1000])
def test_wrapped_english(read_one, width):
    wrapped = textwrap.fill(METHODS, width)
    document = read_one("a.txt", f"Urban floods\n\n2. Methods\n{wrapped}\n\n{wrapped}\nReferences\nA list.\n")
    assert (document.title, document.sections) == ("Urban floods", (Section("Methods", f"{METHODS}\n{METHODS}"),))


@pytest.mark.parametrize("width", [20, 30, 1000])
def test_chinese_text_with_a_byline(read_one, width):
    document = read_one("a.txt", f"某县暴雨\n2021年7月21日 08:30 来源：某日报\n{textwrap.fill(NEWS, width)}\n雨已停。")
    assert (document.title, document.date, document.outlet) == ("某县暴雨", "2021-07-21", "某日报")
    assert document.sections == (Section(None, f"{NEWS}\n雨已停。"),)


@pytest.mark.parametrize("text", ["We ran SWAT", "某县发生火灾", "2021年7月20日，某县发生火灾。\n无人受伤。"])
def test_a_bare_text_loses_nothing(read_one, text):
    assert read_one("a.txt", text).sections == (Section(None, text),)


def test_converted_markdown(read_one):
    document = read_one(
        "a.md",
        "# Urban floods\n\nA. Alpha\n\nSome University\n\nhttps://doi.org/10.5555/ab\n\nAbstract: It rained.\n\n"
        "Keywords: rain; runoff\n\n# 2 Methods\n\n# 2.1Routing\n\nWe ran **[SWAT](a.html)** at $5 ^ { \\circ }$\n"
        "for $5 or $6.\n\n$$\nx = 1\n$$\n\n![](a.png)\nFig.1Map\n\nTable 1. Gauges\n\n| a |\n|---|\n| 1 |\n\n"
        "Figure 2 shows peaks.\n\n```\ncode\n```\n\n# References\n\nA list.\n",
    )
    assert (document.title, document.doi, document.keywords) == ("Urban floods", "10.5555/ab", ("rain", "runoff"))
    assert document.sections == (
        Section("Abstract", "It rained."),
        Section("Methods > Routing", "We ran SWAT at 5° for $5 or $6.\nFigure 2 shows peaks."),
    )


def test_a_citation_cut_in_two(read_one):
    citation = "Citation: A. Alpha. 2022.\n\nFloods. Rivers, 1: 2. https://doi.org/10.5555/ab"
    document = read_one("a.md", f"# Floods\n\nAbstract: It rained.\n\n{citation}\n")
    assert (document.year, document.doi, document.sections) == (
        2022,
        "10.5555/ab",
        (Section("Abstract", "It rained."),),
    )


def test_a_doi_among_the_references_is_not_the_paper_s(read_one):
    assert read_one("a.txt", "Floods\n\nWe ran SWAT.\n\nReferences\n\nA. Alpha, 2010.\n\ndoi:10.5555/ab\n").doi is None


def test_a_chinese_paper_is_told_from_news_that_cites_one(read_one, refusal):
    assert "Chinese papers" in refusal("a.txt", f"某县洪水分析\n摘要：本文分析洪水。\n{NEWS}\n参考文献\n某书。")
    assert read_one("a.txt", f"某县暴雨\n{NEWS}\n\nDOI: 10.5555/ab").kind == "report"


def test_markdown_front_matter(read_one):
    document = read_one("a.md", "---\ntitle: Floods: a review\ndate: 2020-05-01\n---\n# Setting\n\nA plain.\n")
    assert (document.title, document.date) == ("Floods: a review", "2020-05-01")
    assert document.sections == (Section("Setting", "A plain."),)


def test_a_marked_abstract_does_not_swallow_the_paper(read_one):
    document = read_one("a.md", "# Floods\n\nAbstract: Short.\n\n## Setting\n\nA plain.\n\n### Soil\n\nClay.\n")
    assert [section.heading for section in document.sections] == ["Abstract", "Setting", "Setting > Soil"]


def test_word(read_one):
    file, saved = docx.Document(), io.BytesIO()
    file.add_heading("Urban floods", 0)
    file.add_heading("Methods", 1)
    file.add_heading("Routing", 2)
    file.add_paragraph("We ran ").add_run("SWAT.").bold = True
    file.add_paragraph("A map", style="Caption")
    file.add_table(1, 1).cell(0, 0).text = "A cell"
    file.save(saved)
    document = read_one("a.docx", saved.getvalue())
    assert (document.title, document.sections) == ("Urban floods", (Section("Methods > Routing", "We ran SWAT."),))


@pytest.mark.parametrize("body", [f"<p>{NEWS}</p><p>雨已<b>停</b>。</p>", f"{NEWS}<br><br>雨已停。"])
def test_a_saved_news_page(read_one, body):
    page = f"""<html><head><meta charset="gb2312"><title>某县暴雨_新闻中心_某网</title>
        <link rel="canonical" href="https://news.example/1.html"></head><body>
        <div class="nav"><a href="/">首页</a> <span>2024年1月5日</span></div><h1>某县暴雨</h1>
        <div class="info"><span>2021年07月21日 08:30</span> <span>来源：某日报</span></div>
        <div class="article-content">{body}</div><div class="footer">版权所有</div></body></html>"""
    document = read_one("a.html", page.encode("gbk"))
    assert (document.title, document.date, document.outlet) == ("某县暴雨", "2021-07-21", "某日报")
    assert (document.url, document.sections) == ("https://news.example/1.html", (Section(None, f"{NEWS}\n雨已停。"),))


def test_a_saved_paper_page(read_one):
    page = f"""<html><head><meta name="citation_title" content="Urban floods">
        <meta name="citation_doi" content="10.5555/ab"><meta name="citation_publication_date" content="2019/03/15">
        </head><body><article><h1>Urban floods</h1><h2>Methods</h2><p>{METHODS}</p>
        <figure><figcaption>A map of the reach.</figcaption></figure><h2>Results</h2><p>Peaks <i>fell</i> by half.</p>
        <h2>References</h2><p>A list of works.</p></article></body></html>"""
    document = read_one("a.html", page)
    assert (document.title, document.doi, document.date) == ("Urban floods", "10.5555/ab", "2019-03-15")
    assert document.sections == (Section("Methods", METHODS), Section("Results", "Peaks fell by half."))
