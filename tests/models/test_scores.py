import numpy as np
import pytest
from sklearn.metrics import f1_score

from models.corpora.reports import Labels
from models.hazard_scores import score_hazards
from models.scores import Bootstrap


def rows(indexes):
    return {(index,) for index in indexes}


@pytest.mark.parametrize("average", ["macro", "weighted"])
def test_mean_f1_agrees_with_scikit_learn(average):
    rng = np.random.default_rng(0)
    gold = rng.choice(list("aaaabbc"), 200)
    found = np.where(rng.random(200) < 0.6, gold, rng.choice(list("abcd"), 200))
    figure = Bootstrap(range(200)).mean_f1(set(enumerate(gold)), set(enumerate(found)), weighted=average == "weighted")
    assert figure == round(100 * f1_score(gold, found, labels=list("abc"), average=average), 1)


def test_the_interval_is_the_binomial_one_for_independent_rows():
    half = Bootstrap(range(400)).share(rows(range(200)), rows(range(400)))
    assert half.interval == pytest.approx([45.1, 54.9], abs=0.5)


def test_whole_documents_are_drawn():
    half = Bootstrap(row // 200 for row in range(400)).share(rows(range(200)), rows(range(400)))
    assert half.interval == (0, 100)


def test_a_paired_interval_shows_a_gain_that_the_separate_ones_hide():
    worse, better = (Bootstrap(range(400)).share(rows(range(right)), rows(range(400))) for right in (200, 212))
    assert better.interval[0] < worse
    assert better.gain_over(worse) == 3
    assert better.gain_over(worse).interval[0] > 1


def test_no_documents_score_nothing():
    sample = Bootstrap([])
    assert sample.f1(set(), set()) == sample.mean_f1(set(), set()) == 0


def test_hazard_figures():
    fire, drill, flood, none = Labels("fire", True), Labels("fire", False), Labels("flood", True), Labels(None, False)
    figures = score_hazards([fire, fire, drill, none, none, flood], [fire, flood, fire, none, none, flood])
    assert figures == {
        "hazard_accuracy": 83.3,
        "hazard_macro_f1": 82.2,
        "occurred_accuracy": 83.3,
        "false_events": 33.3,
        "hazard_weighted_f1": 84.4,
        "rare_f1": 66.7,
    }
