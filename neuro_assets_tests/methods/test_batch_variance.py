import numpy as np
import pandas as pd
import pytest

from neuro_assets.methods.batch_variance import batch_variance

CLASSES = np.array(list("abc") * 20)
LANES = np.random.default_rng(1).choice(list("1234"), 60)


def test_a_planted_lane_effect_has_the_partial_r_squared_of_two_regressions():
    x = np.random.default_rng(0).normal(size=(60, 8)) + (LANES == "1")[:, None] + 5 * (CLASSES == "a")[:, None]

    def unexplained(*factors):
        design = pd.get_dummies(pd.DataFrame(np.transpose(factors))).to_numpy(float)
        return ((x - design @ np.linalg.lstsq(design, x)[0]) ** 2).sum(axis=0)

    found = batch_variance(x, LANES, CLASSES, 0)
    assert found.explained == pytest.approx(np.mean(1 - unexplained(CLASSES, LANES) / unexplained(CLASSES)))
    assert found.by_chance == pytest.approx(3 / 57, abs=0.01)
    assert found.p_value == 1 / 200


def test_lanes_that_only_follow_the_classes_explain_nothing():
    x = np.random.default_rng(0).normal(size=(60, 8)) + 5 * (CLASSES == "a")[:, None]
    found = batch_variance(x, CLASSES, CLASSES, 0)
    assert (found.explained, found.p_value) == (0, 1)
