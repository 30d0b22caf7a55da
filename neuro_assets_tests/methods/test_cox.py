import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from neuro_assets.errors import InputError, Unsuited
from neuro_assets.methods.cox import baseline_hazard, fit_cox, proportional_hazards
from neuro_assets.methods.risk_sets import RiskSets, follow_up
from neuro_assets_tests.r_reference.survival_case import OUTCOME, PATIENTS, R

DESIGN = PATIENTS[["x", "age", "treated"]]


@pytest.mark.parametrize(("name", "strata"), [("plain", None), ("stratified", PATIENTS["site"])])
def test_agrees_with_coxph_and_cox_zph(name, strata):
    fit, expected = fit_cox(DESIGN, OUTCOME, strata), R[name]
    for column in ("log_hr", "se", "p_value", "ci_low", "ci_high"):
        assert_allclose(fit.terms[column], expected[column], rtol=1e-6)
    assert_allclose([fit.null_log_likelihood, fit.log_likelihood], expected["log_likelihood"])
    assert fit.p_value == pytest.approx(expected["lr_p"])
    assert_allclose(proportional_hazards(fit, DESIGN, OUTCOME, strata)["p_value"], expected["zph"], rtol=1e-6)


def test_predicted_survival_agrees_with_survfit_and_ends_with_the_follow_up():
    predictor = (DESIGN @ fit_cox(DESIGN, OUTCOME).coefficients).to_numpy()
    hazard = baseline_hazard(predictor, OUTCOME, [*R["horizons"], 1000])
    assert_allclose(np.exp(-np.outer(hazard[:3], np.exp(predictor[:4]))), R["survival"], rtol=1e-6)
    assert np.isnan(hazard[3])


@given(st.lists(st.tuples(st.integers(0, 4), st.booleans(), st.floats(-3, 3)), max_size=15))
def test_likelihood_is_efrons_by_brute_force(rows):
    time, event, predictor = map(np.array, zip((2, True, 0.5), *rows, strict=True))
    expected = predictor[event].sum()
    for moment in set(time[event]):
        tied, followed = np.exp(predictor[event & (time == moment)]), np.exp(predictor[time >= moment])
        expected -= sum(np.log(followed.sum() - k / len(tied) * tied.sum()) for k in range(len(tied)))
    assert RiskSets(follow_up(time, event)).log_likelihood(predictor) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("columns", "reason"),
    [
        ({"flat": 1.0}, "flat is the same"),
        ({"a": PATIENTS["x"], "b": 2 * PATIENTS["x"]}, "told apart"),
        ({"x": PATIENTS["x"], "died": PATIENTS["event"]}, "died is unbounded"),
    ],
)
def test_undetermined_effects_are_refused_with_the_reason(columns, reason):
    with pytest.raises(Unsuited, match=reason):
        fit_cox(pd.DataFrame(columns, PATIENTS.index), OUTCOME)


@pytest.mark.parametrize(("time", "event"), [([1, -1], [1, 0]), ([1, np.nan], [1, 0]), ([1, 2], [1, 2]), ([1], [1, 0])])
def test_bad_follow_up_is_refused(time, event):
    with pytest.raises(InputError):
        follow_up(time, event)
