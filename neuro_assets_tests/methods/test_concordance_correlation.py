import numpy as np

from neuro_assets.methods.concordance_correlation import concordance_correlation


def test_a_shift_lowers_agreement_though_the_order_is_kept():
    x = np.array([-1.0, 1, -1, 1])
    first, second = np.column_stack([x, x, x, 0 * x]), np.column_stack([x, x + 1, -x, 0 * x])
    np.testing.assert_allclose(concordance_correlation(first, second), [1, 2 / 3, -1, np.nan])
