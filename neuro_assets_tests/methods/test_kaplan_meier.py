import numpy as np
import pytest
from numpy.testing import assert_allclose

from neuro_assets.methods.kaplan_meier import kaplan_meier, log_rank_p
from neuro_assets.methods.risk_sets import product_limit
from neuro_assets_tests.r_reference.survival_case import OUTCOME, PATIENTS, R


def test_curves_agree_with_survfit():
    curves = kaplan_meier(OUTCOME, PATIENTS["site"]).query("days > 0")
    for column, values in R["curves"].items():
        expected = np.array(values, dtype=float)
        known = ~np.isnan(expected)
        assert_allclose(curves[column].to_numpy()[known], expected[known], atol=1e-8)


def test_product_limit_is_the_same_curve():
    curve = kaplan_meier(OUTCOME, ["all"] * len(OUTCOME))
    assert_allclose(product_limit(OUTCOME, curve["days"]), curve["survival"])


def test_log_rank_agrees_with_survdiff():
    assert log_rank_p(OUTCOME, PATIENTS["site"]) == pytest.approx(R["log_rank_p"])
