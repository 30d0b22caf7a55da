import numpy as np
import pytest

from neuro_assets.methods.random_effects import pool_effects

# The 13 BCG vaccine trials (Colditz et al. 1994): ill and well among the vaccinated, then among the controls.
BCG = np.array(
    [
        [4, 6, 3, 62, 33, 180, 8, 505, 29, 17, 186, 5, 27],
        [119, 300, 228, 13536, 5036, 1361, 2537, 87886, 7470, 1699, 50448, 2493, 16886],
        [11, 29, 11, 248, 47, 372, 10, 499, 45, 65, 141, 3, 29],
        [128, 274, 209, 12619, 5761, 1079, 619, 87892, 7232, 1600, 27197, 2338, 17825],
    ]
)


def test_reproduces_the_published_pooling_of_the_bcg_trials():
    a, b, c, d = BCG
    pooled = pool_effects(np.log(a / (a + b) * (c + d) / c), np.sqrt(1 / a - 1 / (a + b) + 1 / c - 1 / (c + d)))
    found = [pooled.estimate, pooled.se, pooled.tau_squared, pooled.i_squared]
    assert found == pytest.approx([-0.7141, 0.1787, 0.3088, 0.9212], abs=1e-4)


def test_cohorts_that_agree_pool_as_one():
    pooled = pool_effects([0.3] * 4, [0.2] * 4)
    assert [pooled.estimate, pooled.se, pooled.i_squared] == pytest.approx([0.3, 0.1, 0])
