import numpy as np
import pandas as pd
import pytest
from scipy.stats import ttest_1samp

from neuro_assets.catalog.modalities.single_cell import Cohort
from neuro_assets.catalog.settings.prostate import Clustering
from neuro_assets.errors import Unsuited
from neuro_assets.ingest import cell_counts
from neuro_assets.ingest.gene_names import GeneNames, shipped_table
from neuro_assets.simulate import prostate_truth
from neuro_assets.studies.prostate.cell_clustering import cluster_cells
from neuro_assets.studies.prostate.cell_scoring import by_donor
from neuro_assets.warehouse.tables.core import EXCLUSIONS


@pytest.fixture
def spec(tmp_path):
    """Two donors whose dense tables share barcodes. Each has a dying cell and a near-empty droplet."""
    files, genes = [], [*prostate_truth.genes().index[:300], "MT-CO1"]
    for seed, donor in enumerate("AB"):
        counts = pd.DataFrame(np.random.default_rng(seed).poisson(3, (301, 40)), genes).add_prefix("c")
        counts.loc["MT-CO1", "c0"], counts.loc[genes[20:], "c1"] = 200, 0
        counts.drop(genes[seed]).to_csv(tmp_path / f"{donor}.csv")
        files.append({"file": tmp_path / f"{donor}.csv", "donor": donor})
    return Cohort(name="cells", cells={"files": files})


def test_quality_control_and_normalisation_follow_the_paper(spec, tmp_path):
    anndata = pytest.importorskip("anndata")
    result = cluster_cells(spec, GeneNames(shipped_table()), Clustering(umap=False))
    assert sorted(result.tables[EXCLUSIONS]["item"]) == ["A_c0", "A_c1", "B_c0", "B_c1"]
    result.files["cells.h5ad"](tmp_path / "cells.h5ad")
    data, counts = anndata.read_h5ad(tmp_path / "cells.h5ad"), pd.read_csv(tmp_path / "B.csv", index_col=0)["c7"]
    assert data.shape == (76, 299)
    np.testing.assert_allclose(data.to_df().loc["B_c7"], np.log2(1 + 1e4 * counts / counts.sum())[data.var_names], 1e-5)


def test_without_the_extra_the_cohort_is_unsuited_with_the_remedy(spec, monkeypatch):
    monkeypatch.setattr(cell_counts, "find_spec", lambda name: None)
    with pytest.raises(Unsuited, match=r"neuro-assets\[single-cell\]"):
        cluster_cells(spec, GeneNames(shipped_table()), Clustering())


@pytest.mark.parametrize("cells", [5, 500])
def test_more_cells_do_not_narrow_a_test_of_donors(cells):
    effects = {"A": 1.0, "B": 0.2, "C": -0.3, "D": 0.9}
    rows = pd.DataFrame(
        [(donor, inside, effect * inside) for donor, effect in effects.items() for inside in (False, True)] * cells
    )
    estimate = by_donor(rows[2], rows[1], rows[0])
    assert (estimate.n, estimate.p_value) == pytest.approx((4, ttest_1samp(list(effects.values()), 0).pvalue))
