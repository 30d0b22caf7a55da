import numpy as np
import pytest
from scipy.stats import spearmanr

from neuro_assets.methods.profile_outliers import profile_agreement


def test_a_scrambled_profile_is_the_outlier_and_correlations_are_scipys():
    rng = np.random.default_rng(0)
    counts = rng.poisson(rng.lognormal(1, 2, 200), (30, 200)).astype(float)
    counts[7] = rng.permutation(counts[7])
    agreement = profile_agreement(counts)
    assert agreement.mean_correlation == pytest.approx((spearmanr(counts.T).statistic.sum(axis=0) - 1) / 29)
    assert list(np.flatnonzero(agreement.outliers)) == [7]
