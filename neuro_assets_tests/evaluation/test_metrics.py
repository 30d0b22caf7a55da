import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics as peer

from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.intervals import correlation, mean_difference, proportion
from neuro_assets.evaluation.metrics import auc, auc_value, auprc, auprc_value, curve_points, rate

SEEDS = st.integers(0, 10_000)


def case(seed, n=40):
    random = np.random.default_rng(seed)
    truth = np.arange(n) < n * 0.3
    return truth, (truth + random.normal(size=n)).round(1)


@given(SEEDS)
def test_areas_and_curves_match_scikit_learn_with_ties(seed):
    truth, scores = case(seed)
    assert auc_value(truth, scores) == pytest.approx(peer.roc_auc_score(truth, scores))
    assert auprc_value(truth, scores) == pytest.approx(peer.average_precision_score(truth, scores))
    expected = peer.roc_curve(truth, scores, drop_intermediate=False)[:2]
    np.testing.assert_allclose(curve_points(truth, scores)[["false_positive_rate", "sensitivity"]].T, expected)


def test_the_auc_interval_covers_the_planted_value():
    planted = stats.norm.cdf(1 / np.sqrt(2))
    estimates = [auc(*case(seed)) for seed in range(100)]
    assert sum(estimate.ci_low <= planted <= estimate.ci_high for estimate in estimates) >= 92


@pytest.mark.parametrize("metric", [auc, auprc])
def test_copies_of_a_sample_and_repeats_do_not_narrow_an_interval(metric):
    truth, scores = case(1)
    once = metric(truth, scores)
    copied = metric(np.tile(truth, 3), np.tile(scores, 3), np.tile(np.arange(40), 3))
    for other in (copied, metric(truth, [scores] * 5)):
        assert (other.ci_low, other.ci_high, other.n) == pytest.approx((once.ci_low, once.ci_high, 40))


@pytest.mark.parametrize("metric", [auc, auprc])
def test_perfect_separation_of_a_few_patients_is_not_certainty(metric):
    estimate = metric([0, 0, 0, 1, 1, 1], [1, 2, 3, 4, 5, 6])
    assert estimate.value == 1
    assert estimate.ci_low < 0.6


def test_one_class_cannot_be_evaluated():
    with pytest.raises(Unsuited):
        auc([1, 1], [0.2, 0.4])


@given(st.integers(0, 30))
def test_proportions_match_scipy(hits):
    expected = stats.binomtest(hits, 30).proportion_ci(method="wilson")
    for estimate in (proportion(hits / 30, 30), rate(np.arange(30) < hits)):
        assert (estimate.ci_low, estimate.ci_high) == pytest.approx(tuple(expected), abs=1e-9)


@given(SEEDS)
def test_correlations_and_differences_match_scipy(seed):
    x, y = np.random.default_rng(seed).normal(size=(2, 25)).round(1)
    for ours, theirs in (
        (correlation(x, y), stats.pearsonr(x, y)),
        (mean_difference(x, y[:12]), stats.ttest_ind(x, y[:12], equal_var=False)),
        (mean_difference(x - y), stats.ttest_rel(x, y)),
    ):
        assert (ours.ci_low, ours.ci_high, ours.p_value) == pytest.approx(
            (*theirs.confidence_interval(), theirs.pvalue)
        )
    ranked = correlation(x, y, ranks=True)
    assert (ranked.value, ranked.p_value) == pytest.approx(tuple(stats.spearmanr(x, y)))
