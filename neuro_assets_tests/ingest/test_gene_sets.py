import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from neuro_assets.errors import InputError
from neuro_assets.ingest.gene_sets import read_gene_sets

SETS = {"Fluorouracil Up": ("TP53", "C19orf66"), "1,25-vitamin D Down": ("RB1",)}


def read(folder, content):
    (folder / "sets.gmt").write_bytes(content)
    return read_gene_sets(folder / "sets.gmt")


@pytest.mark.parametrize(
    "content",
    [
        b"Fluorouracil Up\turl\tTP53\tC19orf66\n1,25-vitamin D Down\turl\tRB1",
        b"Fluorouracil Up\t\tTP53,1.0\tC19orf66,-2e-3\t\n1,25-vitamin D Down\t\tRB1,1\t\nEmpty\t\t\n",
        b'\xef\xbb\xbfFluorouracil Up\tna\tTP53 \tC19orf66\tTP53\r\n\t\t\r\n"1,25-vitamin D Down"\tna\tRB1\t\t\r\n',
    ],
    ids=["msigdb", "enrichr", "spreadsheet"],
)
def test_layouts(tmp_path, content):
    assert read(tmp_path, content) == read(tmp_path, gzip.compress(content)) == SETS


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"<html>Verify</html>", "no gene sets"), (b"a\t\tX\na\t\tY", "line 2"), (b"\x1f\x8b\x08", "damaged")],
)
def test_faults_are_named(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, content)


WORDS = st.text("ABCorf12-", min_size=1, max_size=6)


@given(st.dictionaries(WORDS, st.lists(WORDS, min_size=1, unique=True).map(tuple), min_size=1))
def test_written_sets_are_read_back(tmp_path_factory, sets):
    text = "\n".join("\t".join([name, "", *genes]) for name, genes in sets.items())
    assert read(tmp_path_factory.mktemp("gmt"), text.encode()) == sets


def test_real_collections(real_data):
    assert len(read_gene_sets(real_data / "reference/immune29/immune.gmt")) == 29
    estimate = read_gene_sets(real_data / "reference/estimate/SI_geneset.gmt")
    assert [len(genes) for genes in estimate.values()] == [141, 141]


def test_a_file_with_no_descriptions_keeps_each_first_gene(tmp_path):
    (tmp_path / "mine.gmt").write_text("NE\tCHGA\tSYP\n\nluminal\tAR\tKLK3\n")
    assert read_gene_sets(tmp_path / "mine.gmt") == {"NE": ("CHGA", "SYP"), "luminal": ("AR", "KLK3")}
    (tmp_path / "mine.gmt").write_text("NE\tBeltran\tSYP\nluminal\tAR\tKLK3\n")
    assert read_gene_sets(tmp_path / "mine.gmt") == {"NE": ("SYP",), "luminal": ("KLK3",)}
