import numpy as np
import pandas as pd
import pytest

from neuro_assets.errors import InputError
from neuro_assets.ingest.matrix import read_matrix
from neuro_assets.ingest.scale import check_scale, infer_scale, looks_centred, settle_scale, to_log2

RANDOM = np.random.default_rng(0)
LINEAR = 2 ** (RANDOM.normal(4, 2.5, (3000, 1)) + RANDOM.normal(0, 1, (3000, 6)))
LOG = np.log2(LINEAR + 1)
VALUES = {
    "counts": np.round(LINEAR),
    "linear": LINEAR,
    "log2": LOG,
    "zscore": (LOG - LOG.mean(axis=0)) / LOG.std(axis=0),
    "centred": LOG - LOG.mean(axis=1, keepdims=True),
    "ratio": LOG[:, 1:] - LOG[:, :1],
}


@pytest.mark.parametrize("scale", VALUES)
def test_a_true_declaration_passes_and_only_certain_scales_are_inferred(scale):
    assert settle_scale(VALUES[scale], scale) == scale
    expected = scale if scale in {"counts", "linear", "log2"} else None
    assert infer_scale(VALUES[scale]) == infer_scale(VALUES[scale][:, :1]) == expected


@pytest.mark.parametrize(
    ("true", "declared"),
    [("log2", "counts"), ("log2", "linear"), ("linear", "log2"), ("log2", "centred"), ("centred", "linear")],
)
def test_a_false_declaration_is_refused(true, declared):
    with pytest.raises(InputError, match=f"declared as `{declared}`, but they run from"):
        check_scale(VALUES[true], declared)


@pytest.mark.parametrize("values", [VALUES["centred"], LINEAR / LINEAR.sum(axis=0)], ids=["centred", "shares"])
def test_an_uncertain_scale_is_asked_for(values):
    with pytest.raises(InputError, match="Give --scale"):
        settle_scale(values, None)


def test_centring_shows_against_a_mean_profile():
    profile = pd.Series(LOG.mean(axis=1))
    assert [looks_centred(pd.DataFrame(VALUES[scale]), profile) for scale in ("zscore", "centred")] == [False, True]


def test_logs():
    frame = pd.DataFrame({"a": [1, 3, np.nan], "b": [-1, 7, 0]}, dtype=np.float32)
    np.testing.assert_allclose(to_log2(frame, "linear"), [[1, 0], [2, 3], [np.nan, 0]], rtol=1e-6)
    np.testing.assert_allclose(to_log2(frame, "counts")["a"], np.log2([250_001, 750_001, np.nan]), rtol=1e-6)
    assert frame.loc[0, "b"] == -1


@pytest.mark.parametrize(
    ("name", "scale"),
    [
        ("lung/tcga_lusc/htseq_counts_subset.tsv.gz", "counts"),
        ("lung/gse135222/expression_all27.tsv.gz", "linear"),
        ("lung/gse78220/expression.tsv.gz", "log2"),
        ("prostate/prad_su2c_2019/expression_log2_769genes.tsv.gz", "log2"),
        ("lung/bhattacharjee2001/expression_probes.tsv.gz", None),
    ],
)
def test_real_scales(real_data, name, scale):
    assert infer_scale(read_matrix(real_data / name).values) == scale
