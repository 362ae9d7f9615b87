"""Corrections made under an earlier lexicon, applied to a paper that the present one has linked."""

import re

import pytest

from extractors.papers.lexicon import Lexicon
from extractors.papers.linking import link
from extractors.papers.results import Mention, PaperExtraction, PaperSentence, Study
from extractors.spans import Span
from kg.resolve.corrections import MergeMethods, RejectMethod, SetRelation, SplitMethod
from kg.resolve.paper_rules import PaperRules, Step, correct_paper

LEXICON = Lexicon.load()
OLD, NEW = "partial-duration-series", "peaks-over-threshold"
BOTH = "partial duration series, peaks over threshold"


def corrected(text, *corrections, names=()):
    spans = [Span(*name.span(1), "method") for name in re.finditer(r" ?([^,()]*[^,() ])", text)]
    (ids,), methods = link([text], [spans], LEXICON)
    mentions = tuple(Mention(*span, id, "uses") for span, id in zip(spans, ids, strict=True))
    paper = PaperExtraction(sentences=(PaperSentence(text, spans=mentions),), methods=tuple(methods), study=Study())
    steps = {}
    for number, correction in enumerate(corrections, 1):
        steps.setdefault(correction.method, []).append(Step(number, correction, None))
    return correct_paper("p", paper, PaperRules(names=dict(names), steps=steps))


@pytest.mark.parametrize(
    ("text", "corrections", "expected"),
    [
        (BOTH, [], [NEW, NEW]),
        (BOTH, [RejectMethod(OLD)], [NEW]),
        (BOTH, [MergeMethods(OLD, "index-flood")], ["index-flood", NEW]),
        (BOTH, [MergeMethods(OLD, NEW)], [NEW, NEW]),
        (BOTH, [MergeMethods(NEW, OLD)], [OLD, OLD]),
        (BOTH, [MergeMethods(OLD, "swat"), RejectMethod(NEW)], ["swat"]),
        ("PDS, QX", [MergeMethods("qx", OLD)], [OLD, OLD]),
        ("WSR-88D, NEXRAD, PDS, POT", [RejectMethod("wsr-88d"), RejectMethod("partial-duration-series")],
         ["nexrad", "peaks-over-threshold"]),
        ("Nash-Sutcliff, Nash-Sutcliffe", [RejectMethod("nashsutcliff")], ["nash-sutcliffe-efficiency"]),
        ("mean relative error (MRE)", [RejectMethod("meanrelativeerror")], []),
        ("stream power index (SPI)", [RejectMethod("spi")], ["stream-power-index"] * 2),
        ("Gumbel", [SplitMethod("swat", "Gumbel", ("G",), into="gumbel"), RejectMethod("gumbel")],
         ["gumbel-distribution"]),
    ],
)  # fmt: skip
def test_a_correction_holds_for_the_spellings_that_it_was_made_on(text, corrections, expected):
    assert [mention.method for mention in corrected(text, *corrections).sentences[0].spans] == expected


def test_a_turned_relation_stays_turned():
    (mention,) = corrected("PDS", SetRelation("p", OLD, "quotes")).sentences[0].spans
    assert (mention.method, mention.relation) == (NEW, "quotes")


def test_a_renamed_method_keeps_its_node():
    assert {id for id, _ in corrected(BOTH, names={OLD: "pooling"}).wordings} == {OLD, NEW}


def test_making_or_undoing_such_a_correction_reaches_the_paper():
    assert corrected(BOTH).passed & PaperRules(names={OLD: "pooling"}).methods_affected_since(PaperRules()) == {OLD}
