import io

import numpy as np
import pandas as pd
import pytest

from neuro_assets.errors import InputError
from neuro_assets.ingest.mirna_names import resolve
from neuro_assets.scoring.score import score
from neuro_assets_tests.support import cli


@pytest.fixture(scope="module")
def path(real_data):
    return real_data / "mirna/nen_imtiaz2023/Supplementary_Table1.csv"


@pytest.fixture(scope="module")
def counts(path):
    return pd.read_csv(path, index_col=0, skiprows=[1, 2, 3])


def test_the_laboratorys_table_is_scored_as_it_is_and_one_sample_alone_gets_the_same(path, tmp_path):
    def run(file):
        printed = cli("score", file, "--model", "gep_site", cwd=tmp_path).stdout
        return pd.read_csv(io.StringIO(printed), sep="\t", index_col="sample")

    calls = run(path)
    labels = calls.index.str.split().str[0]
    at_site = labels.isin(["INET", "AppNET", "PanNET", "RNET"])
    assert (calls["predicted"] == labels)[at_site].mean() > 0.95
    assert set(calls["predicted"][~at_site]) == {"indeterminate"}
    assert calls.loc["PanNET 29", "note"] == "fewer than 10,000 miRNA reads"

    pd.read_csv(path, dtype=str)[["Sample", "RNET 1"]].to_csv(tmp_path / "one.csv", index=False)
    pd.testing.assert_frame_equal(run(tmp_path / "one.csv"), calls.loc[["RNET 1"]])


@pytest.mark.parametrize("model", ["gep_site", "nen_type"])
def test_current_names_reads_per_million_and_logs_give_the_same_calls(counts, model):
    deep = counts.loc[:, counts.sum() > 10_000]
    expected = score(deep, model)
    per_million = (deep / deep.sum() * 1e6).rename(lambda name: resolve(name).accession or name)
    for found in (score(per_million, model), score(np.log2(per_million + 1), model, scale="log2")):
        pd.testing.assert_frame_equal(found, expected, atol=1e-4)


@pytest.mark.parametrize("model", ["gep_site", "nen_type"])
def test_profiles_that_are_no_tumour_are_indeterminate(counts, model):
    scrambled = pd.DataFrame(np.random.default_rng(0).permuted(counts, axis=0), counts.index, counts.columns)
    assert set(score(scrambled.assign(flat=1000.0, empty=0.0), model)["predicted"]) == {"indeterminate"}


def test_a_panel_of_mirnas_alone_is_refused():
    panel = pd.DataFrame({"tumour": [900.0, 80, 70]}, ["miR-615", "miR-92b", "miR-125b"])
    with pytest.raises(InputError, match="Supply the whole table"):
        score(panel, "gep_site")
