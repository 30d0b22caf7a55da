import numpy as np
from sklearn.metrics import adjusted_rand_score

from neuro_assets.methods.harmony import harmony
from neuro_assets.methods.snn_clusters import snn_clusters


def test_donors_are_mixed_and_a_type_that_one_donor_alone_has_is_kept():
    rng = np.random.default_rng(0)
    donor, kind = np.repeat([0, 1, 2], 300), rng.integers(3, size=900)
    kind[:60] = 3
    cells = 12 * np.eye(10)[kind] + 5 * np.eye(10)[5 + donor] + rng.normal(size=(900, 10))
    assert adjusted_rand_score(kind, snn_clusters(cells, resolution=0.3)) < 0.7
    assert adjusted_rand_score(kind, snn_clusters(harmony(cells, donor), resolution=0.3)) > 0.98


def test_one_donor_needs_no_correction():
    cells = np.random.default_rng(0).normal(size=(50, 3))
    np.testing.assert_array_equal(harmony(cells, np.zeros(50)), cells)
