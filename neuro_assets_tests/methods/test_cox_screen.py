import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from neuro_assets.methods.cox import fit_cox
from neuro_assets.methods.cox_screen import cox_screen
from neuro_assets_tests.r_reference.survival_case import GENES, OUTCOME, R


def test_agrees_with_coxph_gene_by_gene():
    assert_allclose(cox_screen(pd.DataFrame(GENES), OUTCOME)[["log_hr", "se", "p_value"]], R["screen"], rtol=1e-6)


def test_a_gene_that_cannot_be_fitted_spoils_no_other():
    genes = pd.DataFrame({"flat": 0.1, "separates": OUTCOME.event * 1.0, "gaps": np.nan, "good": GENES[:, 0]})
    found = cox_screen(genes, OUTCOME)["log_hr"]
    assert_allclose(found, [np.nan, np.nan, np.nan, R["screen"][0][0]], rtol=1e-6)


@given(st.integers(0, 1000))
def test_skewed_genes_with_strong_effects_converge(seed):
    noise = np.random.default_rng(seed).normal(size=len(OUTCOME))
    gene = pd.DataFrame({"skewed": np.exp(2 * noise - OUTCOME.time / 5)})
    assert_allclose(cox_screen(gene, OUTCOME)["log_hr"], fit_cox(gene, OUTCOME).coefficients, rtol=1e-6)
