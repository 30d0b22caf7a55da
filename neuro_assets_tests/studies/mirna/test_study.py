"""The study as built: planted truth in the demo, and the paper's results on the laboratory's data."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import kruskal

from neuro_assets.ingest.mirna_names import resolve
from neuro_assets.models.loading import load_model
from neuro_assets.models.model import SHIPPED_MODELS
from neuro_assets.simulate import mirna as truth
from neuro_assets_tests.support import query


def metrics(workspace, model):
    rows = query(workspace, f"FROM metrics WHERE model = '{model}'")
    return rows.set_index(["cohort", "variant", "split", "metric"]).sort_index()["value"]


def test_the_demo_finds_its_outliers_content_and_qpcr(demo):
    outliers = query(demo, "FROM mirna_quality WHERE outlier AND cohort = 'sim_nen'")
    assert set(outliers["sample"]) == set(truth.OUTLIERS)
    assert query(demo, "SELECT median(content) FROM mirna_libraries").iat[0, 0] == pytest.approx(truth.CONTENT, rel=0.1)
    assert query(demo, "FROM mirna_qpcr_agreement")["ci_low"].item() > 0.5
    assert set(query(demo, "FROM claims WHERE study = 'mirna'")["verdict"]) == {"untested"}


def test_the_demo_ranks_its_planted_markers_first(demo):
    best = query(demo, "FROM mirna_rankings WHERE cohort = 'sim_nen' AND rank = 1").set_index(["comparison", "level"])
    assert len(best) == 16
    assert best.loc[("A", "mirna"), "feature"] == "hsa-miR-615-3p"
    assert best.loc[("H", "mirna"), "feature"] == resolve(truth.GRADE_MARKER).name
    assert best.loc[("H", "cistron"), "feature"] == "cluster-mir-328(1)"

    values = query(
        demo,
        """SELECT label IN ('INET', 'AppNET') AS midgut, greatest(value / reads, 1e-5) AS share
        FROM expression JOIN samples USING (cohort, sample) JOIN mirna_quality USING (cohort, sample)
        JOIN mirna_libraries USING (cohort, sample)
        WHERE cohort = 'sim_nen' AND gene = 'hsa-miR-615-3p' AND sample_set = 'discovery'""",
    )
    expected = kruskal(*(rows["share"] for _, rows in values.groupby("midgut"))).pvalue
    assert best.loc[("A", "mirna"), "p_value"] == pytest.approx(expected, rel=1e-6, abs=0)


def test_cistrons_from_coordinates_keep_every_read(demo):
    totals = query(
        demo,
        """SELECT origin, sum(value) AS total, first(reads) AS reads
        FROM mirna_cistrons JOIN mirna_libraries USING (cohort, sample) GROUP BY cohort, sample, origin""",
    )
    assert set(totals["origin"]) == {"supplied", "coordinates"}
    np.testing.assert_allclose(totals["total"], totals["reads"], rtol=1e-6)


def test_the_demos_model_travels_to_the_second_laboratory(demo):
    site = metrics(demo, "gep_site")
    assert site["sim_nen", "default", "cv", "accuracy"] > 0.9
    assert site["sim_nen_second", "default", "external", "accuracy_with_gate"] > 0.8
    assert site["sim_nen_second", "default", "external", "foreign_turned_away"] == 1


@pytest.mark.slow
def test_the_papers_mirnas_give_what_a_plain_implementation_gives(real):
    calls = query(
        real, "FROM predictions JOIN samples USING (cohort, sample) WHERE model = 'gep_site' AND variant LIKE 'paper%'"
    )
    assert calls["variant"].value_counts().to_dict() == {"paper": 55, "paper_validation": 23}
    assert calls.query("predicted != label")["sample"].tolist() == ["PanNET 28"]
    assert set(calls["split"]) == {"apparent"}
    outliers = query(real, "FROM mirna_quality WHERE outlier AND tumour_group = 'sites'")["sample"]
    assert set(outliers) == {"PanNET 29", "INET 17", "PanNET 13", "AppNET 8"}


@pytest.mark.slow
def test_the_ranking_follows_the_laboratorys_own(real, real_data):
    theirs = pd.read_csv(real_data / "mirna/nen_imtiaz2023/Supplementary_Table4.csv", index_col=0)
    theirs = theirs.rename(lambda name: resolve(name).name).iloc[:, 1:6].mean(axis=1)
    ours = query(real, "FROM mirna_rankings WHERE comparison = 'A' AND level = 'mirna'").set_index("feature")["score"]
    assert ours.idxmax() == theirs.idxmax() == "hsa-miR-615-3p"
    assert ours.corr(theirs) > 0.8


@pytest.mark.slow
def test_the_real_models_hold_their_documented_figures_and_are_the_shipped_ones(real):
    site, types = (metrics(real, name)["nen_imtiaz2023"]["default"]["cv"] for name in ("gep_site", "nen_type"))
    assert min(site["accuracy"], site["kept"], site["foreign_turned_away"]) > 0.95
    assert types["accuracy"] > 0.9
    for name in ("gep_site.json", "nen_type.json"):
        built, shipped = (load_model(folder / name).terms() for folder in (real / "models", SHIPPED_MODELS))
        pd.testing.assert_frame_equal(built, shipped, rtol=0.01, atol=1e-4)
