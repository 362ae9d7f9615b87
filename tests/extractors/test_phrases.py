from extractors.phrases import PhraseFinder, leftmost_longest


def test_the_first_and_longest_of_overlapping_phrases_is_kept():
    finder = PhraseFinder([("𠮷安", 1), ("𠮷安市", 2), ("市区", 3), ("区", 4)])
    assert len(list(finder.find_all("在𠮷安市区"))) == 4
    assert list(leftmost_longest(finder.find_all("在𠮷安市区"))) == [(1, 4, 2), (4, 5, 4)]


def test_the_last_meaning_of_a_phrase_holds():
    assert list(PhraseFinder([("rain", 1), ("rain", 2)]).find_all("drain")) == [(1, 5, 2)]


def test_no_phrases_find_nothing():
    assert not list(PhraseFinder([]).find_all("rain"))
