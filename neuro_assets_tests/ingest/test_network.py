import gzip

import pytest

from neuro_assets.errors import InputError
from neuro_assets.ingest.gene_names import GeneNames, shipped_table
from neuro_assets.ingest.network import read_network
from neuro_assets.methods.ukin import Network

NAMES = GeneNames(shipped_table())


@pytest.mark.parametrize(
    "text",
    [
        "AR KLK3\nSYP CHGA\n",
        "gene1\tgene2\nAR\tKLK3\n\nSYP\tCHGA\n",
        "# exported\r\nSource;Target;Score\r\nar;klk3;0,9\r\nSyp;Chga;0,8\r\n",
        "My network,,\nid,protein_a,protein_b\n1,NR3C4,KLK3\n2,SYP,CHGA\n",
    ],
)
def test_edge_lists_as_people_save_them(tmp_path, text):
    (tmp_path / "edges").write_text(text, newline="")
    assert read_network(tmp_path / "edges", NAMES).to_numpy().tolist() == [["AR", "KLK3"], ["SYP", "CHGA"]]


def test_string_links_take_their_names_and_cut_off(tmp_path):
    links, info = tmp_path / "links.txt.gz", tmp_path / "info.txt"
    rows = ["protein1 protein2 combined_score", "9606.P1 9606.P2 900", "9606.P2 9606.P1 900", "9606.P1 9606.P3 150"]
    links.write_bytes(gzip.compress("\n".join(rows).encode()))
    proteins = [f'9606.P{n}\t{gene}\t9\tBinds 5\' ends, "in vitro"' for n, gene in enumerate(["AR", "KLK3", "SYP"], 1)]
    info.write_text("\n".join(["#string_protein_id\tpreferred_name\tprotein_size\tannotation", *proteins]))
    network = Network.from_edges(read_network(links, NAMES, info, min_score=400))
    assert list(network.genes) == ["AR", "KLK3"] and list(network.degree) == [1, 1]
    with pytest.raises(InputError, match=r"protein\.info"):
        read_network(links, NAMES)


def test_a_column_that_is_not_genes_is_refused(tmp_path):
    (tmp_path / "edges.sif").write_text("AR interacts KLK3\nSYP interacts CHGA\n")
    with pytest.raises(InputError, match="first two columns"):
        read_network(tmp_path / "edges.sif", NAMES)


def test_hprd(real_data):
    assert len(read_network(real_data / "reference/ppi/HPRD.txt", NAMES)) == 24_350
