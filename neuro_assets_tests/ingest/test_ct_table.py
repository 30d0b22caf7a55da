import pytest

from neuro_assets.errors import InputError
from neuro_assets.ingest.ct_table import read_ct_table


@pytest.mark.parametrize(
    "text",
    [
        "sample,gene,ct\nA,GAPDH,18.5\nA,SYP,\nB,GAPDH,19.5\nB,SYP,24.5\n",
        "Run 7\nWell;Sample Name;Target Name;Task;CT\n1;A;Gapdh;UNKNOWN;18,5\n2;A;Syp;UNKNOWN;Undetermined\n"
        "3;B;Gapdh;UNKNOWN;19,5\n4;B;Syp;UNKNOWN;24,5\n5;B;Syp;NTC;38,0\n6;NTC;Syp;;37,5\n7;;;;\n",
        "Sample\tGAPDH\tSYP\nA\t18.5\tN/A\nB\t19.5\t24.5\n",
    ],
)
def test_exports_and_typed_tables_read_alike(tmp_path, text):
    (tmp_path / "ct.csv").write_text(text)
    wells = read_ct_table(tmp_path / "ct.csv").set_index(["group", "gene"])["ct"].fillna(-1).to_dict()
    assert wells == {("A", "GAPDH"): 18.5, ("A", "SYP"): -1, ("B", "GAPDH"): 19.5, ("B", "SYP"): 24.5}


@pytest.mark.parametrize(
    ("text", "cause"), [("sample,gene,ct\nA,SYP,0\nB,SYP,20\n", "above 0"), ("sample,gene,x\nA,SYP,20\n", "columns")]
)
def test_other_tables_are_refused(tmp_path, text, cause):
    (tmp_path / "ct.csv").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_ct_table(tmp_path / "ct.csv")
