import numpy as np
import pytest
from numpy.testing import assert_allclose

from neuro_assets.errors import Unsuited
from neuro_assets.methods.concordance import c_index, mean_concordance, time_auc
from neuro_assets_tests.r_reference.survival_case import OUTCOME, PATIENTS, R

RISK = np.array(R["rounded"])


def test_c_index_and_its_error_agree_with_concordance():
    found = c_index(RISK, OUTCOME)
    assert [found.value, found.se] == pytest.approx(R["concordance"])
    found = c_index(RISK, OUTCOME, PATIENTS["site"])
    assert [found.value, found.se] == pytest.approx(R["stratified_concordance"])


def test_auc_agrees_with_risk_regression():
    found = [time_auc(RISK, OUTCOME, horizon) for horizon in R["horizons"]]
    assert_allclose([auc.value for auc in found], R["auc"], rtol=1e-6)
    assert_allclose([auc.se for auc in found], R["auc_se"], rtol=0.03)


def test_repeats_of_one_score_add_no_certainty():
    once = c_index(RISK, OUTCOME)
    assert mean_concordance([once] * 5).se == pytest.approx(once.se)
    assert (once - c_index(2 * RISK, OUTCOME)).se == 0


def test_a_horizon_past_the_follow_up_is_refused():
    with pytest.raises(Unsuited):
        time_auc(RISK, OUTCOME, 1000)
