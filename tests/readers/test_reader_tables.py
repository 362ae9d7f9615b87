import io
from datetime import datetime

import openpyxl
import pytest
import xlwt

from kg.documents import Failure

CLEAN = "title,text,date\n某县暴雨,某县突降暴雨。,2021-07-20\n某市火灾,某市发生火灾。,2021-02-01\n"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        "sep=|\n" + CLEAN.replace(",", "|"),
        CLEAN.replace("title,text,date", " TITLE , Body Text ,Date (UTC)"),
        CLEAN.replace("title,text,date", "标题,正文,发布时间"),
        "新闻汇总,,\nTitle\n\n" + CLEAN.replace("\n", "\r\n,,\r\n"),
        CLEAN.replace("2021-07-20", "20/07/2021").replace("2021-02-01", "01/02/2021"),
        CLEAN.replace("2021-07-20", "7/20/21").replace("2021-02-01", "2/1/21"),
        CLEAN + "title,text,date\n",
        CLEAN + "合计,2,\n共2条,,\n,Total: 2,\n---,---,---\n数据来源：某局,,\n\x1a",
        f"```csv\n{CLEAN}```\n",
        CLEAN.replace("title,text", '"标题\n（必填）",text'),
    ],
)
def test_untidy_tables_read_like_a_clean_one(read_all, content):
    clean = read_all("a.csv", CLEAN)
    assert [document.date for document in clean] == ["2021-07-20", "2021-02-01"]
    assert read_all("a.csv", content) == clean


def test_a_later_row_settles_an_ambiguous_date(read_all):
    ambiguous = "text,date\n火灾。,01/02/2024\n"
    cause = "the date '01/02/2024' is ambiguous: 2024-01-02 or 2024-02-01; write it as YYYY-MM-DD"
    assert read_all("a.csv", ambiguous) == [Failure("a.csv:2", cause)]
    assert read_all("a.csv", ambiguous + "火灾。,01/13/2024\n")[0].date == "2024-01-02"
    assert read_all("a.csv", ambiguous + "火灾。,01/13/2024\n火灾。,13/01/2024\n")[0] == Failure("a.csv:2", cause)


def test_bad_rows_are_named_and_the_rest_is_read(read_all):
    results = read_all("a.csv", 'id,text\n1,"Two\nlines"\n2,"Unclosed\n3,Rain, and snow\n4,"Hail"\n')
    assert [getattr(result, "source", None) or result.ref for result in results] == ["1", "a.csv:4", "a.csv:5", "4"]


def test_records_that_resemble_totals_and_notes_are_kept(read_all):
    assert (
        len(read_all("a.csv", "title,text\nTotal,It rained.\nTotal rainfall in 2020,\nNote: floods,It rained.\n")) == 3
    )
    assert len(read_all("a.csv", "正文\n来源：某日报 某县发生火灾。\n")) == 1


def test_a_web_page_saved_as_xls(refusal):
    assert "save it as .xlsx" in refusal("a.xls", "<html><table><tr><td>标题</td></tr></table></html>")


def test_a_table_without_known_columns(refusal):
    assert "no header row" in refusal("a.csv", "station,level\nA,3\n")


def test_scopus_columns(read_one):
    document = read_one(
        "a.csv",
        "Authors,Author(s) ID,Title,Year,Source title,Cited by,DOI,Abstract,Author Keywords,Document Type,Source,EID\n"
        '"Alpha A., Beta B.",1;2,Floods,2020,Rivers,"1,204",'
        '10.5555/X,"We ran\nSWAT.",rain; runoff,Retracted,Scopus,2-s\n',
    )
    assert (document.ref, document.year, document.journal, document.cited_by) == ("2-s", 2020, "Rivers", 1204)
    assert (document.keywords, document.retracted, document.outlet) == (("rain", "runoff"), True, None)
    assert document.sections[0].text == "We ran SWAT."


def test_web_of_science_tab_delimited(read_one):
    document = read_one("savedrecs.txt", 'PT\tTI\tID\tPD\tPY\tUT\nJ\t"Wet" years\tRAIN\tMAR 15\t2019\tWOS:1\n')
    assert (document.ref, document.title, document.date) == ("WOS:1", '"Wet" years', "2019-03-15")


ROWS = [["汇总"], [], ["标题", "正文", "发布时间"], ["某县暴雨", "某县突降暴雨。", datetime(2021, 7, 20, 23)]]
ROWS += [[], ["某市火灾", "某市发生火灾。", 44228]]


def test_xlsx(read_all):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes on this workbook"])
    sheet = book.create_sheet("新闻")
    for row in [*ROWS, [None, None, "2021-01-01"]]:
        sheet.append(row)
    book.save(saved)
    *documents, failure = read_all("a.xlsx", saved.getvalue())
    assert documents == read_all("a.csv", CLEAN)
    assert failure.source == "a.xlsx, sheet 新闻, row 7"


def test_xls(read_all):
    book, saved = xlwt.Workbook(), io.BytesIO()
    sheet, as_date = book.add_sheet("新闻"), xlwt.easyxf(num_format_str="yyyy-mm-dd")
    for number, row in enumerate(ROWS):
        for column, value in enumerate(row):
            sheet.write(number, column, value, as_date)
    book.save(saved)
    assert read_all("a.xls", saved.getvalue()) == read_all("a.csv", CLEAN)
