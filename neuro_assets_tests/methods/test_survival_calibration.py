import numpy as np
from numpy.testing import assert_allclose

from neuro_assets.methods.risk_sets import follow_up
from neuro_assets.methods.survival_calibration import survival_calibration


def test_true_probabilities_are_calibrated_despite_censoring():
    random = np.random.default_rng(0)
    hazard = np.exp(random.normal(size=6000))
    death, censoring = random.exponential(1 / hazard), random.uniform(0, 2, 6000)
    outcome = follow_up(np.minimum(death, censoring), death < censoring)
    table = survival_calibration(np.exp(-hazard), outcome, 1, 3)
    assert table["n"].tolist() == [2000] * 3
    assert_allclose(table["observed"], table["predicted"], atol=0.03)


def test_a_group_not_followed_to_the_horizon_is_left_out():
    table = survival_calibration(np.array([0.1, 0.2, 0.8, 0.9]), follow_up([1, 9, 2, 3], [1, 0, 0, 0]), 5, 2)
    assert table[["group", "observed"]].to_numpy().tolist() == [[1, 0.5]]
