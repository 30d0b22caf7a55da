import numpy as np
import pandas as pd
import pytest
from scipy.stats import ttest_ind

from neuro_assets.errors import InputError
from neuro_assets.methods.delta_delta_ct import delta_delta_ct

DELTAS = {"control": [8.0, 8.4, 7.6], "treated": [5.1, 4.6, 5.9, 4.4], "single": [9.0]}


@pytest.fixture
def wells():
    rows = [
        (group, f"{group}{number}", gene, 18 + number + delta + error)
        for group, deltas in DELTAS.items()
        for number, difference in enumerate(deltas)
        for gene, delta in [("GAPDH", 0), ("SYP", difference), ("AR", 3 if group == "control" else np.nan)]
        for error in (-0.1, 0.1)
    ]
    return pd.DataFrame(rows, columns=["group", "sample", "gene", "ct"])


def test_fold_changes_and_welch_intervals_over_samples(wells):
    table = delta_delta_ct(wells, ["GAPDH"], "control").set_index(["group", "gene"])
    treated, welch = table.loc["treated", "SYP"], ttest_ind(DELTAS["control"], DELTAS["treated"], equal_var=False)
    assert (treated["fold_change"], treated["n_samples"]) == pytest.approx((8, 4))
    assert list(treated[["ci_low", "ci_high", "p_value"]]) == pytest.approx(
        [*welch.confidence_interval(), welch.pvalue]
    )
    assert table.loc[("single", "SYP"), "fold_change"] == pytest.approx(0.5)
    assert table.loc[["single", "control"], ["ci_low", "p_value"]].isna().all(axis=None)


def test_an_undetermined_gene_has_no_fold_change(wells):
    row = delta_delta_ct(wells, ["GAPDH"], "control").set_index(["group", "gene"]).loc["treated", "AR"]
    assert np.isnan(row["fold_change"]) and row["undetermined"] == 8


def test_a_missing_control_or_reference_is_named(wells):
    with pytest.raises(InputError, match="LNCaP"):
        delta_delta_ct(wells, ["GAPDH"], "LNCaP")
    with pytest.raises(InputError, match="ACTB"):
        delta_delta_ct(wells, ["ACTB"], "control")
