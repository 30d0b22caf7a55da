import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from neuro_assets.errors import Unsuited
from neuro_assets.methods.moderated_t import moderated_t
from neuro_assets_tests.r_reference.outputs import r_output

R = r_output("expression_methods")


@pytest.mark.parametrize("case", R["limma"])
@pytest.mark.parametrize("field", ["log_fold_change", "mean", "t", "p_value", "fdr", "prior_variance"])
def test_agrees_with_limma(case, field):
    expected = R["limma"][case]
    result = moderated_t(np.array(expected["values"], dtype=float), R["group"])
    np.testing.assert_allclose(getattr(result, field), np.array(expected[field], dtype=float), rtol=1e-6, atol=1e-10)


@given(st.integers(0, 1000))
def test_exchanging_the_groups_turns_the_sign(seed):
    values, group = np.random.default_rng(seed).normal(size=(20, 9)), np.arange(9) < 4
    np.testing.assert_allclose(moderated_t(values, group).t, -moderated_t(3 * values + 7, ~group).t)


def test_a_gene_missing_in_one_group_ends_nothing_else():
    values, group = np.random.default_rng(0).normal(size=(20, 9)), np.arange(9) < 4
    values[0, group] = np.nan
    assert np.isnan(moderated_t(values, group).fdr).tolist() == [True] + [False] * 19


def test_one_group_is_refused():
    with pytest.raises(Unsuited, match="both groups"):
        moderated_t(np.ones((3, 4)), [True] * 4)
