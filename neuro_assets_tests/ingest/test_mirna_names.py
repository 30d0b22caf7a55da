import gzip

import pandas as pd
import pytest

from neuro_assets.errors import InputError
from neuro_assets.ingest.mirbase import read_loci
from neuro_assets.ingest.mirna_name_table import name_table
from neuro_assets.ingest.mirna_names import TABLE, Mirna, resolve

GFF = (
    "##gff-version 3\n"
    "chr2\t.\tmiRNA_primary_transcript\t10\t80\t.\t-\t.\tID=MI1;Alias=MI1;Name=hsa-mir-375\n"
    "chr2\t.\tmiRNA\t12\t34\t.\t-\t.\tID=MIMAT1_1;Alias=MIMAT1;Name=hsa-miR-375-3p;Derives_from=MI1\n"
)


@pytest.mark.parametrize(
    "name",
    [
        "hsa-miR-125b(2)",
        "miR-125b",
        "hsa-miR-125b-5p",
        "MIMAT0000423",
        " HSA-MIR-125B-5P ",
        "hsa.miR.125b.5p",
        "miR125b",
        "hsa-mir-125b-1",
        "mature,MIMAT0000423",
    ],
)
def test_spellings_of_one_mirna_agree(name):
    assert resolve(name) == Mirna("hsa-miR-125b-5p", "MIMAT0000423")


@pytest.mark.parametrize(
    ("name", "current"),
    [
        ("miR-615", "hsa-miR-615-3p"),
        ("hsa-miR-615STAR(1)", "hsa-miR-615-5p"),
        ("miR-149*", "hsa-miR-149-3p"),
        ("hsa-let-7a-2STAR(1)", "hsa-let-7a-2-3p"),
        ("hsa-miR-340", "hsa-miR-340-5p"),
        ("miR-451", "hsa-miR-451a"),
    ],
)
def test_old_names_get_the_right_arm(name, current):
    assert resolve(name).name == current


def test_unknown_ambiguous_and_foreign_names_are_not_guessed():
    assert resolve("hsa-miR-769(1)") == Mirna("hsa-miR-769")
    assert resolve("mmu-miR-21a-5p") == Mirna("mmu-miR-21a-5p")
    assert resolve("TP53") == Mirna("TP53")


def test_the_shipped_table_is_what_the_rebuild_gives(real_data):
    folder = real_data / "mirna/mirbase"
    table = name_table(
        pd.read_csv(folder / "hsa_name_history.tsv", sep="\t", dtype=str), read_loci(folder / "hsa.gff3")
    )
    assert gzip.decompress(TABLE.read_bytes()).decode() == table.to_csv(sep="\t", lineterminator="\n")


def test_coordinates_are_read_and_a_file_without_them_is_refused(tmp_path):
    path = tmp_path / "hsa.gff3"
    path.write_text(GFF)
    assert read_loci(path).to_numpy().tolist() == [["MIMAT1", "hsa-mir-375", "chr2", "-", 10, 80]]
    path.write_text(">hsa-miR-375\nUUUGUU\n")
    with pytest.raises(InputError, match="no miRNA coordinates"):
        read_loci(path)
