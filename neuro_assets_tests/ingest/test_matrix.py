import gzip
import tarfile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse

from neuro_assets.errors import InputError
from neuro_assets.ingest import delimited_matrix, feature_matrix
from neuro_assets.ingest.matrix import read_matrix

GENES = ["SYP", "CHGA", "ASCL1", "MAX", "GC"]
TRUTH = pd.DataFrame(
    [[0.5, 1200.25, 3], [0, np.nan, 7.125], [11, 2, 3], [4.5, 5, 6], [9, 8, 1]], GENES, ["001", "NA", "s 3"], np.float32
).rename_axis("gene")
TSV = TRUTH.to_csv(sep="\t")
ANNOTATED = TRUTH.reset_index().assign(EntrezID=[6855, 1113, 429, 4149, 2638], Length=900, about="a, b")


def count_known(ids):
    return len(set(ids) & set(GENES))


def read(folder, content, name="matrix.txt"):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read_matrix(folder / name, count_known=count_known)


def check(matrix):
    pd.testing.assert_frame_equal(matrix.frame(), TRUTH, check_names=False)


SAVED_AS = {
    "tsv": TSV,
    "gzip": gzip.compress(TSV.encode()),
    "csv with bom and crlf": "\ufeff" + TRUTH.to_csv(lineterminator="\r\n", na_rep="NaN"),
    "cr": TRUTH.to_csv(lineterminator="\r", na_rep="#N/A"),
    "decimal commas": TRUTH.to_csv(sep=";", decimal=","),
    "grouped digits": TSV.replace("1200.25", "1,200.25"),
    "titles and empty rows": "Table 1\t\t\t\n\n# made by hand\n" + TSV.replace("\n", "\n\t\t\t\n\n"),
    "r header": TSV.removeprefix("gene\t"),
    "r with spaces": TRUTH.to_csv(sep=" ", index_label=False, na_rep="NA", quoting=2),
    "empty corner": TSV.removeprefix("gene"),
    "row numbers": TRUTH.reset_index().to_csv(),
    "trailing tabs": TSV.replace("\n", "\t\t\n"),
    "annotation columns": ANNOTATED[["gene", "EntrezID", "Length", *TRUTH, "about"]].to_csv(index=False),
    "ids last": ANNOTATED[[*TRUTH, "gene"]].to_csv(index=False),
    "genes in columns": TRUTH.T.rename_axis("sample").to_csv(),
    "total row": TSV + "Total\t25\t1215.25\t20.125\n",
    "htseq tallies": TSV + "__no_feature\t9\t9\t9\n",
    "infinity": TRUTH.to_csv(na_rep="-Inf"),
    "geo": f'!Series_title\t"a"\n\n!series_matrix_table_begin\n{TSV}!series_matrix_table_end\n',
    "gct 1.2": "#1.2\n5\t3\n" + ANNOTATED[["gene", "Length", *TRUTH]].to_csv(sep="\t", index=False),
    "gct 1.3": "#1.3\n5\t3\t0\t1\n" + TSV.replace("s 3\n", "s 3\ndose\t1\t2\t3\n"),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_every_way_of_saving_gives_the_same_matrix(tmp_path, form):
    check(read(tmp_path, SAVED_AS[form]))


@given(
    values=arrays(np.float32, (20, 3), elements=st.floats(-1e6, 1e6, width=32) | st.just(np.nan)),
    marks=st.sampled_from([("\t", "."), (",", "."), (";", ","), ("\t", ",")]),
    by_cell=st.booleans(),
)
def test_both_parsers_give_back_what_pandas_wrote(tmp_path_factory, values, marks, by_cell):
    values[0] = 0.5
    frame = pd.DataFrame(values, [f"g{row}" for row in range(20)], list("abc"))
    footnote = "Source: our lab\n" * by_cell
    matrix = read(tmp_path_factory.mktemp("m"), frame.to_csv(sep=marks[0], decimal=marks[1]) + footnote)
    np.testing.assert_array_equal(matrix.values[:20], values)


def test_a_file_of_several_blocks_never_needs_the_slow_parser(tmp_path, monkeypatch):
    monkeypatch.delattr(delimited_matrix, "_cell_blocks")
    frame = pd.DataFrame(np.random.default_rng(0).integers(0, 10**6, (9000, 40))).add_prefix("s").rename("g{}".format)
    matrix = read(tmp_path, "Title\n\n" + frame.to_csv() + "# end\n")
    pd.testing.assert_frame_equal(matrix.frame(), frame.astype(np.float32))


def test_workbook_parquet_and_frames(tmp_path):
    TRUTH.to_excel(tmp_path / "m.xlsx", startrow=2, startcol=1)
    TRUTH.to_parquet(tmp_path / "indexed.parquet")
    ANNOTATED.to_parquet(tmp_path / "plain.parquet")
    files = [tmp_path / name for name in ("m.xlsx", "indexed.parquet", "plain.parquet")]
    for source in (*files, TRUTH, TRUTH.T, ANNOTATED, TRUTH.astype(str), TRUTH.astype("Float64")):
        check(read_matrix(source, count_known=count_known))


def test_a_frame_is_left_as_it_was():
    frame = TRUTH.fillna(np.inf)
    check(read_matrix(frame))
    assert frame.loc["CHGA", "NA"] == np.inf


@pytest.mark.parametrize("layout", [np.asarray, sparse.csr_matrix, sparse.csc_matrix])
def test_anndata_in_memory_and_on_disk(tmp_path, layout):
    anndata = pytest.importorskip("anndata")
    obs = pd.DataFrame({"site": pd.Categorical(["lung", None, "lung"]), "age": pd.array([61, None, 7])}, TRUTH.columns)
    data = anndata.AnnData(layout(TRUTH.T.to_numpy()), obs, pd.DataFrame(index=GENES))
    data.write_h5ad(path := tmp_path / "m.h5ad")
    for matrix in (read_matrix(data), read_matrix(path), read(tmp_path, gzip.compress(path.read_bytes()))):
        check(matrix)
        assert matrix.sample_notes.to_dict("list") == {"site": ["lung", "", "lung"], "age": ["61", "", "7"]}
    with pytest.raises(InputError, match="truncated"):
        read(tmp_path, path.read_bytes()[:3000])


def test_label_rows_describe_the_samples(tmp_path):
    matrix = read(tmp_path, TSV.replace("s 3\n", "s 3\nlane\t1\t1\t2\ntype\tSCLC \tAC\tAC\n"))
    check(matrix)
    assert matrix.sample_notes.to_dict("list") == {"lane": ["1", "1", "2"], "type": ["SCLC", "AC", "AC"]}


def test_depmap_keeps_each_models_default_run(tmp_path):
    text = ",SequencingID,ModelID,IsDefaultEntryForModel,SYP,CHGA\n0,a,M1,No,1,2\n1,b,M1,Yes,3,4\n2,c,M2,Yes,5,6\n"
    assert read(tmp_path, text).frame().to_dict("list") == {"M1": [3, 4], "M2": [5, 6]}


def test_columns_left_out_are_listed(tmp_path):
    matrix = read(tmp_path, TRUTH.assign(blank=np.nan, lost="failed").to_csv())
    check(matrix)
    assert sorted(dict(matrix.dropped)) == ["blank", "lost"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TSV.replace("s 3", "001"), "repeated sample ids: 001"),
        (TRUTH.T.iloc[[0, 1, 1]].to_csv(), "repeated sample ids: NA"),
        (TSV.replace("\tNA\t", "\t\t"), "has values but no id"),
        (TSV.replace("4.5", "low"), "line 5: '001' has 'low'"),
        (TSV.replace("11.0\t2.0\t3.0", "low\tlow\tlow"), "row 'ASCL1' holds words"),
        (TSV.rpartition("\t")[0], "line 6: 3 cells where the header has 4"),
        (TSV.partition("\n")[2], "no header"),
        ("gene\ta\tb\n", "no rows"),
        ("gene;a;b\nSYP;1.200;3\nCHGA;4;5\n", "decimals or thousands"),
        (gzip.compress(TSV.encode(), mtime=0)[:-12], "truncated"),
        (SAVED_AS["gct 1.2"].replace("5\t3\n", "6\t3\n", 1), "declares 6 rows but has 5"),
        (TRUTH.rename_axis(columns="sample").stack().to_csv(), "long form"),
    ],
)
def test_refusals_name_the_cause(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content)


def test_archives_and_oversized_input_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(feature_matrix, "MAX_VALUES", 10)
    with pytest.raises(InputError, match="over 10 values"):
        read(tmp_path, TSV)
    with tarfile.open(tmp_path / "all.tar.gz", "w:gz") as archive:
        archive.add(tmp_path / "matrix.txt", "matrix.txt")
    with pytest.raises(InputError, match="Unpack it"):
        read_matrix(tmp_path / "all.tar.gz")


@pytest.mark.parametrize(
    ("name", "annotation", "shape"),
    [
        ("lung/gse135222/expression_all27.tsv.gz", 1, (32_403, 27)),
        ("lung/lung_histology_merged/expression.tsv.gz", 2, (7282, 68)),
        ("lung/tcga_luad/LUAD__protein_RPPA.txt.gz", 2, (289, 364)),
        ("prostate/dbgap_ar_nepc_panel/DBGAP_AR_NEPC_Genes_log2fpkm_matrix.txt", 3, (98, 260)),
        ("prostate/prad_su2c_2015_fragment/removed_data_RNA_Seq_expression_median.txt.gz", 1, (1654, 118)),
        ("reference/estimate/sample_input.txt.gz", 0, (17_256, 10)),
    ],
)
def test_real_tables_agree_with_pandas(real_data, name, annotation, shape):
    expected = pd.read_csv(real_data / name, sep="\t").iloc[:, annotation:]
    matrix = read_matrix(real_data / name)
    assert (matrix.values.shape, matrix.samples) == (shape, list(expected))
    np.testing.assert_allclose(matrix.values, expected, rtol=1e-6, atol=1e-37)


@pytest.mark.parametrize(
    ("name", "shape"),
    [
        ("lung/format_examples/gct/test_p100.gct.gz", (96, 96)),
        ("lung/format_examples/gdc_htseq", (60_483, 3)),
        ("lung/gse29016/GSE29016_series_matrix.txt.gz", (48_803, 25)),
        ("mirna/nen_imtiaz2023/Supplementary_Table1.csv", (1187, 239)),
    ],
)
def test_real_native_formats(real_data, name, shape):
    assert read_matrix(real_data / name).values.shape == shape
