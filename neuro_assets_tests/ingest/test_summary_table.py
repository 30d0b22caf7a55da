import pytest

from neuro_assets.catalog.modalities.summary import Summary
from neuro_assets.errors import InputError
from neuro_assets.ingest.gene_names import GeneNames, shipped_table
from neuro_assets.ingest.summary_table import read_summary

NAMES = GeneNames(shipped_table())


def read(tmp_path, text, **columns):
    (tmp_path / "de.csv").write_text(text)
    return read_summary(Summary(file=tmp_path / "de.csv", gene="gene", log2_fold_change="logFC", **columns), NAMES)


def test_one_row_per_gene_and_every_other_row_accounted_for(tmp_path):
    text = "Gene,logFC,P.Value\nNR3C4,9,0.01\nAR,-2,0.02\nsyp,3,0.03\nCHGA,NA,NA\nnonsense,1,0.04\n"
    table, dropped = read(tmp_path, text, p_value="p value")
    assert table.to_numpy().tolist() == [["AR", -2, 0.02, 0.04], ["SYP", 3, 0.03, 0.04]]
    assert list(dropped["item"]) == ["NR3C4", "CHGA", "nonsense"]


@pytest.mark.parametrize(("row", "cause"), [("AR,2,7.5", "not p-values"), ("AR,900,0.1", "in log2")])
def test_values_on_another_scale_are_refused(tmp_path, row, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, f"gene,logFC,fdr\n{row}\nSYP,1,0.1\n", fdr="fdr")


def test_beltran_table_s7(real_data):
    spec = Summary(
        file=real_data / "prostate/nepc_wcm_2016/beltran-2016-table-7.csv.gz",
        gene="Hugo_Symbol",
        positive_mean="CRPC-NE mean expression",
        negative_mean="CRPC-Adeno mean expression",
        fdr="FDR expression",
    )
    table, _ = read_summary(spec, NAMES)
    assert table.set_index("gene").loc["CHGA", "log2_fold_change"] == pytest.approx(5.8, abs=0.1)
    assert 1290 <= ((table["fdr"] < 0.05) & (table["log2_fold_change"].abs() > 1)).sum() <= 1309
