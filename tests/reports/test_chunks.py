from itertools import accumulate, pairwise

import pytest

from extractors.reports.characters import Characters
from extractors.reports.chunks import chunk_boundaries, separate
from extractors.reports.parsers import Word

SPELLINGS = "城 东 仓库 屋顶 起火 ， 两 名 工人 受伤 。".split()
HEADS = [1, 2, 3, 4, None, 4, 7, 8, 9, 4, 4]


def chunked(spellings, heads, granularity):
    text = "".join(spellings)
    edges = pairwise(accumulate(map(len, spellings), initial=0))
    words = [Word(*edge, head) for edge, head in zip(edges, heads, strict=True)]
    cuts = [0, *chunk_boundaries(text, words, granularity), len(text)]
    return "|".join(text[start:end] for start, end in pairwise(cuts))


@pytest.mark.parametrize(
    ("granularity", "expected"),
    [
        ("coarse", "城东仓库屋顶|起火，两名工人|受伤。"),
        ("medium", "城东仓库|屋顶|起火，两名|工人|受伤。"),
        ("fine", "城东|仓库|屋顶|起火，两|名|工人|受伤。"),
    ],
)
def test_each_clause_is_cut_from_its_own_head(granularity, expected):
    assert chunked(SPELLINGS, HEADS, granularity) == expected


def test_several_roots_are_chunks_of_their_own():
    assert chunked(["仓库", "起火", "工人", "受伤"], [1, None, 3, None], "coarse") == "仓库|起火|工人|受伤"
    assert chunked([], [], "coarse") == ""


@pytest.mark.parametrize(("boundaries", "expected"), [([], "^仓库起火$"), ([1, 3], "^仓$库起$火$")])
def test_dropping_the_separators_gives_the_plain_input(boundaries, expected):
    characters = Characters(["[UNK]", "[CLS]", "[SEP]", *"仓库起火"])
    ids, rows = separate("仓库起火", boundaries, characters)
    assert "".join("?^$仓库起火"[index] for index in ids) == expected
    assert ids[rows].tolist() == characters.encode("仓库起火").tolist()
