import numpy as np
import pytest
from scipy.special import expit

from neuro_assets.errors import Unsuited
from neuro_assets.methods.binary_calibration import calibration_slope


def test_two_groups_give_the_log_odds_ratio_and_woolfs_error():
    positive = np.repeat([True, False, True, False], [10, 30, 25, 15])
    slope = calibration_slope(positive, expit(np.repeat([-1.0, 1.0], 40)))
    assert slope.value == pytest.approx(np.log(25 / 15 * 30 / 10) / 2, rel=1e-5)
    assert slope.standard_error == pytest.approx(np.sqrt(1 / 10 + 1 / 30 + 1 / 25 + 1 / 15) / 2, rel=1e-5)


def test_separated_classes_have_no_slope():
    with pytest.raises(Unsuited, match="do not overlap"):
        calibration_slope(np.array([False, False, True, True]), np.array([0.1, 0.2, 0.7, 0.8]))
