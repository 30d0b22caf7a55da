import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from neuro_assets.ingest.gene_sets import read_gene_sets
from neuro_assets.methods.estimate import estimate
from neuro_assets.methods.immunophenoscore import immunophenoscore
from neuro_assets.methods.ssgsea import ssgsea
from neuro_assets_tests.r_reference.outputs import r_output

R = r_output("expression_methods")
VALUES, SETS = pd.DataFrame(R["values"]), R["ssgsea"]["sets"]


@pytest.mark.parametrize("values", [VALUES, VALUES.astype("float32"), (VALUES - 4).round(1).astype("float32")])
def test_agrees_with_gsva_on_ties(values):
    np.testing.assert_allclose(ssgsea(values, SETS).T, R["ssgsea"]["raw"], rtol=1e-6)


@given(st.integers(0, 1000))
def test_a_sample_is_scored_alone_on_the_genes_that_it_has(seed):
    gaps = VALUES.mask(np.random.default_rng(seed).random(VALUES.shape) < 0.2)
    np.testing.assert_allclose(ssgsea(gaps, SETS).loc[[3]], ssgsea(gaps[[3]].dropna(), SETS))


def test_a_set_with_no_measured_gene_has_no_score():
    assert ssgsea(VALUES, {"absent": ["nothing"]})["absent"].isna().all()


def test_estimate_matches_its_published_output(real_data):
    folder = real_data / "reference/estimate"
    expression = pd.read_csv(folder / "sample_input.txt.gz", sep="\t")
    common = pd.read_csv(folder / "common_genes.txt.gz", sep="\t")["GeneSymbol"]
    published = pd.read_csv(folder / "sample_estimate.gct", sep="\t", skiprows=2).iloc[:, 2:]
    scores = estimate(expression, *read_gene_sets(folder / "SI_geneset.gmt").values(), common)
    np.testing.assert_allclose(scores[["stromal", "immune", "total"]].T, published, rtol=1e-6)
    assert scores["purity"].iloc[0] == pytest.approx(0.8316, abs=2e-4)


def test_immunophenoscore_by_hand():
    """The five values have mean 0 and SD 2. MHC is 1, and the effector class (mean(1, -1) + -(-1)) / 2."""
    expression = pd.DataFrame({"s": [2.0, 2, -2, -2, 0], "lacking": [np.nan, 2, -2, -2, 0]}, index=list("ABCDE"))
    rows = [("A", "a", "MHC", 1), ("B", "b", "EC", 1), ("C", "b", "EC", 1), ("D", "d", "EC", -1), ("Z", "z", "EC", 1)]
    scores = immunophenoscore(expression, pd.DataFrame(rows, columns=["gene", "factor", "class", "weight"]))
    assert scores.loc["s"].tolist() == [1.5, 5]
    assert scores.loc["lacking"].isna().all()
