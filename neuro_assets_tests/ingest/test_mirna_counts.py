import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from neuro_assets.catalog.modalities.mirna import Cohort
from neuro_assets.errors import InputError
from neuro_assets.ingest.matrix import read_matrix
from neuro_assets.ingest.mirna_cohort import harmonize_mirna
from neuro_assets.ingest.mirna_counts import count_mirnas, mirna_counts

TABLE = """Sample,A 1,B 1
Pathological_type,INET ,RNET 
Lane_ID,916.3,915
hsa-miR-375(1),700.5,100
hsa-miR-21(1),200,850
hsa-miR-21STAR(1),99.5,50
cali_01,40,10
cali_02,60,10
cluster-mir-21(1),299.5,900
novel_chr1,1000,1000
"""  # noqa: W291


def read(source, scale=None):
    return mirna_counts(read_matrix(source, count_known=count_mirnas), "counts.csv", scale)


def frame(rows):
    return pd.DataFrame([values for _, *values in rows], [name for name, *_ in rows], ["a", "b"], dtype=float)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "counts.csv").write_text(TABLE)
    return tmp_path / "counts.csv"


def test_only_mirna_rows_are_counts_and_label_rows_of_numbers_are_labels(path):
    table = read(path)
    assert table.counts["A 1"].to_dict() == {"hsa-miR-21-3p": 99.5, "hsa-miR-21-5p": 200, "hsa-miR-375-3p": 700.5}
    assert table.features["star"].tolist() == [True, False, False]
    assert table.labels.to_dict("list") == {"Pathological_type": ["INET", "RNET"], "Lane_ID": ["916.3", "915"]}
    assert (len(table.calibrators), len(table.cistrons), table.scale) == (2, 1, "counts")
    assert [item for item, _ in table.dropped] == ["novel_chr1"]


@given(st.permutations(["hsa-miR-375", "miR-21-5p", "MIMAT0000423", "hsa-miR-143*"]), st.booleans())
def test_row_order_and_orientation_do_not_matter(names, turned):
    table = frame([(name, 100 * len(name), 61) for name in names])
    found = read(table.T if turned else table).counts["a"].to_dict()
    assert found == {"hsa-miR-375-3p": 1100, "hsa-miR-21-5p": 900, "hsa-miR-125b-5p": 1200, "hsa-miR-143-5p": 1200}


def test_rows_of_one_mirna_are_summed_but_an_exact_repeat_counts_once():
    rows = [("hsa-mir-7-1", 60, 1), ("hsa-mir-7-2", 40, 2), ("miR-16-5p", 70, 5), ("miR-16-5p", 70, 5)]
    assert read(frame(rows)).counts["a"].to_dict() == {"hsa-miR-16-5p": 70, "hsa-miR-7-5p": 100}


def test_shares_are_recognised_and_declared_logs_are_undone():
    shares = frame([("miR-375", 0.75, 0.5), ("miR-21", 0.25, 0.5)])
    assert read(shares).scale == "linear"
    assert read(np.log2(shares), "log2").counts["a"].tolist() == pytest.approx([0.25, 0.75])
    assert read(frame([("miR-375", 3, 4), ("miR-21", 0, 1)]), "log2").counts["a"].tolist() == [0, 7]


@pytest.mark.parametrize(
    ("rows", "scale", "message"),
    [
        ([("TP53", 100, 200)], None, "no human miRNA names"),
        ([("miR-375", 100, None), ("miR-21", 70, 80)], None, "no value for 'miR-375' in sample 'b'"),
        ([("miR-375", 14.2, 13.1), ("miR-21", 9.5, 3.3)], None, "does not look like read counts"),
        ([("miR-375", -2, 300)], "counts", "does not look like read counts"),
        ([("miR-375", 900, 300)], "log2", "declared as `log2`"),
        ([("miR-375", 1, -1)], "centred", "do not give read shares"),
    ],
)
def test_unusable_values_are_refused_with_the_cause(rows, scale, message):
    with pytest.raises(InputError, match=message):
        read(frame(rows), scale)


def test_content_and_qpcr_follow_the_papers_formulas(path):
    qpcr = path.with_name("qpcr.csv")
    qpcr.write_text("Sample,Target,Ct\nA 1,U6,20\nA 1,U6,22\nA 1,miR-615,25\nB 1,U6,20\nB 1,miR-615,Undetermined\n")
    cohort = harmonize_mirna(Cohort(name="c", counts=str(path), calibrator_fmol=5, qpcr=str(qpcr)))
    assert cohort.libraries["content"].tolist() == [1000 / 100 * 5, 1000 / 20 * 5]
    assert cohort.qpcr.to_numpy().tolist() == [["A 1", "hsa-miR-615-3p", -4]]


def test_a_cistron_table_is_matched_by_sample_either_way_round_and_must_be_whole(path):
    cistrons = path.with_name("cistrons.csv")
    spec = Cohort(name="c", counts=str(path), cistrons=str(cistrons))
    for text in ("cistron,B 1,A 1\nfirst,1,2\nsecond,3,4\n", "sample,first,second\nB 1,1,3\nA 1,2,4\n"):
        cistrons.write_text(text)
        assert harmonize_mirna(spec).cistrons.to_numpy().tolist() == [[2, 1], [4, 3]]
    cistrons.write_text("cistron,A 1\nfirst,1\n")
    with pytest.raises(InputError, match="lacks 'B 1'"):
        harmonize_mirna(spec)


def test_the_laboratorys_table_gives_its_own_published_shares(real_data):
    folder = real_data / "mirna/nen_imtiaz2023"
    table = read(folder / "Supplementary_Table1.csv")
    published = read(folder / "Supplementary_Table2.csv", "log2").counts
    assert table.counts.shape == (1187, 239)
    shares = (table.counts / table.counts.astype(float).sum()).loc[published.index, published.columns]
    np.testing.assert_allclose(shares, published, rtol=1e-4, atol=2e-10)
