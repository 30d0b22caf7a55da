import gzip

import numpy as np
import pandas as pd
import pytest

from neuro_assets.errors import InputError
from neuro_assets.ingest import delimited_matrix, feature_matrix
from neuro_assets.ingest.gene_matrix import to_genes
from neuro_assets.ingest.gene_names import GeneNames, shipped_table
from neuro_assets.ingest.matrix import read_matrix

RNG = np.random.default_rng(0)
TABLE = shipped_table()
NAMES = GeneNames(TABLE)
GENES = sorted(TABLE["symbol"][TABLE["kind"] == "symbol"][:300])
LOGS = pd.DataFrame(RNG.uniform(2, 11, (300, 1)) + RNG.normal(0, 0.5, (300, 5)), GENES).add_prefix("S").round(3)
TPM = (2**LOGS).round(2).rename_axis("gene")
ANNOTATIONS = {
    "Gene size": TPM["S0"] * 7,
    "GC": RNG.uniform(0.3, 0.7, 300),
    "Chromosome/scaffold name": RNG.integers(1, 23, 300),
    "tax_id": 9606,
    "T_vs_N": RNG.normal(size=300),
    "S1.Detection Pval": RNG.random(300),
    "log2FC_day1": RNG.normal(size=300),
    "avg_tumour": TPM.iloc[:, :2].mean(axis=1),
    "Durchschnitt": TPM.mean(axis=1).round(1),
    "rowSums": TPM.sum(axis=1),
    "SD": TPM.std(axis=1),
}


@pytest.mark.parametrize("name", ANNOTATIONS)
def test_a_column_of_numbers_about_the_genes_is_left_out_and_listed(name, tmp_path):
    table = TPM.assign(**{name: ANNOTATIONS[name]})
    table.to_csv(tmp_path / "tall.csv")
    table.T.to_csv(tmp_path / "wide.csv")
    for source in (table, tmp_path / "tall.csv", tmp_path / "wide.csv"):
        matrix = read_matrix(source, count_known=NAMES.count_known)
        np.testing.assert_allclose(matrix.values, TPM, rtol=1e-6)
        assert [item for item, _ in matrix.dropped] == [name]


@pytest.mark.parametrize(
    "names",
    [["GC", "SD", "Max", "T", "B"], ["FullLength_1", "SUM-159", "FC-1", "a", "b"], [f"{g} mean" for g in "abcde"]],
)
def test_samples_with_unlucky_names_stay(names):
    assert read_matrix(TPM.set_axis(names, axis=1)).samples == names


def test_a_failed_library_and_a_replicate_stay():
    table = TPM.assign(S9=RNG.integers(0, 2, 300), copy=TPM["S0"])
    assert read_matrix(table).samples == list(table)


def test_clinical_columns_beside_the_genes_change_neither_scale_nor_genes():
    wide = LOGS.T.assign(OS=[600, 70, 900, 1200, 88], reads=3e7, RIN=8).set_axis(range(11, 16))
    wide = wide.reset_index(names="Patient")
    genes = to_genes(read_matrix(wide, count_known=NAMES.count_known), NAMES, None, None)
    assert (genes.scale, list(genes.values)) == ("log2", ["11", "12", "13", "14", "15"])
    np.testing.assert_allclose(genes.values, LOGS, rtol=1e-6)


def test_the_ids_of_a_wide_table_need_not_come_first():
    wide = TPM.T.reset_index(names="Sample name").assign(arm="a")[["arm", "Sample name", *GENES]]
    assert read_matrix(wide, count_known=NAMES.count_known).samples == list(TPM)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (TPM.reset_index().melt("gene"), "long form"),
        (TPM.add_suffix("_fpkm").join(TPM.round().add_suffix("_count")), "two units"),
        (TPM.set_axis(["baseMean", "log2FoldChange", "stat", "pvalue", "padj"], axis=1), "no samples"),
    ],
)
def test_a_table_that_is_not_a_matrix_of_samples_is_refused(table, cause):
    with pytest.raises(InputError, match=cause):
        read_matrix(table, count_known=NAMES.count_known)


def test_an_r_data_file_is_named_as_one(tmp_path):
    (tmp_path / "x.rds").write_bytes(gzip.compress(b"X\n\0\0\0\3\0\4\2\xff"))
    with pytest.raises(InputError, match="R data file"):
        read_matrix(tmp_path / "x.rds")


def test_a_large_file_is_measured_before_it_is_parsed(tmp_path, monkeypatch):
    TPM.to_csv(tmp_path / "x.csv")
    monkeypatch.setattr(delimited_matrix, "_COUNT_FIRST_ABOVE", 0)
    monkeypatch.setattr(feature_matrix, "MAX_VALUES", TPM.size)
    assert read_matrix(tmp_path / "x.csv").values.shape == TPM.shape
    monkeypatch.setattr(feature_matrix, "MAX_VALUES", TPM.size - 1)
    monkeypatch.delattr(delimited_matrix, "_assemble")
    with pytest.raises(InputError, match="limit"):
        read_matrix(tmp_path / "x.csv")
