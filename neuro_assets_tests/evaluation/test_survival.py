import numpy as np
import pandas as pd
import pytest

from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.covariates import encode, pooled_levels
from neuro_assets.evaluation.survival import analyse_survival
from neuro_assets.reports.drawing import draw
from neuro_assets.reports.survival_text import curves_figure, headline
from neuro_assets_tests.r_reference.survival_case import PATIENTS, R

FOLLOWED = PATIENTS.assign(
    days=PATIENTS["time"],
    label=PATIENTS["site"].astype(str),
    age=PATIENTS["age"].astype(str),
    treated=PATIENTS["treated"].map({0: "no", 1: "yes"}),
)


def analyse(patients=FOLLOWED, values=PATIENTS["x"], **options):
    return analyse_survival(patients, values, cohort="c", score="s", endpoint="os", **options)


def test_adjusted_ratio_is_coxphs_stratified_one_per_standard_deviation():
    found = analyse(covariates=["age", "treated", "never_recorded"])
    adjusted, expected = found.hazard_ratio("adjusted"), R["stratified"]
    sites = PATIENTS.groupby("site")["x"]
    spread = np.sqrt(np.average(sites.var(), weights=sites.size() - 1))
    assert adjusted.value == pytest.approx(np.exp(expected["log_hr"][0] * spread))
    assert adjusted.p_value == pytest.approx(expected["p_value"][0])
    assert "Adjusted for age, treated, it is" in headline(found, "s")


def test_the_searched_cut_has_a_corrected_p_value_and_no_interval():
    row = analyse().effects.set_index("analysis").loc["optimal_cut"]
    assert row["cut"] == R["cut"]["value"]
    assert row["p_value"] == pytest.approx(min(R["cut"]["lau92"], R["cut"]["lau94"]))
    assert np.isnan(row["ci_low"])


def test_few_events_skip_the_search_and_the_adjustment_with_reasons():
    effects = analyse(FOLLOWED.head(18), covariates=["age"]).effects.set_index("analysis")
    assert effects["hazard_ratio"].notna().tolist() == [True, False, True, False]
    assert effects.loc[["adjusted", "optimal_cut"], "note"].str.contains("needs at least 20 events").all()


def test_without_events_there_are_still_curves_and_a_reason(tmp_path):
    found = analyse(FOLLOWED.assign(event=0))
    assert "needs at least 5 events, and there are 0" in headline(found, "s")
    with pytest.raises(Unsuited):
        found.hazard_ratio()
    figure = curves_figure("curves", found, "s")
    draw(tmp_path / "curves.svg", figure.plot, figure.data, figure.options, simulated=False)
    assert ">60</text>" in (tmp_path / "curves.svg").read_text()


def test_a_score_tied_at_its_highest_value_still_has_two_groups():
    curves = analyse(values=1 - PATIENTS["treated"]).curves.query("analysis == 'median' and days == 0")
    assert curves.set_index("group")["at_risk"]["low"] == PATIENTS["treated"].sum()


def test_levels_with_few_events_join_their_neighbours():
    stage = pd.Series(["I"] * 6 + ["II"] * 6 + ["III"] * 6 + ["IV"] * 2, name="stage")
    assert pooled_levels(stage, np.ones(20)) == {"I": "I", "II": "II", "III": "III/IV", "IV": "III/IV"}
    assert encode(stage, np.ones(20)).sum().to_dict() == {"stage II vs I": 6, "stage III/IV vs I": 8}
