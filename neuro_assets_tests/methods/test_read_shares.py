import numpy as np

from neuro_assets.methods.read_shares import expressed, floor_below, read_shares


def test_a_feature_high_in_one_small_type_passes_the_filter():
    counts = np.tile([1000.0, 1, 1, 0], (42, 1))
    counts[40:, 1] = 5000
    counts[0, 2] = 5000
    labels = np.array(["common"] * 40 + ["rare"] * 2)
    assert list(expressed(read_shares(counts), labels, 0.75, 0.05)) == [True, True, False, False]


def test_the_floor_is_an_order_below_the_smallest_share():
    assert floor_below(np.array([[0, 3e-9, 0.5]])) == 1e-10
