import numpy as np
import pytest

from neuro_assets.catalog.settings.lung import Training
from neuro_assets.evaluation.metrics import auc_value
from neuro_assets.simulate.lung_truth import cohort
from neuro_assets.studies.lung.nedi_training import fit_index, held_out_scores, training_set
from neuro_assets.warehouse.cohort import load_cohort
from neuro_assets.warehouse.layout import Layout
from neuro_assets_tests.support import query

SETTINGS = Training(cohort="lines")


def test_a_held_out_score_is_that_of_a_model_trained_without_the_sample():
    lines = cohort("sim_cell_lines").log2.iloc[:300, 40:64]
    positive = np.arange(24) < 10
    scores = held_out_scores(lines.to_numpy().T, positive, np.arange(24), SETTINGS)
    for left in (0, 23):
        rest = np.arange(24) != left
        model = fit_index("nedi", "lines", lines.loc[:, rest], positive[rest], SETTINGS)
        assert scores[left] == pytest.approx(model.score(lines.iloc[:, [left]])["nedi"].iloc[0], abs=1e-4)


def test_shuffled_labels_give_chance():
    values, random = cohort("sim_luad").log2.iloc[:300, :60].to_numpy().T, np.random.default_rng(0)
    labels = [random.permutation(60) < 25 for _ in range(10)]
    areas = [auc_value(positive, held_out_scores(values, positive, np.arange(60), SETTINGS)) for positive in labels]
    assert 0.38 < np.mean(areas) < 0.58


def test_training_keeps_only_the_genes_shared_with_other_cohorts(small):
    lines, other = (load_cohort(Layout.at(small), name) for name in ("lines", "first"))
    other.expression = other.expression.iloc[50:]
    assert training_set(lines, [other], SETTINGS)[1].index.equals(other.expression.index)


def test_the_demo_recovers_the_planted_factor_and_tests_no_claim(demo):
    scores = query(demo, "FROM scores WHERE cohort = 'sim_luad' AND score = 'nedi'").set_index("sample")["value"]
    assert scores.corr(cohort("sim_luad").factors["neuroendocrine"]) > 0.85
    assert query(demo, "SELECT DISTINCT verdict FROM claims")["verdict"].tolist() == ["untested"]


@pytest.mark.slow
def test_the_real_cohorts_give_what_a_plain_implementation_gave(real):
    def scored(name):
        sql = f"FROM scores JOIN samples USING (cohort, sample) WHERE cohort = '{name}' AND score = 'nedi_in_cohort'"
        return query(real, sql).set_index("sample")

    merged = scored("lung_histology_merged")
    assert auc_value(merged["label"] == "SCLC", merged["value"]) >= 0.99
    tumours = scored("tcga_luad").query("kind == 'tumour'")["value"]
    syp = query(real, "FROM expression WHERE cohort = 'tcga_luad' AND gene = 'SYP'").set_index("sample")["value"]
    assert tumours.corr(syp, method="spearman") == pytest.approx(0.41, abs=0.03)
    assert scored("gse93157").empty
    assert "Too few genes" in (real / "reports" / "cohorts" / "gse93157.html").read_text()
