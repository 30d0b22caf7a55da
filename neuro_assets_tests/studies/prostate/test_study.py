"""The whole study, as the demo and the real catalog build it."""

import io

import networkx as nx
import pandas as pd
import pytest

import neuro_assets
from neuro_assets.catalog.settings.prostate import Comparison
from neuro_assets.ingest.gene_names import GeneNames, shipped_table
from neuro_assets.simulate import lung_truth, prostate_truth
from neuro_assets.studies.prostate.marker_sets import marker_sets
from neuro_assets.studies.prostate.survival import gleason_groups
from neuro_assets.warehouse.cohort import load_cohort
from neuro_assets.warehouse.layout import Layout
from neuro_assets_tests.support import cli, query


def test_gleason_groups_from_sums_and_patterns():
    scores = pd.Series(["6", "3+4", "4 + 3=7", "8.0", "10", "11", "UNK", None])
    assert list(gleason_groups(scores)) == ["low", *["intermediate"] * 2, *["high"] * 2, *["unknown"] * 3]


def test_a_users_gmt_gets_current_symbols_and_cannot_pass_for_the_model(tmp_path):
    (tmp_path / "mine.gmt").write_text("default\t\tnr3c4\tAR\tASCL1\nseeds_again\t\tSYP\tAR\n")
    sets = marker_sets([tmp_path / "mine.gmt"], ["AR", "SYP"], Comparison(), GeneNames(shipped_table()))
    assert {each.variant: each.genes for each in sets} == {"canonical": ["AR", "SYP"], "set_default": ["AR", "ASCL1"]}


def test_the_demo_recovers_the_planted_markers_and_sees_through_the_hubs(demo):
    markers = query(demo, "SELECT * FROM nepc_markers ORDER BY rank").set_index("gene")
    planted = prostate_truth.markers().index
    assert markers.index[:40].isin(planted).sum() >= 34
    assert markers["null_p_value"][planted].median() <= 0.02
    assert markers["null_p_value"][lung_truth.programme("")[: prostate_truth.HUBS]].median() > 0.1
    graph = nx.read_graphml(next(demo.rglob("nepc_candidates.graphml")))
    assert dict(graph.degree) == markers["candidate_degree"].dropna().to_dict()


def test_the_demo_model_transfers_and_invents_no_cases(demo):
    rows = (
        query(demo, "SELECT * FROM metrics WHERE model = 'nepc'").set_index(["metric", "variant", "split"]).sort_index()
    )
    assert rows.loc[("auprc", "default", "cv"), "value"].item() > rows.loc[("auprc", "random", "cv"), "value"].item()
    assert rows.loc[("auc", "leave_cohort_out", "external"), "ci_low"].min() > 0.7
    assert rows.loc[("false_positive_rate", "default", "external"), "value"].item() < 0.02
    assert set(rows.loc["auprc", "paper"].index) == {"apparent"}


def test_the_demo_finds_the_planted_motif_hazard_and_qpcr_changes(demo):
    motif = "SELECT gene_set FROM nepc_enrichment WHERE library = 'jaspar' AND fdr < 0.05 AND direction = 'up'"
    assert list(query(demo, motif)["gene_set"]) == ["REST SIM01"]
    ratios = query(demo, "SELECT * FROM survival_effects WHERE score = 'nepc' AND analysis = 'continuous'")
    assert set(ratios["endpoint"]) == {"os", "dfs"} and (ratios["hazard_ratio"] > 1).all()
    changes = query(demo, "SELECT * FROM qpcr WHERE \"group\" = 'ne_line_1'").set_index("gene")["log2_fold_change"]
    assert (changes - 5 * prostate_truth.markers()).abs().max() < 1
    assert query(demo, "SELECT min(ci_low) FROM cross_tissue").iloc[0, 0] > 0.7


def test_the_demo_clusters_cells_by_type_and_finds_the_neuroendocrine_one(demo):
    pytest.importorskip("scanpy")
    cells = query(demo, "SELECT * FROM cell_scores")
    assert (
        cells.groupby("cluster")["cell_type"].agg(lambda types: types.value_counts(normalize=True).max()).min() > 0.95
    )
    enriched = query(demo, "SELECT * FROM cell_clusters WHERE excess > 0 AND fdr < 0.05")
    assert list(enriched["neuroendocrine"].round()) == [1] and list(enriched["n"]) == [4]


def test_score_gives_the_workspaces_own_numbers_for_bulk_and_cells(demo):
    raw = demo / "raw/simulated/prostate"
    output = cli(
        "score", raw / "subtypes_expression.tsv.gz", "--model", "nepc", "--scale", "log2", "--data", demo
    ).stdout
    scored = pd.read_table(io.StringIO(output), index_col="sample")["nepc"].dropna()
    stored = query(demo, "FROM scores WHERE cohort = 'sim_crpc_subtypes' AND score = 'nepc'").set_index("sample")[
        "value"
    ]
    assert len(scored) >= 0.9 * len(stored) and (scored - stored).abs().max() < 1e-4
    cells = neuro_assets.score(raw / "cells", "nepc", data=demo).set_index("sample")
    by_type = cells["nepc_rank"].groupby(pd.read_table(raw / "cells.tsv", index_col=0)["type"]).median()
    assert by_type.idxmax() == "neuroendocrine" and cells["predicted"].isna().all()


@pytest.mark.slow
def test_rest_is_the_first_motif_of_the_real_up_regulated_genes(real):
    first = "SELECT gene_set FROM nepc_enrichment WHERE library = 'motif_targets' AND direction = 'up' ORDER BY p_value"
    assert query(real, first)["gene_set"][0] == "NRSF_01"


@pytest.mark.slow
def test_the_panel_that_holds_table_s7s_cases_is_never_external(real):
    for table in ("metrics", "predictions", "cross_tissue"):
        rows = query(real, f"SELECT DISTINCT split FROM {table} WHERE model = 'nepc' AND cohort LIKE 'dbgap%'")
        assert list(rows["split"]) == ["apparent"]


@pytest.mark.slow
@pytest.mark.parametrize("unit", [None, "rsem", "fpkm"])
def test_lung_tumours_in_another_unit_are_not_called_nepc(real, unit):
    expression = load_cohort(Layout.at(real), "tcga_luad").expression
    scores = neuro_assets.score(expression, "nepc", scale="log2", unit=unit, data=real)
    assert scores["predicted"].isna().all() and scores["nepc_rank"].notna().all()
