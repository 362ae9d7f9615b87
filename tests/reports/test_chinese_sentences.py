import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractors.reports.sentences import split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["河水上涨。", "村民撤离！", "为什么？"],
        ["他说：“水来了。”", "大家上了楼。"],
        ['他说:"水来了。"', '"快走。"', "大家上了楼。"],
        ["“快跑！”，他喊道。"],
        ["水深1.5米；雨还在下……道路中断。"],
        ["他读过《洪水来了！》这本书。"],
        ["真的吗？！", "（图）"],
        ["详见example.org/a?id=3的通告。"],
        ["雨势持续，" * 500 + "隧道进水。"],
    ],
)
def test_sentence_ends(sentences):
    assert split_sentences("".join(sentences)) == sentences


def test_line_breaks_end_sentences_and_blanks_go():
    assert split_sentences("\u3000\u3000抢险进展\r\n\n 水位回落。 ") == ["抢险进展", "水位回落。"]


@settings(derandomize=True)
@given(st.text('雨水𠮷a1。！？!?，“”"《》（）.= \n\u3000'))
def test_sentences_are_all_of_the_text_verbatim_and_in_order(text):
    sentences = split_sentences(text)
    position = 0
    for sentence in sentences:
        assert sentence == sentence.strip() != ""
        assert "\n" not in sentence
        position = text.index(sentence, position) + len(sentence)
    assert "".join("".join(sentences).split()) == "".join(text.split())
