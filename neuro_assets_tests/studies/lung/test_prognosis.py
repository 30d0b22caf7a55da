"""The prognostic models on small simulated cohorts, whose hazards are planted."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import neuro_assets
from neuro_assets.catalog.settings.lung import Scope
from neuro_assets.catalog.settings.lung_prognosis import PrognosisSettings
from neuro_assets.errors import InputError, Unsuited
from neuro_assets.methods.concordance import c_index
from neuro_assets.simulate.lung_truth import genes, programme
from neuro_assets.studies.lung.claim_scope import Judge
from neuro_assets.studies.lung.modules import modules
from neuro_assets.studies.lung.prognosis import train
from neuro_assets.studies.lung.risk_claims import estimate_of
from neuro_assets.studies.lung.risk_external import apply_models
from neuro_assets.studies.lung.risk_models import VARIANTS_FILE, RiskModels
from neuro_assets.studies.lung.risk_training import training_set
from neuro_assets.studies.lung.risk_validation import assess, cross_validate
from neuro_assets.warehouse.tables.core import CLAIMS, METRICS, SCORES
from neuro_assets.warehouse.tables.lung_prognosis import MODULE_GENES
from neuro_assets_tests.studies.lung.followed_cohorts import followed, with_expression

SETTINGS = PrognosisSettings(
    cohort="train",
    network_genes=300,
    power=6,
    min_module_size=15,
    folds=3,
    repeats=1,
    inner_folds=3,
    random_signatures=5,
)


def training(cohort=None, **settings):
    simulated, nedi = followed("train", 300)
    return training_set(Judge(cohort or simulated, Scope()), nedi, SETTINGS.model_copy(update=settings))


@pytest.fixture(scope="module")
def trained():
    return train(training())


@pytest.fixture(scope="module")
def models(trained):
    return RiskModels.model_validate_json(trained.files[VARIANTS_FILE])


def validate(cohort, models):
    return apply_models(lambda: followed("test", 300)[1], models, Judge(cohort, Scope()), SETTINGS, training)


def cv(result):
    return result.tables[METRICS].query("split == 'cv'")


def test_the_planted_programmes_get_their_signs_and_add_to_stage(trained):
    risk, nomogram = trained.models
    weights = risk.terms().set_index("term")["weight"].groupby(genes()["programme"]).mean()
    assert (weights.idxmax(), weights.idxmin()) == ("risk", "protective")
    assert nomogram.stages["I"] == 0 < nomogram.stages["III"]
    assert estimate_of(cv(trained), "nedi_nomogram", "default", "c_index_gain").ci_low > 0


def test_genes_chosen_by_the_paper_get_no_cross_validated_figure(trained):
    assert set(trained.tables[METRICS].query("variant == 'published_genes'")["split"]) == {"apparent"}


def test_shuffled_outcomes_give_chance_in_cross_validation():
    data = training(screen_p=0.3)
    order = np.random.default_rng(0).permutation(len(data.patients))
    data = replace(data, patients=data.patients.assign(days=data.outcome.time[order], event=data.outcome.event[order]))
    metrics, _ = assess(cross_validate(data), data.patients, [3], cohort="train", split="cv")
    assert_allclose(metrics.query("metric == 'c_index'")["value"], 0.5, atol=0.07)


def test_a_held_out_patients_outcome_does_not_touch_their_prediction():
    data = training()
    before = cross_validate(data).query("fold == 0")
    days = data.patients["days"].mask(data.patients.index.isin(before["sample"]), 1.0)
    after = cross_validate(replace(data, patients=data.patients.assign(days=days))).query("fold == 0")
    pd.testing.assert_frame_equal(before, after)


def test_an_empty_screen_ends_only_the_papers_recipe():
    data = training(screen_p=1e-300)
    result = train(data)
    assert [model.name for model in result.models] == ["nedi_risk", "nedi_nomogram"]
    assert estimate_of(cv(result), "nedi_risk", "paper", "c_index").value == 0.5
    assert "passes the screen" in " ".join(modules(data).sections[0].text)


def test_without_stages_there_is_a_risk_score_and_no_nomogram():
    cohort = followed("train", 300)[0]
    result = train(training(replace(cohort, samples=cohort.samples.assign(stage=None))))
    assert [model.name for model in result.models] == ["nedi_risk"]
    assert "A nomogram needs" in " ".join(result.sections[0].text)


def test_the_module_that_follows_nedi_is_the_planted_one():
    screened = modules(training()).tables[MODULE_GENES].dropna(subset="p_value")
    assert screened["gene"].isin(programme("neuroendocrine")).mean() > 0.9


def test_a_frozen_score_is_the_linear_predictor_whatever_the_other_samples(models):
    model, expression = models.risks["default"], followed("test", 300)[0].expression
    expected = np.array(model.weights) @ (expression.loc[list(model.genes)].T - model.means).T
    assert_allclose(model.score(expression)["nedi_risk"], expected, atol=1e-6)
    for basis in ("frozen", "rank"):
        assert_allclose(model.score(expression.iloc[:, :1], basis), model.score(expression, basis)[:1])
    assert_allclose(model.score(2**expression, "rank"), model.score(expression, "rank"), atol=1e-4)
    assert np.corrcoef(model.score(expression, "rank").iloc[:, 0], expected)[0, 1] > 0.95
    with pytest.raises(Unsuited, match="Too few genes"):
        model.score(expression[::2])


def test_another_unit_is_validated_within_the_cohort_and_scored_by_rank(models):
    cohort, _ = followed("test", 300)
    shifted = with_expression(replace(cohort, unit="array"), cohort.expression + 3)
    result = validate(shifted, models)
    assert set(result.tables[SCORES]["score"]) == {"nedi_risk_rank"}
    found = estimate_of(result.tables[METRICS], "nedi_risk", "default", "c_index")
    frozen = models.risks["default"].score(cohort.expression)["nedi_risk"]
    assert found.ci_low > 0.5
    assert found.value == pytest.approx(
        c_index(
            frozen, training_set(Judge(followed("test", 300)[0], Scope()), followed("test", 300)[1], SETTINGS).outcome
        ).value,
        abs=0.01,
    )


def test_missing_genes_bring_a_refit_that_says_so(models):
    cohort, _ = followed("test", 300)
    half = cohort.expression[::2].drop(index=list(SETTINGS.published_genes), errors="ignore")
    result = validate(with_expression(cohort, half), models)
    assert "default_refit" in set(result.tables[METRICS]["variant"]) - {"default"}
    assert SCORES not in result.tables
    assert "on the training cohort alone" in " ".join(result.sections[0].text)
    claim = result.tables[CLAIMS].set_index("claim").loc["nine_genes_predict_survival"]
    assert (claim["verdict"], claim["reason"]) == ("untested", "Only 0 of the paper's 9 genes were measured.")


def test_an_undeclared_copy_of_the_training_cohort_is_not_external(models):
    cohort, nedi = followed("train", 300)
    result = apply_models(lambda: nedi, models, Judge(replace(cohort, name="mine"), Scope()), SETTINGS, training)
    assert list(result.tables) == [SCORES]


def test_scattered_missing_values_cause_no_refit(models):
    cohort, _ = followed("test", 300)
    gaps = np.random.default_rng(0).random(cohort.expression.shape) < 0.03
    whole, gappy = (validate(each, models) for each in (cohort, with_expression(cohort, cohort.expression.mask(gaps))))
    assert set(gappy.tables[METRICS]["variant"]) == set(whole.tables[METRICS]["variant"])
    reached = [estimate_of(each.tables[METRICS], "nedi_risk", "default", "c_index").value for each in (whole, gappy)]
    assert reached[1] == pytest.approx(reached[0], abs=0.01)


def test_unlabelled_tumours_validate_the_models_but_test_no_claim(models):
    cohort, _ = followed("test", 300)
    result = validate(replace(cohort, samples=cohort.samples.assign(label=None)), models)
    assert estimate_of(result.tables[METRICS], "nedi_nomogram", "default", "c_index").ci_low > 0.5
    assert set(result.tables[CLAIMS]["verdict"]) == {"untested"}


def test_a_cohort_without_stages_validates_the_risk_score_alone(models):
    cohort, _ = followed("test", 300)
    result = validate(replace(cohort, samples=cohort.samples.assign(stage=None)), models)
    assert set(result.tables[METRICS]["model"]) == {"nedi_risk"}
    verdicts = result.tables[CLAIMS].set_index("claim")["verdict"]
    assert verdicts[["nomogram_beats_stage", "nine_genes_predict_survival"]].tolist() == ["untested", "supported"]


def test_shared_patients_and_other_diseases_are_never_external(models):
    cohort, _ = followed("test", 300)
    assert METRICS not in validate(replace(cohort, overlaps=("train",)), models).tables
    with pytest.raises(Unsuited, match="is for lung tumours"):
        validate(replace(cohort, disease="melanoma"), models)


def test_score_gives_chances_of_survival_only_in_the_models_unit(models, tmp_path):
    nomogram, expression = models.nomograms["default"], followed("test", 300)[0].expression.iloc[:, :5]
    for model in (nomogram, nomogram.risk):
        (tmp_path / f"{model.name}.json").write_bytes(model.to_json())
    scored = neuro_assets.score(expression, tmp_path / "nedi_nomogram.json", scale="log2", unit="TPM")
    hazard = nomogram.baseline[3] * np.exp(nomogram.stages["II"] + nomogram.risk_weight * scored["nedi_risk"])
    assert_allclose(scored["survival_3y_stage_II"], np.exp(-hazard))
    assert "nedi_risk_rank" in neuro_assets.score(expression, tmp_path / "nedi_risk.json", scale="log2")
    with pytest.raises(InputError, match="add --unit tpm"):
        neuro_assets.score(expression, tmp_path / "nedi_nomogram.json", scale="log2", unit="fpkm")


def test_the_demo_builds_every_prognostic_table(demo):
    database = neuro_assets.connect(demo)
    for table in ("pooled_survival", "module_traits", "cox_terms", "survival_calibration", "nedi_associations"):
        assert database.sql(f"SELECT count(*) FROM {table}").fetchall()[0][0] > 0
    query = "FROM metrics WHERE model = 'nedi_nomogram' AND variant = 'default' AND metric = 'c_index' AND ci_low > 0.5"
    assert set(database.sql(query).df()["split"]) == {"apparent", "cv", "external"}


@pytest.mark.slow
def test_tcga_gives_the_figures_of_a_plain_implementation(real):
    database = neuro_assets.connect(real)
    where = (
        "cohort = 'tcga_luad' AND score = 'nedi' AND endpoint = 'os' AND subgroup = 'all' AND analysis = 'continuous'"
    )
    assert database.sql(f"SELECT hazard_ratio FROM survival_effects WHERE {where}").fetchall()[0][0] == pytest.approx(
        0.82, abs=0.02
    )
    query = "SELECT variant, value FROM metrics WHERE model = 'nedi_nomogram' AND split = 'cv' AND metric = 'c_index'"
    reached = dict(database.sql(query).fetchall())
    assert [reached["stage"], reached["default"]] == pytest.approx([0.664, 0.70], abs=0.01)
