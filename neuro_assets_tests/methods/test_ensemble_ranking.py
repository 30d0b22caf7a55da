import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import normalized_mutual_info_score

from neuro_assets.errors import Unsuited
from neuro_assets.methods.ensemble_ranking import METHODS, rank_features
from neuro_assets.methods.forest_importance import forest_importance
from neuro_assets.methods.mutual_information import mutual_information
from neuro_assets.methods.relieff import relieff

seeds = st.integers(0, 10_000)


def planted(seed, n=40, features=12, shift=3.0):
    """Column 3 separates the classes. Low values are tied at a floor, and the last column is constant."""
    positive = np.arange(n) % 3 == 0
    x = np.random.default_rng(seed).normal(size=(n, features))
    x[:, 3] += shift * positive
    x[:, -1] = 0.1
    return np.maximum(x, -0.8), positive


@given(seeds)
def test_mutual_information_is_scikit_learns_on_sturges_bins(seed):
    x, positive = planted(seed)
    expected = [
        normalized_mutual_info_score(
            positive, np.digitize(column, np.histogram_bin_edges(column, "sturges")[1:-1]), average_method="geometric"
        )
        for column in x.T[:-1]
    ]
    assert mutual_information(x, positive) == pytest.approx([*expected, 0])


@given(seeds, st.integers(6, 40))
def test_relieff_matches_a_loop_over_samples(seed, n):
    x, positive = planted(seed, n)
    scaled = x / np.maximum(np.ptp(x, axis=0), 1e-9)
    expected = np.zeros(x.shape[1])
    for i in range(n):
        gaps = np.abs(scaled - scaled[i])
        others = sorted(set(range(n)) - {i}, key=lambda j: gaps[j].sum())
        expected += gaps[[j for j in others if positive[j] != positive[i]][:10]].mean(axis=0)
        expected -= gaps[[j for j in others if positive[j] == positive[i]][:10]].mean(axis=0)
    assert relieff(x, positive) == pytest.approx(expected / n)


@given(seeds)
def test_the_rank_criteria_follow_scipys_mann_whitney_test(seed):
    x, positive = planted(seed)
    x, folds = x[:, :-1], np.arange(40) % 4
    scores = rank_features(x, positive, folds, 0).scores[0]
    a, b = x[(folds > 0) & positive], x[(folds > 0) & ~positive]
    test = stats.mannwhitneyu(a, b, use_continuity=False, method="asymptotic")
    for method, criterion in (("roc", abs(test.statistic - len(a) * len(b) / 2)), ("wilcoxon", -test.pvalue)):
        ranks = stats.rankdata(criterion)
        assert scores[METHODS.index(method)] == pytest.approx((ranks - ranks.min()) / np.ptp(ranks))


def test_the_forest_finds_a_class_in_the_middle_of_a_feature_which_ranks_cannot():
    x = np.random.default_rng(0).normal(size=(300, 9))
    importance = forest_importance(x, np.abs(x[:, 5]) < 0.67, np.random.default_rng(0))
    assert importance[5] > 2 * np.abs(np.delete(importance, 5)).max()


@given(seeds)
def test_the_planted_feature_comes_first_and_scores_stay_in_range(seed):
    x, positive = planted(seed)
    ranking = rank_features(x, positive, np.arange(40) % 4, seed)
    assert ranking.order[0] == 3
    assert ranking.by_method[:, 3].min() > 0.7
    assert 0 <= ranking.scores.min() <= ranking.scores.max() <= 1


def test_a_folds_scores_do_not_depend_on_its_own_samples():
    x, positive = planted(0)
    folds = np.arange(40) % 4
    changed = np.where((folds == 0)[:, None], x[::-1] * 7, x)
    assert np.array_equal(*(rank_features(values, positive, folds, 1).scores[0] for values in (x, changed)))


def test_a_class_confined_to_one_fold_is_refused():
    x, positive = planted(0)
    with pytest.raises(Unsuited, match="both classes"):
        rank_features(x, positive, np.arange(40) % 3, 0)
