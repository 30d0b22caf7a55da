import pytest

from neuro_assets.catalog.clinical import ClinicalTable
from neuro_assets.errors import InputError
from neuro_assets.ingest.clinical import annotate


@pytest.mark.parametrize("first_line", ["", "subtype\n", "id\tclass\n"])
def test_named_columns_keep_the_first_sample_whatever_heads_the_file(tmp_path, first_line):
    (path := tmp_path / "labels.txt").write_text(f"{first_line}S1\tNE\nS2\tAR\n")
    table = ClinicalTable(file=path, header=["sample", "subtype"], columns={"label": "subtype"})
    assert annotate(["S1", "S2"], [table]).samples["label"].tolist() == ["NE", "AR"]
    with pytest.raises(InputError, match="has 2 columns, but `header` names 1"):
        annotate(["S1", "S2"], [ClinicalTable(file=path, header="sample")])
