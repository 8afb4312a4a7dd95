from itertools import product

import numpy as np
import pytest
from scipy import stats

from nluaug_hf.study.statistics import average, difference, holm, seeds_needed, wilcoxon


@pytest.mark.parametrize(
    ("wins", "published", "exact"), [(10, 0.005062, 0.001953), (5, 0.043114, 0.0625)]
)
def test_the_papers_p_values_are_the_normal_approximation(wins, published, exact):
    gains = np.arange(1, wins + 1) / 100
    assert stats.wilcoxon(gains, method="asymptotic").pvalue == pytest.approx(published, abs=1e-6)
    assert wilcoxon(gains) == pytest.approx(exact, abs=1e-6)


def test_ties_and_zeros_get_the_exact_value():
    gains = [0.3 - 0.2, 0.1, -0.1, 0.2, 0.2, 0.4, 0.0]
    ranks = np.array([2, 2, 2, 4.5, 4.5, 6])
    sums = [ranks @ signs for signs in product((0, 1), repeat=6)]
    assert wilcoxon(gains) == pytest.approx(2 * np.mean(np.array(sums) >= 19))
    assert wilcoxon([0.0] * 8) == 1


def test_the_interval_is_students():
    gains = [0.01, 0.03, -0.005, 0.02]
    _, mean, margin, _ = difference(gains)
    expected = stats.ttest_1samp(gains, 0).confidence_interval()
    assert (mean - margin, mean + margin) == pytest.approx(expected)
    assert np.isnan(difference([0.01]).margin) and difference([0.01]).p is None


def test_folds_count_for_less_than_independent_seeds():
    gains = [0.01, 0.03, 0.005, 0.02, 0.035]
    plain = stats.ttest_1samp(gains, 0)
    # The variance grows from 1/5 to 1/5 + 1/4.
    assert difference(gains, folds=5).p == pytest.approx(2 * stats.t.sf(plain.statistic / 1.5, 4))
    assert plain.pvalue < 0.05 < difference(gains, folds=5).p
    assert difference([0.0] * 5, folds=5, items=40).p == 1


@pytest.mark.parametrize("folds", [2, 3, 5])
@pytest.mark.parametrize("jitter", [0, 1e-17, 1e-4])
def test_one_more_right_answer_in_each_fold_is_not_certain(folds, jitter):
    gains = [1 / 32 + jitter * fold for fold in range(folds)]
    found = difference(gains, folds, items=32)
    assert found.p > 0.3 and found.margin > found.mean


def test_equal_gains_never_give_an_interval_of_no_width():
    for folds in (None, 3):
        assert difference([0.0] * 3, folds, items=50).margin > 1 / 50
        assert np.isnan(difference([0.02] * 3, folds).margin)
    assert difference([0.02] * 3, folds=3).p is None
    assert difference([0.25] * 5, folds=5, items=200).p < 0.001


def test_many_seeds_do_not_make_up_for_few_test_rows():
    assert difference([0.1] * 10, items=10).p > 0.5
    assert difference([0.1] * 10, items=1000).p == wilcoxon([0.1] * 10) < 0.01


def test_the_mean_over_corpora_is_welchs():
    first, second = [0.01, 0.03, 0.02], [0.0, 0.05, -0.01, 0.02, 0.04]
    found = average([[difference(first)], [difference(second)]])
    expected = stats.ttest_ind(first, np.negative(second), equal_var=False)
    assert found.p == pytest.approx(expected.pvalue)
    assert 2 * (found.mean - found.margin) == pytest.approx(expected.confidence_interval().low)


def test_more_shares_of_a_corpus_add_neither_weight_nor_certainty():
    first, second = difference([0.01, 0.03, 0.02]), difference([0.0, 0.05, -0.01])
    assert average([[first] * 4, [second]]) == pytest.approx(average([[first], [second]]))


def test_with_no_effect_a_verdict_is_rare():
    random = np.random.default_rng(0)
    gains = (random.binomial(32, 0.02, (300, 2)) - random.binomial(32, 0.02, (300, 2))) / 32
    assert np.mean([pair[0] == pair[1] != 0 for pair in gains]) > 0.05
    assert min(difference(pair, folds=2, items=32).p for pair in gains) > 0.05


def test_holm():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert holm([0.6, None, 0.02]) == [1.0, None, 0.06]


@pytest.mark.parametrize(("methods", "seeds"), [(1, 6), (2, 7), (4, 8)])
def test_seeds_needed(methods, seeds):
    assert seeds_needed(methods) == seeds
    best = [holm([wilcoxon(range(1, n + 1))] * methods)[0] for n in (seeds - 1, seeds)]
    assert best[1] < 0.05 < best[0]
