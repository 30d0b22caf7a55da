import pytest

from neuro_assets.errors import InputError
from neuro_assets.ingest.gene_names import GeneNames, shipped_table
from neuro_assets.ingest.motifs import read_jaspar, read_promoters

NAMES = GeneNames(shipped_table())


def test_jaspar_rows_are_read_by_their_letter(tmp_path):
    (tmp_path / "m").write_text(">MA1.1\tMAX::MYC\r\nC [ 0 2.5]\r\nA  [9 1 ]\r\nG [1 6.5]\r\nT [0 0]\r\n")
    assert read_jaspar(tmp_path / "m")["MAX::MYC MA1.1"].tolist() == [[9, 1], [0, 2.5], [1, 6.5], [0, 0]]


@pytest.mark.parametrize("text", ["", ">M\nA [1 2]\nC [1 2]\nG [1]\nT [1 2]", ">M\n0.5\n0.5\n0\n0"])
def test_what_is_not_a_count_matrix_is_refused(tmp_path, text):
    (tmp_path / "m").write_text(text)
    with pytest.raises(InputError):
        read_jaspar(tmp_path / "m")


def test_jaspar_core(real_data):
    motifs = read_jaspar(real_data / "reference/jaspar/JASPAR2024_CORE_vertebrates.jaspar")
    assert len(motifs) == 879 and motifs["REST MA0138.3"].shape == (4, 20)


def test_ucsc_promoters_give_one_sequence_per_gene(tmp_path):
    headers = ["NM_1_up_1000_chr6_GL000250v2_alt_5_f", "NM_1_up_1000_chr1_5_f", "NM_2_up_1000_chr1_9_r"]
    (tmp_path / "up.fa").write_text("".join(f">{h} chr1:1-2\n{b}\nacgN\n" for h, b in zip(headers, "ACG", strict=True)))
    (tmp_path / "refGene").write_text(
        "".join("\t".join(["1", id_, *"-" * 10, "SYP", "0,1,\n"]) for id_ in ("NM_1", "NM_2"))
    )
    assert read_promoters(tmp_path / "up.fa", NAMES, tmp_path / "refGene") == {"SYP": "CacgN"}
    with pytest.raises(InputError, match="refGene"):
        read_promoters(tmp_path / "up.fa", NAMES)


def test_promoters_named_by_gene(tmp_path):
    (tmp_path / "p.fa").write_text(">chga::chr14:1-5(+)\nACGT\n>SYP upstream\nTT\n")
    assert read_promoters(tmp_path / "p.fa", NAMES) == {"CHGA": "ACGT", "SYP": "TT"}
