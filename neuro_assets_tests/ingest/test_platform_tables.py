import gzip

import pytest

from neuro_assets.errors import InputError
from neuro_assets.ingest.id_map import read_id_map

FAMILY = (
    b"^DATABASE = GeoMiame\n!Series_summary = 5 \xb5m\n^PLATFORM = GPL1\n#ID = probe\n!platform_table_begin\n"
    b'ID\tGB_ACC\tGENE_NAME\t%s\n1\tU1\t"open quote\tCHGA\n2\tU2\n3\tU3\t\tSYP\r\n!platform_table_end\n'
    b"^SAMPLE = GSM1\n!sample_table_begin\nID_REF\tVALUE\tA\tB\tC\n1\t7\tP\tP\tP\n!sample_table_end\n"
)


@pytest.mark.parametrize("column", [b"Gene Symbol", b"GENE_SYMBOL", b"ENTREZ_GENE_ID", b"ORF"])
def test_a_series_soft_file_gives_its_platform_and_not_its_samples(tmp_path, column):
    (path := tmp_path / "GSE1_family.soft.gz").write_bytes(gzip.compress(FAMILY % column))
    assert read_id_map(path) == {"1": "CHGA", "2": "", "3": "SYP"}


def test_a_platform_without_a_usual_gene_column_lists_its_columns(tmp_path):
    (path := tmp_path / "GPL1.txt").write_bytes(FAMILY % b"CLONE")
    with pytest.raises(InputError, match="It has: ID, GB_ACC, GENE_NAME, CLONE"):
        read_id_map(path)
    assert read_id_map(path, target="clone")["3"] == "SYP"


def test_a_truncated_platform_is_refused(tmp_path):
    (path := tmp_path / "GPL1.txt").write_bytes(FAMILY.partition(b"!platform_table_end")[0])
    with pytest.raises(InputError, match="no whole platform table"):
        read_id_map(path)


def test_the_real_annotation_file(real_data):
    genes = read_id_map(real_data / "lung/format_examples/geo_soft/GPL97.annot.gz")
    assert (len(genes), genes["200000_s_at"]) == (22_645, "PRPF8")
