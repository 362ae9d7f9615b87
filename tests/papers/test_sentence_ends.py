import random
import textwrap

import pytest

from extractors.papers.sentences import split_sentences

SENTENCES = [
    "Following Okoro et al. (2019), we ran HEC-RAS v. 6.1 (Fig. 3a).",
    "The gauge (no. 12) stands 3.5 m a.s.l. on the left bank.",
    "We took levels from the U.S. Geological Survey, e.g. Station 7 near St. Louis.",
    "It agrees with Okoro et al. [12] and with J. R. Okoro's notes in Sect. 2.3.",
    "This gives a return period T.",
    "Our survey (it took a week. Two boats sank) covered the delta.",
    "The warning said “leave now.”",
    "Is the levee high enough?",
    "These floods recur.12,13",
    "In all, sand, silt, etc. were sampled by Okoro et al.",
]


@pytest.mark.parametrize("seed", range(40))
def test_any_run_of_sentences_is_split_back_into_them(seed):
    chance = random.Random(seed)
    sentences = [SENTENCES[0], *chance.choices(SENTENCES[1:], k=8)]
    text = "".join(sentence + chance.choice([" ", "  ", "\n", "\r\n", "\n\n"]) for sentence in sentences)
    assert split_sentences(text) == sentences


@pytest.mark.parametrize("width", [45, 60, 72, 100])
def test_hard_wrapping_ends_no_sentence(width):
    text = textwrap.fill(" ".join(SENTENCES), width, break_on_hyphens=False)
    assert [" ".join(sentence.split()) for sentence in split_sentences(text)] == SENTENCES


@pytest.mark.parametrize("seed", range(40))
def test_any_text_is_kept_verbatim_and_in_order(seed):
    chance = random.Random(seed)
    text = "".join(chance.choices([*'.!?\n\r ()[]"Aa1İ𠮷\u00a0', "et al", "The", ". "], k=300))
    rest = text
    for sentence in split_sentences(text):
        assert sentence == sentence.strip() != ""
        assert rest.lstrip().startswith(sentence)
        rest = rest.lstrip()[len(sentence) :]
    assert not rest.strip()


@pytest.mark.parametrize(
    "sentences",
    [
        ["Study area", "Rivers drain the basin."],
        ["Flood mapping with radar images of the lower delta", "We used radar."],
        ["The steps are:", "- fill the sinks", "- route the flow"],
        ["2.1. Data", "FIG. 8. Depths at the peak."],
    ],
)
def test_a_line_break_ends_a_paragraph(sentences):
    assert split_sentences("\n".join(sentences)) == sentences


def test_an_unclosed_bracket_joins_nothing():
    assert len(split_sentences("It rained (see the map. The river rose (slowly).")) == 2
