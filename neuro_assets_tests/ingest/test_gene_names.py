import numpy as np
import pandas as pd
import pytest

from neuro_assets.errors import InputError
from neuro_assets.ingest.gene_matrix import to_genes
from neuro_assets.ingest.gene_names import GeneNames, read_hgnc, shipped_table
from neuro_assets.ingest.id_map import read_id_map
from neuro_assets.ingest.matrix import read_matrix

FILLER = [f"KRT{number}" for number in range(12, 21)] + ["TP53"]


@pytest.fixture(scope="module")
def names():
    return GeneNames(shipped_table())


def matrix_of(ids, values, filler=FILLER):
    return read_matrix(pd.DataFrame([*values, *[[1, 1]] * len(filler)], [*ids, *filler], ["a", "b"]))


def test_spellings_of_one_gene(names):
    spellings = ["SYP", " syp", "6855", "6855.0", "ENSG00000102003.11", "SYP (6855)", "SYP|6855", "SYP..6855."]
    spellings += ["ENSG00000102003_SYP", "ENST00000263233.9|ENSG00000102003.11|-|-|SYP-201|SYP|2421|", "SYP /// SYP"]
    assert names.resolve(spellings) == ["SYP"] * len(spellings)


def test_old_names_and_dates(names):
    expected = {
        "c9ORF72": "C9orf72",
        "NKX2.1": "NKX2-1",
        "MFI2": "MELTF",
        "HER2": "ERBB2",
        "4-Mar": "MARCHF4",
        "Sep-09": "SEPTIN9",
        "2024-09-07": "SEPTIN7",
        "15-Sep": "SELENOF",
        "1-Mar": None,
        "2-Mar": None,
        "03/09/2024": None,
        "SYP///CHGA": None,
        "ENSG00000182378.14_PAR_Y": None,
        "": None,
    }
    assert dict(zip(expected, names.resolve(expected), strict=True)) == expected
    assert names.match("1-Mar") == ("", "a spreadsheet made a date of MARCHF1 or MTARC1")


def test_approved_beats_previous_beats_alias_and_ties_stay_unresolved(tmp_path):
    path = tmp_path / "hgnc.txt"
    path.write_text(
        "symbol\tprev_symbol\talias_symbol\tentrez_id\tensembl_gene_id\n"
        'A\t"B|OLD"\tBOTH\t1\tENSG1\nB\t\t"OLD|BOTH|OWN"\t2\tENSG2\n'
    )
    assert GeneNames(read_hgnc(path)).resolve(["B", "OLD", "OWN", "BOTH", "1"]) == ["B", "A", "B", None, "A"]


def test_the_shipped_table_is_what_hgnc_gives(real_data):
    pd.testing.assert_frame_equal(shipped_table(), read_hgnc(real_data / "reference/hgnc/hgnc_complete_set.txt.gz"))


@pytest.mark.parametrize(
    ("scale", "rule", "expected"),
    [("counts", "sum", [8, 4]), ("log2", "max", [6, 4]), (None, "max", [6, 4]), ("centred", "mean", [4, 4])],
)
def test_rows_of_one_gene_are_joined_by_the_scales_rule(names, scale, rule, expected):
    below_zero = [[-1, -1]] * 5 if scale == "centred" else []
    ids = ["SYP", "6855", *["MYC", "RB1", "KRAS", "EGFR", "YAP1"][: len(below_zero)]]
    genes = to_genes(matrix_of(ids, [[2, 4], [6, np.nan], *below_zero]), names, scale, ranks_only=True)
    assert (genes.values.loc["SYP"].tolist(), genes.rule, genes.joined) == (expected, rule, 1)
    assert genes.values.index.is_monotonic_increasing


def test_everything_left_out_is_listed(names):
    genes = to_genes(matrix_of(["p53", "what", "1-Mar", "SYP"], [[9, 9]] * 3 + [[np.nan] * 2]), names, "linear")
    assert genes.values.loc["TP53"].tolist() == [1, 1]
    assert dict(genes.dropped) == {
        "p53": "alias of TP53, which has its own row",
        "what": "not a known gene",
        "1-Mar": "a spreadsheet made a date of MARCHF1 or MTARC1",
        "SYP": "gene has no values",
    }


def test_a_stable_id_outranks_a_damaged_or_reused_symbol(names):
    frame = pd.DataFrame({"symbol": ["1-Mar", "AK3", *FILLER], "EntrezID": [64757, 205, *range(3859, 3869)], "a": 1.0})
    assert {"MTARC1", "AK4"} <= set(to_genes(read_matrix(frame), names, "log2").values.index)


def test_probe_numbers_are_not_taken_for_entrez_ids(names):
    frame = pd.DataFrame({"ID": range(1, 11), "symbol": FILLER, "a": 1.0})
    assert list(to_genes(read_matrix(frame), names, "log2").values.index) == FILLER
    for nameless in (pd.DataFrame({"a": np.ones(99)}), pd.DataFrame({"ID_REF": range(1, 199, 2), "a": 1.0})):
        with pytest.raises(InputError, match="Too few known genes: 0"):
            to_genes(read_matrix(nameless), names, "log2")


def test_probes_go_through_their_map_and_are_never_summed(names, tmp_path):
    pairs = [*enumerate(FILLER), (10, "TP53"), (11, "SYP"), (11, "CHGA")]
    path = tmp_path / "chip.tsv"
    path.write_text("ID\tTitle\tGene Symbol\n" + "".join(f"{probe}_AT\tx\t{gene}\n" for probe, gene in pairs))
    matrix = matrix_of([f"{probe}_at" for probe in range(13)], [[probe, 1] for probe in range(13)], [])
    genes = to_genes(matrix, names, "linear", read_id_map(path))
    assert genes.values.loc["TP53"].tolist() == [10, 1]
    assert genes.dropped == [("11_at", "names several genes"), ("12_at", "no gene in the id map")]
    with pytest.raises(InputError, match=r"Too few known genes.*--id-map"):
        to_genes(matrix, names, "linear")
