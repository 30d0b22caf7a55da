import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from neuro_assets.methods.exclusivity import pair_tests
from neuro_assets.methods.fisher import fisher_tests
from neuro_assets.methods.mantel_haenszel import mantel_haenszel
from neuro_assets_tests.r_reference.outputs import r_output

R = {name: np.array(value) for name, value in r_output("count_tests").items()}


def test_fisher_agrees_with_r():
    tests = fisher_tests(R["mutated"] @ R["group"], R["mutated"].sum(axis=1), R["group"].sum(), 60)
    np.testing.assert_allclose(tests.p_value, R["fisher_p"], rtol=1e-6)


@given(st.lists(st.tuples(*[st.integers(0, 300)] * 4), min_size=1, max_size=4))
def test_any_tables_agree_with_scipy(tables):
    a, b, c, d = np.array(tables).T
    tests = fisher_tests(a, a + b, a + c, a + b + c + d)
    for side, found in {"two-sided": tests.p_value, "greater": tests.p_more + tests.p_equal}.items():
        expected = [stats.fisher_exact(np.reshape(table, (2, 2)), side).pvalue for table in tables]
        np.testing.assert_allclose(found, expected, rtol=1e-6, atol=1e-300)


def test_mantel_haenszel_agrees_with_r():
    tests = mantel_haenszel(R["mutated"] == 1, R["group"] == 1, R["strata"])
    np.testing.assert_allclose(tests.p_value, R["stratified_p"], rtol=1e-6)
    np.testing.assert_allclose(tests.odds_ratio, R["stratified_odds_ratio"].astype(float), rtol=1e-6)


def test_an_outcome_that_never_varies_has_no_stratified_test():
    assert np.isnan(mantel_haenszel(np.zeros((1, 60), bool), R["group"] == 1, R["strata"]).p_value).all()


def test_exclusivity_counts_samples_without_a_mutation():
    """4 and 3 of 10 samples, none in both: P(X = 0) = 20 / 120, of which the mid-p takes half."""
    mutated = pd.DataFrame([[1] * 4 + [0] * 6, [0] * 4 + [1] * 3 + [0] * 3], index=["KRAS", "EGFR"])
    pair = pair_tests(mutated).iloc[0]
    assert (pair["p_exclusive"], pair["p_co_occurring"]) == pytest.approx((1 / 12, 11 / 12))
