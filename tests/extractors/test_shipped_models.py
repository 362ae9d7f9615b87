"""The shipped weights, on sentences written for these tests."""

import subprocess
import sys

import pytest

from extractors.papers.extractor import PaperExtractor
from extractors.reports.extractor import ReportExtractor
from extractors.sections import Section


@pytest.fixture(scope="module")
def report():
    extractor = ReportExtractor()
    return lambda text: extractor.extract(None, [Section(None, text)], "2021-07-21")


@pytest.fixture(scope="module")
def paper():
    extractor = PaperExtractor()
    return lambda text: extractor.extract(None, [Section("Methods", text)], 2020)


def elements(extraction):
    return [(s.text[e.start : e.end], e.role) for s in extraction.sentences for e in s.spans]


def relations(extraction):
    return [(span.method, span.relation) for sentence in extraction.sentences for span in sentence.spans]


def test_elements_are_grouped_under_their_triggers_through_the_report(report):
    found = report("20日下午，郑州市发生火灾，3人受伤。消防员赶到现场。")
    actions = {s.text[e.start : e.end]: e.action for s in found.sentences for e in s.spans}
    assert actions["20日下午"] == actions["郑州市"] == actions["火灾"]
    assert actions["火灾"] < actions["3人"] == actions["受伤"] < actions["消防员"] == actions["赶到"]
    assert (found.hazard, found.event.date, found.event.counts["injured"].value) == ("fire", "2021-07-20", 3)


@pytest.mark.parametrize("repeats", [36, 37, 49, 50, 101])
def test_a_long_sentence_is_windowed_not_cut(report, repeats):
    found = elements(report("雨势持续，" * repeats + "郑州市京广路隧道发生内涝。"))
    assert [text for text, role in found if role == "location"] == ["郑州市京广路隧道"]


def test_offsets_count_code_points_of_the_text_as_written(report):
    assert ("３人", "participant") in elements(report("水温２５℃……ＧＰＳ显示𠮷安受灾，３人受傷。"))


def test_use_and_quotation_belong_to_the_mention(paper):
    found = paper("Lee (2016) applied kriging, whereas we use a random forest.")
    assert relations(found) == [("kriging", "quotes"), ("random-forest", "uses")]


def test_a_denied_method_is_not_used(paper):
    assert relations(paper("We did not use HEC-RAS.")) == [("hec-ras", None)]


def test_a_method_outside_the_lexicon_is_found(paper):
    found = paper("We simulated the breach with the Glacial Outburst Routing Kernel (GORK).")
    assert [(method.name, method.family) for method in found.methods] == [("Glacial Outburst Routing Kernel", None)]


def test_a_method_late_in_a_very_long_sentence_is_found(paper):
    assert [method.id for method in paper("Rain fell again, " * 200 + "and we ran HEC-RAS.").methods] == ["hec-ras"]


def test_a_sentence_is_read_the_same_whatever_is_around_it(report):
    sentence = "昨晚，一辆货车在高速公路上侧翻，司机被送往医院。"
    assert report(sentence).sentences[0] == report(sentence + "暴雨持续了三天。" * 30).sentences[0]


def test_extraction_needs_no_torch():
    imports = "import extractors.papers.extractor, extractors.reports.extractor"
    code = f"{imports}, sys; print(sorted({{'torch', 'transformers', 'models', 'kg'}} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-P", "-c", code], capture_output=True, text=True).stdout == "[]\n"
