import numpy as np
import pytest
from scipy.special import softmax
from scipy.stats import multivariate_normal

from neuro_assets.methods.shrunken_discriminant import fit_discriminants, fit_sharpness


@pytest.mark.parametrize("features", [5, 60])
@pytest.mark.parametrize("shrinkage", [0.2, 1.0])
def test_scores_are_gaussian_log_likelihoods(features, shrinkage):
    rng = np.random.default_rng(0)
    codes = np.arange(30) % 3
    x = (rng.normal(size=(30, features)) + rng.normal(size=(3, features))[codes]) * rng.uniform(1, 5, features) + 9
    pooled = np.mean([np.cov(x[codes == code].T) for code in range(3)], axis=0)
    diagonal = np.diag(np.diag(pooled) + np.median(np.diag(pooled)) / 10)
    covariance = (1 - shrinkage) * pooled + shrinkage * diagonal
    expected = np.array([multivariate_normal(x[codes == code].mean(axis=0), covariance).logpdf(x) for code in range(3)])
    found = fit_discriminants(x, codes, [shrinkage])[0].scores(x).T
    assert found - found[0] == pytest.approx(expected - expected[0])


def test_sharpness_undoes_a_planted_overconfidence():
    rng = np.random.default_rng(0)
    scores = rng.normal(size=(5000, 4)) * 2
    codes = rng.multinomial(1, softmax(scores, axis=1)).argmax(axis=1)
    assert fit_sharpness(scores * 20, codes).factor == pytest.approx(1 / 20, rel=0.06)
