import numpy as np
import pytest

from neuro_assets.errors import Unsuited
from neuro_assets.methods.optimal_cut import optimal_cut
from neuro_assets_tests.r_reference.survival_case import OUTCOME, PATIENTS, R


def test_agrees_with_maxstat():
    cut, expected = optimal_cut(PATIENTS["x"], OUTCOME), R["cut"]
    assert (cut.value, cut.statistic) == pytest.approx((expected["value"], expected["statistic"]))
    assert cut.p_value == pytest.approx(min(expected["lau92"], expected["lau94"]))


def test_noise_passes_the_naive_test_often_and_the_corrected_one_rarely():
    cuts = [optimal_cut(noise, OUTCOME) for noise in np.random.default_rng(0).normal(size=(1000, len(OUTCOME)))]
    assert np.mean([cut.naive_p_value < 0.05 for cut in cuts]) > 0.3
    assert 0.01 < np.mean([cut.p_value < 0.05 for cut in cuts]) <= 0.05


def test_a_constant_score_has_no_cut():
    with pytest.raises(Unsuited):
        optimal_cut(np.ones(len(OUTCOME)), OUTCOME)
