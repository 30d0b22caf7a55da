import pandas as pd
import pytest

from neuro_assets.errors import InputError
from neuro_assets.ingest.compounds import read_mechanisms, read_signature_library, read_signature_pair
from neuro_assets.ingest.drug_screens import match_lines, read_drug_screen

SCREEN = pd.DataFrame(
    [
        ("GDSC2", 1, "NCI-H69", 10, "Etoposide", 1.0),
        ("GDSC2", 1, "NCI-H69", 11, "ETOPOSIDE", 2.0),
        ("GDSC1", 1, "NCI-H69", 12, "Etoposide", -3.0),
        ("GDSC2", 2, "TT", 10, "Etoposide", 0.5),
        ("GDSC2", 3, "T-T", 10, "Etoposide", 0.5),
        ("GDSC2", 4, "697", 10, "Etoposide", None),
    ],
    columns=["DATASET", "COSMIC_ID", "CELL_LINE_NAME", "DRUG_ID", "DRUG_NAME", "LN_IC50"],
)


@pytest.fixture
def screened(tmp_path):
    SCREEN.to_excel(tmp_path / "fitted.xlsx", index=False)
    return read_drug_screen(tmp_path / "fitted.xlsx", "unused")


def test_ids_of_a_drug_are_averaged_and_screens_are_not(screened):
    found = screened.query("line == 'NCI-H69'").set_index("screen")["log_ic50"].to_dict()
    assert found == {"GDSC1": -3, "GDSC2": 1.5}
    assert "697" not in set(screened["line"])


@pytest.mark.parametrize(
    ("samples", "expected"),
    [
        ({"DATA.1": None, "DATA.3": None}, {"NCI-H69": "DATA.1", "T-T": "DATA.3"}),
        ({"ACH-9": "2.0", "ACH-8": None}, {"TT": "ACH-9"}),
        ({"NCIH69": None, "TT": None}, {"NCI-H69": "NCIH69"}),
        ({"NCIH69_LUNG": None, "TT_THYROID": None}, {"NCI-H69": "NCIH69_LUNG"}),
    ],
    ids=["gdsc", "depmap", "bare names", "ccle"],
)
def test_lines_are_found_unless_ambiguous(screened, samples, expected):
    assert match_lines(screened, pd.Series(samples, dtype=object)) == expected


def test_enrichr_terms_pair_up_with_a_half_missing(tmp_path):
    (tmp_path / "a.gmt").write_text("Valproic Acid Up\t\tA\nvalproic acid DOWN\t\tB\nFluorouracil Down\t\tC\n")
    library = read_signature_library(tmp_path / "a.gmt")
    assert list(zip(library.compounds, library.up.values(), library.down.values(), strict=True)) == [
        ("valproic acid", ("A",), ("B",)),
        ("fluorouracil", (), ("C",)),
    ]


def test_compounds_are_named_from_instance_terms(tmp_path):
    path = tmp_path / "a.gmt"
    path.write_text("Metformin@MCF7#1e-05M_1\t100\tA\nCPC001 HA1E 24H-ABT-751-10.0\t\tB\n")
    assert read_signature_pair(path, path).compounds.tolist() == ["metformin", "abt-751"]
    with pytest.raises(InputError, match="must end in Up or Down"):
        read_signature_library(path)


def test_mechanisms_under_the_hubs_comment_header(tmp_path):
    (tmp_path / "hub.txt").write_text("!Source\tThe Hub\t\npert_iname\tphase\tmoa\nABT-751\t2\ta | b\nother\t1\t\n")
    assert read_mechanisms(tmp_path / "hub.txt").values.tolist() == [["abt-751", "a"], ["abt-751", "b"]]
