import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from neuro_assets.errors import Unsuited
from neuro_assets.methods.linear_svm import calibrate, fit_calibrated_svm, fit_linear_svm, held_out_margins


def two_classes(seed, n=60, features=4, shift=1.0):
    rng = np.random.default_rng(seed)
    positive = np.arange(n) % 3 == 0
    x = rng.normal(size=(n, features)) + shift * positive[:, None]
    return x * rng.uniform(0.1, 50, features) + rng.normal(0, 100, features), positive


@given(st.integers(0, 1000), st.sampled_from([0.1, 1.0]))
def test_raw_weights_give_the_margins_of_a_machine_on_z_scores(seed, cost):
    x, positive = two_classes(seed)
    z = (x - x.mean(0)) / x.std(0, ddof=1)
    expected = SVC(kernel="linear", C=cost, tol=1e-8).fit(z, positive).decision_function(z)
    assert fit_linear_svm(x, positive, cost).margin(x) == pytest.approx(expected, abs=0.01)


def test_the_boundary_lies_midway_between_the_closest_points_and_ignores_a_constant():
    rule = fit_linear_svm([[0, 0.1], [2, 0.1], [6, 0.1], [9, 0.1]], [False, False, True, True], cost=100)
    assert rule.weights == pytest.approx([0.5, 0], abs=1e-4)
    assert rule.intercept == pytest.approx(-2, abs=1e-3)


@given(st.integers(0, 1000), st.sampled_from([1.5, 30.0]))
def test_calibration_is_a_logistic_fit_to_platts_targets(seed, shift):
    x, positive = two_classes(seed, features=1, shift=shift)
    margins = (x[:, 0] - x.mean()) / x.std() * 3 + 1
    target = np.where(positive, 21 / 22, 1 / 42)
    expected = LogisticRegression(C=1e12, tol=1e-10).fit(
        np.tile(margins, 2)[:, None], np.repeat([1, 0], 60), sample_weight=np.r_[target, 1 - target]
    )
    found = calibrate(margins, positive)
    assert (found.slope, found.offset) == pytest.approx((expected.coef_.item(), expected.intercept_.item()), abs=1e-4)


def test_margins_worse_than_chance_give_the_base_rate():
    assert calibrate([2, 1, -1, -2], [False, False, True, True]).probability([-5, 5]) == pytest.approx([0.5, 0.5])


def test_noise_that_the_machine_memorises_gets_no_confidence():
    x, positive = two_classes(0, n=90, features=300, shift=0)
    folds = np.arange(90) % 5
    fitted = fit_calibrated_svm(x, positive, folds)
    assert ((fitted.rule.margin(x) > 0) == positive).all()
    assert ((held_out_margins(x, positive, folds) > 0) == positive).mean() < 0.75
    assert fitted.probability(x).max() < 0.75


def test_the_log_odds_rule_gives_the_calibrated_probability():
    x, positive = two_classes(1)
    fitted = fit_calibrated_svm(x, positive, np.arange(60) % 5)
    log_odds = fitted.calibration.log_odds(fitted.rule).margin(x)
    assert 1 / (1 + np.exp(-log_odds)) == pytest.approx(fitted.probability(x))


@pytest.mark.parametrize(("x", "positive"), [([[1], [2]], [True, True]), ([[1], [np.nan]], [True, False])])
def test_one_class_or_a_missing_value_is_refused(x, positive):
    with pytest.raises(Unsuited):
        fit_linear_svm(x, positive)
