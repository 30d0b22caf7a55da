import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from neuro_assets.errors import Unsuited
from neuro_assets.methods.penalised_cox import lasso_cox, ridge_cox
from neuro_assets.methods.risk_sets import RiskSets, follow_up
from neuro_assets_tests.r_reference.survival_case import GENES, OUTCOME, R

UNTIED, FOLDS = follow_up(R["untied"], OUTCOME.event), np.array(R["folds"])


def test_lasso_agrees_with_cv_glmnet():
    fit, expected = lasso_cox(GENES, UNTIED, FOLDS, steps=15), R["lasso"]
    assert_allclose(fit.penalties, expected["penalties"], rtol=1e-6)
    assert_allclose(fit.path, expected["coefficients"], atol=1e-4)
    assert_allclose(fit.deviance, expected["deviance"], rtol=1e-4)
    assert fit.penalties[fit.best] == pytest.approx(expected["best"])


def test_ridge_agrees_with_cv_glmnet():
    expected = R["ridge"]
    fit = ridge_cox(GENES, UNTIED, FOLDS, np.array(expected["penalties"]))
    assert_allclose(fit.path, expected["coefficients"], atol=1e-4)
    assert_allclose(fit.deviance, expected["deviance"], rtol=1e-3)
    assert fit.penalties[fit.best] == pytest.approx(expected["best"])


@settings(max_examples=8)
@given(st.integers(0, 1000))
def test_optimality_holds_with_ties_copies_constants_and_more_genes_than_patients(seed):
    outcome, folds = OUTCOME[:50], FOLDS[:50] % 2
    x = np.column_stack([GENES[:50], GENES[:50, 0], np.random.default_rng(seed).normal(size=(50, 60))])
    scaled, sets = (x - x.mean(axis=0)) / x.std(axis=0), RiskSets(outcome)
    with_constant = np.column_stack([x, np.full(50, 0.1)])

    lasso = lasso_cox(with_constant, outcome, folds, steps=12)
    for penalty, beta in zip(lasso.penalties, lasso.path[:, :-1], strict=True):
        gradient = sets.residuals(x @ beta) @ scaled / 50
        assert abs(gradient).max() <= penalty + 1e-5
        assert_allclose(gradient[beta != 0], penalty * np.sign(beta[beta != 0]), atol=1e-5)
    ridge = ridge_cox(with_constant, outcome, folds)
    for penalty, beta in zip(ridge.penalties, ridge.path[:, :-1], strict=True):
        assert_allclose(sets.residuals(x @ beta) @ scaled / 50, penalty * beta * x.std(axis=0), atol=1e-3)
    assert not lasso.path[:, -1].any() and not ridge.path[:, -1].any()


@pytest.mark.parametrize("fit", [lasso_cox, ridge_cox])
def test_constant_features_alone_are_refused(fit):
    with pytest.raises(Unsuited, match="no feature varies"):
        fit(np.ones((len(OUTCOME), 3)), OUTCOME, FOLDS)


def test_ridge_on_leading_components_predicts_as_the_exact_one(monkeypatch):
    random = np.random.default_rng(0)
    x = GENES[:, :5] @ random.normal(size=(5, 300)) + random.normal(size=(len(GENES), 300))
    exact = x @ ridge_cox(x, OUTCOME, FOLDS).coefficients
    monkeypatch.setattr("neuro_assets.methods.penalised_cox.MAX_COMPONENTS", 30)
    assert 0.99 < np.corrcoef(exact, x @ ridge_cox(x, OUTCOME, FOLDS).coefficients)[0, 1] < 1 - 1e-9
