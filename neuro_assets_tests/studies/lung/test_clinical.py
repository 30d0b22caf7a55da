"""NEDI against clinical variables and survival, on simulated cohorts."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from neuro_assets.catalog.settings.lung import Scope
from neuro_assets.catalog.settings.lung_prognosis import SurvivalSettings
from neuro_assets.errors import Unsuited
from neuro_assets.reports.drawing import draw
from neuro_assets.reports.short_labels import shortened
from neuro_assets.studies.lung.associations import nedi_associations
from neuro_assets.studies.lung.claim_scope import Judge, training_note
from neuro_assets.studies.lung.pooled_survival import pooled_survival
from neuro_assets.studies.lung.survival import survival
from neuro_assets.warehouse.tables.core import CLAIMS
from neuro_assets.warehouse.tables.lung_prognosis import NEDI_ASSOCIATIONS, POOLED_SURVIVAL
from neuro_assets.warehouse.tables.survival import SURVIVAL_EFFECTS
from neuro_assets_tests.studies.lung.followed_cohorts import followed


def associate(cohort, nedi):
    return nedi_associations(Judge(cohort, Scope()), nedi, ["CHGA", "SYP"], "S2")


def follow(cohort, nedi):
    return survival(Judge(cohort, Scope()), nedi, SurvivalSettings())


def verdicts(result):
    return {row["claim"]: row["verdict"] for row in result.tables[CLAIMS]}


def test_tests_agree_with_scipy():
    cohort, nedi = followed("paired", 400, 30)
    p_values = associate(cohort, nedi).tables[NEDI_ASSOCIATIONS].set_index(["variable", "contrast"])["p_value"]
    tumours = cohort.tumours.assign(nedi=nedi)

    def groups(variable):
        return [rows for _, rows in tumours.groupby(variable)["nedi"]]

    expected = {
        ("smoking", "any difference"): stats.f_oneway(*groups("smoking")),
        ("sex", "Male vs Female"): stats.ttest_ind(*groups("sex"), equal_var=False),
        ("age", "trend"): stats.pearsonr(tumours["age"].astype(float), tumours["nedi"]),
        ("stage", "trend"): stats.spearmanr(
            tumours["stage"].map({"I": 1, "II": 2, "III": 3, "IV": 4}), tumours["nedi"]
        ),
        ("paired_tissue", "tumour vs normal"): stats.ttest_rel(nedi[:30], nedi[-30:]),
    }
    for key, test in expected.items():
        assert p_values[key] == pytest.approx(test.pvalue, rel=1e-6)


def test_planted_associations_are_supported_and_reversed_ones_contradicted():
    cohort, nedi = followed("paired", 400, 30)
    planted = [
        "current_smokers_score_higher",
        "tki_resistant_score_higher",
        "nedi_highest_in_subtype",
        "nedi_rises_with_syp",
    ]
    for sign, verdict in ((1, "supported"), (-1, "contradicted")):
        found = verdicts(associate(cohort, sign * nedi))
        assert {found[claim] for claim in planted} == {verdict}


def test_other_histologies_do_not_confound_the_associations():
    cohort, nedi = followed("paired", 400, 30)
    small_cell = (
        (cohort.samples["sex"] == "Male") & (cohort.samples["age"] > "65") & (cohort.samples["kind"] == "tumour")
    )
    mixed = replace(cohort, samples=cohort.samples.assign(label=cohort.samples["label"].mask(small_cell, "SCLC")))
    table = associate(mixed, nedi + 5 * small_cell).tables[NEDI_ASSOCIATIONS].set_index("variable")
    assert table.loc["histology", "fdr"] < 1e-20 and table.loc["sex", "p_value"] > 0.01
    effects = follow(mixed, nedi + 5 * small_cell).tables[SURVIVAL_EFFECTS]
    plain = follow(mixed, nedi).tables[SURVIVAL_EFFECTS]
    assert effects["hazard_ratio"][0] == pytest.approx(plain["hazard_ratio"][0])


@pytest.mark.parametrize("labels", [[None], ["LUSC", "SCLC"], ["Adenocarcinoma"]])
def test_only_patients_known_to_have_the_histology_give_a_verdict(labels):
    cohort, nedi = followed("paired", 400, 30)
    cohort = replace(cohort, samples=cohort.samples.assign(label=np.resize(np.array(labels, object), 430)))
    assert verdicts(associate(cohort, nedi)) == {}
    assert set(verdicts(follow(cohort, nedi)).values()) == {"untested"}


def test_one_adenocarcinoma_does_not_hide_the_other_patients():
    cohort, nedi = followed("paired", 400, 30)
    cohort = replace(cohort, samples=cohort.samples.assign(label=["LUAD", *["SCLC"] * 429]))
    result = associate(cohort, nedi)
    assert result.tables[NEDI_ASSOCIATIONS].set_index("variable").at["SYP", "n"] == 400
    assert verdicts(result) == {}


def test_a_verdict_says_when_the_index_was_not_trained_as_in_the_paper():
    cohort, nedi = followed("paired", 400, 30)
    assert training_note(["lines"], ["lines", "paired"]) == ""
    judge = Judge(cohort, Scope(), ["paired"], training_note(["other_lines"], ["lines", "paired"]))
    assert "trained on other_lines" in survival(judge, nedi, SurvivalSettings()).tables[CLAIMS][0]["reason"]


def test_the_treated_subgroup_includes_combined_treatments():
    cohort, nedi = followed("paired", 400, 30)
    treatment = np.resize(["Chemotherapy + targeted", "no chemotherapy", None, "chemotherapy"], 430)
    result = follow(replace(cohort, samples=cohort.samples.assign(treatment=treatment)), nedi)
    assert set(result.tables[SURVIVAL_EFFECTS].query("subgroup == 'chemotherapy'")["n"]) == {200}
    assert verdicts(result)["high_nedi_survives_longer"] == "supported"


def test_pooling_leaves_out_stand_ins_and_counts_shared_patients_once():
    changes = {"a": {}, "b": {}, "part_of_a": {"overlaps": ("a",)}, "skin": {"disease": "melanoma"}}
    cohorts = {name: followed(name, 50 if "_" in name else 150) for name in changes}
    cohorts["undeclared_copy"] = replace(cohorts["b"][0], name="undeclared_copy"), cohorts["b"][1]
    results = [follow(cohort, nedi) for cohort, nedi in cohorts.values()]
    effects = pd.concat(result.tables[SURVIVAL_EFFECTS] for result in results)
    declared = [replace(cohort, **changes.get(name, {})) for name, (cohort, _) in cohorts.items()]
    first = pooled_survival(effects, declared, {}, Scope(), SurvivalSettings()).tables[POOLED_SURVIVAL][0]
    assert (set(first["cohorts"].split(",")), first["n"]) == ({"a", "b"}, 300)
    assert first["ci_high"] < 1


@settings(max_examples=8)
@given(st.integers(1, 30), st.floats(0, 1), st.integers(0, 100))
def test_small_and_gappy_cohorts_give_a_drawable_result_or_a_reason(tmp_path_factory, size, missing, seed):
    cohort, nedi = followed("paired", 400, 30)
    samples = cohort.samples[:size]
    gaps = np.random.default_rng(seed).random(samples.shape) < missing
    cohort = replace(cohort, samples=samples.mask(gaps & ~samples.columns.isin(["patient", "kind"])))
    for analysis in (associate, follow):
        try:
            *figures, listing = analysis(cohort, nedi[:size]).sections[0].items
        except Unsuited as reason:
            assert cohort.samples["label"].count() < 6, reason
            continue
        assert len(listing.data)
        draw(
            tmp_path_factory.mktemp("f") / "f.svg",
            figures[0].plot,
            figures[0].data,
            figures[0].options,
            simulated=False,
        )


@given(st.lists(st.text("ab", max_size=20)), st.integers(4, 12))
def test_shortened_labels_stay_distinct(labels, width):
    assert len(set(shortened(labels, width))) == len(set(labels))
