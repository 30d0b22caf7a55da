import pytest

from neuro_assets.errors import InputError
from neuro_assets.ingest.gene_names import GeneNames, shipped_table
from neuro_assets.ingest.signature_tables import read_weights

NAMES = GeneNames(shipped_table())


@pytest.mark.parametrize("header", ["", "Gene\tWeight\n"])
def test_weights_with_or_without_a_header(tmp_path, header):
    (tmp_path / "weights.tsv").write_text(header + "TP53\t1e-05\nMLL2\t1\nKMT2D\t3\n")
    assert read_weights(tmp_path / "weights.tsv", NAMES).to_dict() == {"KMT2D": 2, "TP53": 1e-5}


def test_a_missing_weight_names_its_gene(tmp_path):
    (tmp_path / "weights.tsv").write_text("TP53\t1\nRB1\tNA\n")
    with pytest.raises(InputError, match="RB1 has no weight"):
        read_weights(tmp_path / "weights.tsv", NAMES)
