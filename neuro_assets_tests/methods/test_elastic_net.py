import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit

from neuro_assets.errors import InputError, Unsuited
from neuro_assets.methods.elastic_net import logistic_path, penalty_grid, tune_logistic

GLMNET = json.loads((Path(__file__).parents[1] / "r_reference" / "elastic_net.json").read_text())


@pytest.fixture(params=GLMNET)
def case(request):
    return {name: np.array(value) for name, value in GLMNET[request.param].items()}


def test_penalties_are_glmnets(case):
    grid = penalty_grid(case["x"], case["y"], case["mixing"], count=12, ratio=0.02)
    np.testing.assert_allclose(grid, case["penalties"], rtol=1e-6)


@pytest.mark.parametrize(("options", "error"), [({}, 2e-3), ({"tolerance": 1e-8}, 1e-5)])
def test_weights_agree_with_glmnet(case, options, error):
    path = logistic_path(case["x"], case["y"], case["mixing"], case["penalties"], **options)
    np.testing.assert_allclose(path.weights, case["weights"], atol=error)
    np.testing.assert_allclose(path.intercepts, case["intercepts"], atol=10 * error)


@pytest.mark.parametrize("rule", ["best", "one_se"])
def test_cross_validation_agrees_with_glmnet(case, rule):
    fit = tune_logistic(case["x"], case["y"], case["folds"], case["mixing"], case["penalties"], rule == "one_se")
    np.testing.assert_allclose(fit.deviance, case["deviance"], atol=2e-3)
    np.testing.assert_allclose(fit.deviance_se, case["deviance_se"], atol=2e-3)
    assert fit.penalty == pytest.approx(case[rule])


def test_repeating_the_same_folds_does_not_shrink_the_standard_error(case):
    fit = tune_logistic(case["x"], case["y"], np.tile(case["folds"], (3, 1)), case["mixing"], case["penalties"])
    np.testing.assert_allclose(fit.deviance_se, case["deviance_se"], atol=2e-3)


@given(st.integers(0, 10**6), st.integers(8, 60), st.integers(3, 120), st.sampled_from([0, 0.5, 1]), st.integers(2, 30))
def test_the_optimality_conditions_hold_with_twin_and_constant_features(seed, n, p, mixing, count):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(n, 3)) @ rng.normal(size=(3, p)) + rng.normal(size=(n, p)) * 10 ** rng.uniform(-3, 0)
    x[:, 1], x[:, 2] = 1e4 * x[:, 0], 0.1
    y = x[:, 0] + rng.normal(size=n) * rng.integers(2)
    y = y > np.quantile(y, 0.7)
    path = logistic_path(x, y, mixing, penalty_grid(x, y, mixing, count, 1e-3))
    assert not path.weights[:, 2].any()
    for penalty, intercept, weights in zip(path.penalties, path.intercepts, path.weights, strict=True):
        residual = y - expit(x @ weights + intercept)
        varying = np.delete(x, 2, axis=1)
        b = np.delete(weights, 2) * varying.std(axis=0)
        pull = residual @ (varying - varying.mean(axis=0)) / varying.std(axis=0) / n / penalty - (1 - mixing) * b
        assert np.abs(pull).max() < mixing + 2e-3
        np.testing.assert_allclose(pull[b != 0], mixing * np.sign(b[b != 0]), atol=2e-3)


def test_unusable_input_is_refused():
    x, y = np.arange(12.0).reshape(6, 2), np.array([1, 0, 0, 0, 0, 0])
    with pytest.raises(Unsuited, match="only one class"):
        tune_logistic(x, y, np.arange(6) % 3)
    with pytest.raises(InputError, match="missing"):
        logistic_path(np.where(x > 10, np.nan, x), y)
    with pytest.raises(InputError, match="decreasing"):
        logistic_path(x, y, penalties=np.array([0.1, 0.2]))
