import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression

from neuro_assets.methods.one_class import one_class_weights


@given(st.integers(0, 10_000), st.sampled_from([0.01, 1.0, 50.0]), st.sampled_from([0.1, 1.0, 30.0]))
def test_the_gradient_vanishes_at_the_weights(seed, penalty, size):
    x = np.random.default_rng(seed).normal(0.3, 1, (12, 60)) * size
    weights = one_class_weights(x, penalty)
    np.testing.assert_allclose(penalty * weights, (1 / (1 + np.exp((x @ weights).clip(max=700)))) @ x / 12, atol=1e-7)


def test_it_equals_two_class_regression_against_mirrored_samples():
    x = np.random.default_rng(0).normal(0.3, 1, (15, 40))
    peer = LogisticRegression(C=1 / 30, fit_intercept=False, tol=1e-12).fit(np.vstack([x, -x]), [1] * 15 + [0] * 15)
    np.testing.assert_allclose(one_class_weights(x), peer.coef_[0], atol=1e-6)
