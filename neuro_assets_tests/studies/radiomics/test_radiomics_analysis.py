"""The study on tables of features with a planted signal, which need no images."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from scipy.stats import fisher_exact
from sklearn.metrics import roc_auc_score

from neuro_assets.catalog.modalities.features import Cohort as Spec
from neuro_assets.catalog.settings.radiomics import Settings
from neuro_assets.errors import InputError, Unsuited
from neuro_assets.evaluation.papers import radiomics as paper
from neuro_assets.scoring.options import ScoreOptions
from neuro_assets.scoring.radiomic_signature import score_samples
from neuro_assets.studies.radiomics.analysis import analyse
from neuro_assets.studies.radiomics.features import to_rows
from neuro_assets.studies.radiomics.nomogram import scales
from neuro_assets.studies.radiomics.patients import FeatureSet
from neuro_assets.warehouse.checks import key_faults, schema_faults
from neuro_assets.warehouse.cohort import Cohort
from neuro_assets.warehouse.tables import core, radiomics

SETTINGS = Settings(validation={"repeats": 1, "folds": 3})
NO_STABILITY = pd.DataFrame(columns=radiomics.FEATURE_STABILITY.column_names)


def simulated(n=120, effect=1.6, seed=0, width=60):
    """Two features of the plain phase follow the grade; the venous phase is noise."""
    generator = np.random.default_rng(seed)
    high, index = np.arange(n) % 2 == 1, [f"p{number:03}" for number in range(n)]
    sets = {
        FeatureSet(phase, "table"): pd.DataFrame(generator.normal(size=(n, width)), index).add_prefix("cm_f")
        for phase in ("plain", "venous")
    }
    sets["plain", "table"][["cm_f1", "cm_f2"]] += effect * high[:, None]
    sets["plain", "table"]["cm_f2"] *= 1000

    def sometimes(yes, no):
        return np.where(generator.random(n) < np.where(high, 0.7, 0.2), yes, no)

    columns = {"patient": index, "label": np.where(high, "Grade 2", "1.0"), "kind": "tumour"}
    columns |= {"t": sometimes("T3", "T1"), "duct_dilatation": sometimes("Yes", "no")}
    columns |= {"margin": sometimes("ill-defined", "well defined"), "size": generator.uniform(5, 40, n).astype(str)}
    return pd.DataFrame(columns, index).astype(object), sets


def run(samples, sets, disease="Pancreatic neuroendocrine tumor", **grading):
    spec = Spec(name="lab", disease=disease, features={"file": "unused.csv"}, grading=grading)
    return analyse(spec, Cohort("lab", samples, pd.DataFrame(), pd.DataFrame), to_rows(sets), NO_STABILITY, SETTINGS)


def area(result, variant, split="cv"):
    return result.tables[core.METRICS].set_index(["variant", "split", "metric"]).loc[variant, split, "auc"]


@pytest.fixture(scope="module")
def data():
    return simulated()


@pytest.fixture(scope="module")
def result(data):
    return run(*data)


def test_the_planted_features_are_found_in_the_planted_phase(result):
    assert {"cm_f1", "cm_f2"} <= set(result.models[0].features)
    assert area(result, "plain_table_signature").value > 0.88
    for noise in ("venous_table_signature", "size"):
        assert area(result, noise).ci_low < 0.5


def test_every_table_meets_its_schema(result):
    for table, frame in result.frames(list(result.tables), "lab").items():
        assert len(frame) or table is core.EXCLUSIONS
        assert schema_faults(table, frame) + key_faults(table, frame) == []


def test_metrics_and_thresholds_follow_from_the_predictions(data, result):
    rows = result.tables[core.PREDICTIONS].query("variant == 'default' and split == 'holdout'")
    truth = (data[0].loc[rows["sample"], "label"] == "Grade 2").to_numpy()
    assert len(rows) == 48
    assert area(result, "default", "holdout").value == pytest.approx(roc_auc_score(truth, rows["probability"]))
    at = result.tables[radiomics.THRESHOLDS].query("variant == 'default' and split == 'holdout' and threshold == 0.3")
    called = rows["probability"].to_numpy() >= 0.3
    assert at[["sensitivity", "specificity"]].iloc[0].tolist() == [called[truth].mean(), (~called[~truth]).mean()]


def test_the_clinical_table_has_fishers_test(data, result):
    row = result.tables[radiomics.CLASS_CHARACTERISTICS].query("patients == 'all' and variable == 'T stage: T3-T4'")
    assert row["p_value"].item() == pytest.approx(fisher_exact(pd.crosstab(data[0]["t"], data[0]["label"])).pvalue)


def test_score_terms_and_nomogram_all_give_the_fitted_probabilities(data, result):
    samples, sets = data
    model, features = result.models[0], sets["plain", "table"]
    fitted = (
        result.tables[core.PREDICTIONS]
        .query("split == 'apparent'")
        .pivot(index="sample", columns="variant", values="probability")
    )
    table = features.assign(
        patient=samples.index, t="p" + samples["t"] + "a", duct_dilatation=samples["duct_dilatation"]
    )
    scores = score_samples(table, model, ScoreOptions())
    np.testing.assert_allclose(scores["probability"], fitted["default"])
    np.testing.assert_allclose(scores["softmax"], fitted["paper_softmax"])
    assert score_samples(table.iloc[[7]], model, ScoreOptions())["probability"][0] == pytest.approx(
        scores["probability"][7]
    )

    inputs = features.assign(t=samples["t"] == "T3", duct_dilatation=samples["duct_dilatation"] == "Yes")
    terms = model.terms().set_index("term")["weight"]
    log_odds = inputs.assign(**{"(intercept)": 1})[terms.index].astype(float) @ terms
    np.testing.assert_allclose(expit(log_odds), fitted["default"])

    points = scales(model).set_index(["axis", "tick"])["points"].sort_index()
    total = points["Radiomic signature", "0"] + points["T stage", "T3-T4"] + points["Duct dilatation", "not dilated"]
    scale = points["Probability of G2/3"]
    read_off = np.log(9) * (total - scale["0.5"]) / (scale["0.9"] - scale["0.5"])
    assert read_off == pytest.approx(model.baseline_log_odds + terms["t"])


def test_claims_are_tested_on_the_papers_disease_only(result):
    claims = pd.DataFrame(result.tables[core.CLAIMS]).set_index("claim")
    assert set(claims.index) == {claim.name for claim in vars(paper).values() if isinstance(claim, paper.Claim)}
    assert set(claims.loc[["plain_beats_venous", "signature_auc_validation"], "verdict"]) == {"supported"}
    assert "arterial phase" in claims.loc["plain_beats_arterial", "reason"]
    stand_in = pd.DataFrame(run(*simulated(40, width=5), disease="meningioma").tables[core.CLAIMS])
    assert set(stand_in["verdict"]) == {"untested"}


def test_a_held_out_patient_changes_nothing_that_is_learned(data, result):
    samples, sets = data
    before = result.tables[core.PREDICTIONS].query("split == 'holdout'")
    changed = before["sample"].iloc[0]
    altered = {name: table.mul(np.where(table.index == changed, 50, 1), axis=0) for name, table in sets.items()}
    after = run(samples.assign(size=samples["size"].mask(samples.index == changed, None)), altered)
    after = after.tables[core.PREDICTIONS].query("split == 'holdout'")
    pd.testing.assert_frame_equal(before[before["sample"] != changed], after[after["sample"] != changed])


def test_noise_is_apparent_only():
    samples, sets = simulated(80, effect=0, width=800)
    result = run(samples[["patient", "label", "kind"]], {FeatureSet("plain", "table"): sets["plain", "table"]})
    assert area(result, "default").ci_low < 0.5
    assert result.models[0].clinical == {}
    assert "T stage is left out" in result.sections[0].text[1]


def test_gaps_cost_only_what_is_missing():
    samples, sets = simulated(60, width=10)
    sets["venous", "table"].iloc[0] = np.nan
    sets["plain", "table"].iloc[3, 0] = np.nan
    samples.loc["p005", "label"], samples.loc["p006", "t"], samples.loc["p009", "patient"] = "GX", None, "p008"
    result = run(samples, sets)
    assert set(result.tables[core.EXCLUSIONS]["item"]) == {"p000", "cm_f0", "p005", "p009"}
    assert (area(result, "default").n, area(result, "venous_table_signature").n) == (58, 57)


def test_unusable_cohorts_say_why():
    samples, sets = simulated(40, width=5)
    with pytest.raises(Unsuited, match=r"10 patients in each class.*'benign'"):
        run(samples.assign(label="benign"), sets)
    with pytest.raises(InputError, match="duct_dilatation has the value 'mild'"):
        run(samples.assign(duct_dilatation="mild"), sets)
    with pytest.raises(InputError, match="phases are 'plain', 'venous'"):
        run(samples, sets, phase="late")


def test_size_is_a_fair_baseline_when_the_positive_tumours_are_the_smaller():
    samples, sets = simulated(n=60, width=8)
    samples["size"] = (samples["size"].astype(float) + 30 * (samples["label"] != "Grade 2")).astype(str)
    assert area(run(samples, sets), "size")["value"] > 0.9
