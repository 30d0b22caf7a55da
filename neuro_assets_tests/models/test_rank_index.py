import json

import numpy as np
import pytest
from scipy import stats

from neuro_assets.catalog.settings.lung import Training
from neuro_assets.errors import InputError, Unsuited
from neuro_assets.models.loading import load_model
from neuro_assets.simulate.lung_truth import cohort
from neuro_assets.studies.lung.nedi_training import fit_index


@pytest.fixture(scope="module")
def model():
    lines = cohort("sim_cell_lines")
    return fit_index(
        "nedi", "lines", lines.log2, (lines.samples["label"] == "SCLC").to_numpy(), Training(cohort="lines")
    )


@pytest.fixture(scope="module")
def tumours():
    return cohort("sim_luad").log2


def test_the_score_is_spearman_on_a_frozen_scale_that_is_not_clipped(model, tumours):
    scores = model.score(tumours * 3 + 1)
    expected = np.array([stats.spearmanr(tumours[name], model.weights)[0] for name in tumours.columns[:20]])
    np.testing.assert_allclose(scores["nedi"][:20], (expected - model.zero) / (model.one - model.zero))
    assert scores["nedi"].min() < 0
    assert scores["nedi_in_cohort"].agg(["min", "max"]).tolist() == [0, 1]


def test_one_sample_alone_gets_the_score_that_it_gets_among_many(model, tumours):
    alone = model.score(tumours.iloc[::-1, [7]]).iloc[0]
    assert alone["nedi"] == model.score(tumours)["nedi"].iloc[7]
    assert np.isnan(alone["nedi_in_cohort"])


def test_absent_genes_limit_the_score_and_then_refuse_it(model, tumours):
    half = model.score(tumours.iloc[::2])
    assert half["nedi"].isna().all() and half["nedi_in_cohort"].notna().all() and (half["coverage"] == 0.5).all()
    with pytest.raises(Unsuited, match="10% of the model's"):
        model.score(tumours.iloc[::10])


def test_centred_data_must_be_declared_and_get_no_frozen_score(model, tumours):
    centred = tumours.sub(tumours.mean(axis="columns"), axis="index")
    with pytest.raises(Unsuited, match="look centred"):
        model.score(centred + 8)
    assert model.score(centred, centred=True)["nedi"].isna().all()


def test_a_model_file_round_trips_and_a_newer_or_foreign_one_is_refused(model, tmp_path):
    path = tmp_path / "nedi.json"
    path.write_bytes(model.to_json())
    assert load_model(path) == model
    for change, message in (({"format": 2}, "Upgrade"), ({"kind": "os.path"}, "unknown kind"), ({"zero": "x"}, "zero")):
        path.write_text(json.dumps(json.loads(model.to_json()) | change))
        with pytest.raises(InputError, match=message):
            load_model(path)
