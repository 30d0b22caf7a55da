import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.special import expit

from neuro_assets.errors import Unsuited
from neuro_assets.models.marker_logistic import MarkerLogistic

PROFILE = pd.Series(np.linspace(0.5, 9, 200), [f"G{number}" for number in range(200)])
MODEL = MarkerLogistic(
    name="nepc",
    study="prostate",
    trained_on=("cohort",),
    positive="NEPC",
    unit="fpkm",
    intercept=-1,
    genes=("G50", "G100", "G150"),
    weights=(1, 0.6, -0.4),
    sds=(1, 1, 1),
    profile=PROFILE.to_dict(),
    levels=(-0.4, 0.4),
)


def samples(seed=0):
    return pd.DataFrame(np.random.default_rng(seed).normal(0, 0.8, (200, 6)), PROFILE.index).add(PROFILE, axis=0)


def test_the_probability_is_the_logistic_of_the_weights():
    values = samples()
    expected = expit(-1 + values.loc["G50"] + 0.6 * values.loc["G100"] - 0.4 * values.loc["G150"])
    scores = MODEL.score(values)
    np.testing.assert_allclose(scores["nepc"], expected)
    assert list(scores["predicted"] == "NEPC") == list(expected >= 0.5)


@given(st.integers(0, 1000), st.integers(0, 5))
def test_a_sample_scores_the_same_alone(seed, column):
    values = samples(seed)
    values[(column + 1) % 6] += 5
    pd.testing.assert_frame_equal(MODEL.score(values[[column]]), MODEL.score(values).loc[[column]])


@pytest.mark.parametrize(("shift", "unit"), [(0, "tpm"), (1, ""), (5, ""), (5, "fpkm")])
def test_other_units_get_the_same_rank_score_and_no_call(shift, unit):
    scores = MODEL.score(samples() + shift, unit=unit)
    assert scores[["nepc", "predicted"]].isna().all(axis=None)
    np.testing.assert_allclose(scores["nepc_rank"], MODEL.score(samples())["nepc_rank"])


def test_the_rank_score_of_a_permuted_profile_is_its_log_odds():
    values = pd.DataFrame({"s": np.random.default_rng(0).permutation(PROFILE)}, PROFILE.index)
    scores = MODEL.model_copy(update={"levels": None}).score(values, unit="FPKM")
    assert expit(scores["nepc_rank"].item()) == pytest.approx(scores["nepc"].item())


def test_scores_are_withheld_as_markers_go_missing():
    def given_scores(*dropped):
        scores = MODEL.score(samples().drop(list(dropped)))
        return list(scores.dropna(axis=1).columns), scores["coverage"][0]

    assert given_scores("G150") == (["nepc_rank", "coverage"], 0.8)
    assert given_scores("G50", "G150") == (["nepc_in_cohort", "coverage"], 0.3)
    with pytest.raises(Unsuited, match="G50, G100, G150"):
        given_scores(*MODEL.genes)


def test_centred_data_compare_only_within_the_cohort():
    assert list(MODEL.score(samples(), centred=True).dropna(axis=1).columns) == ["nepc_in_cohort", "coverage"]


def test_sparse_cells_score_as_their_dense_table_does():
    counts = np.random.default_rng(0).poisson(2 ** samples() / 30)
    cells = MODEL.score_cells(sparse.csr_array(counts.T), PROFILE.index)
    np.testing.assert_allclose(cells["nepc_rank"], MODEL.score(pd.DataFrame(counts, PROFILE.index))["nepc_rank"])
