import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import stats

from neuro_assets.methods.ranks import average_ranks
from neuro_assets.methods.spearman import spearman

TIED = arrays(np.float32, (3, 12), elements=st.sampled_from([0, 0.5, 1, 2, 7, np.nan]))


@given(TIED)
def test_ranks_match_scipy_with_ties_and_gaps(values):
    np.testing.assert_array_equal(average_ranks(values), stats.rankdata(values, axis=1, nan_policy="omit"))


@given(st.integers(0, 10_000))
def test_correlations_match_scipy_over_the_genes_present(seed):
    random = np.random.default_rng(seed)
    samples, profiles = random.integers(0, 8, (4, 40)).astype(float), random.normal(size=(2, 40)).round(1)
    samples[1:][random.random((3, 40)) < 0.2] = np.nan
    expected = [[stats.spearmanr(row, profile, nan_policy="omit")[0] for profile in profiles] for row in samples]
    np.testing.assert_allclose(spearman(samples, profiles), expected, atol=1e-12)


def test_a_constant_or_empty_sample_has_no_correlation():
    assert np.isnan(spearman(np.array([[1.0, 1, 1], [np.nan] * 3]), np.array([[1.0, 2, 3]]))).all()
