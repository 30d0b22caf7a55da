import csv
import datetime
import gzip
import io
import zipfile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from neuro_assets.errors import InputError, MissingFile
from neuro_assets.ingest import text_table
from neuro_assets.ingest.grid import sheet_names
from neuro_assets.ingest.text_table import find_column, is_missing, numbers, read_grid, read_table

CLEAN = "sample,age,site\n001,61,left lobe\nNA,72,\n003,55,hilum\n"
EXPECTED = {"sample": ["001", "NA", "003"], "age": ["61", "72", "55"], "site": ["left lobe", "", "hilum"]}


def write(folder, content, name="table.csv"):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


SAVED_AS = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": "sep=;\n" + CLEAN.replace(",", ";"),
    "bom and crlf": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "gzip": gzip.compress(CLEAN.encode()),
    "title": "Table S1: patients\n\n" + CLEAN,
    "padded title": "Table S1,,\nExported,2024,\n,,\n" + CLEAN,
    "title with a comma": "Patients, by site\n" + CLEAN,
    "cbioportal comments": "#Sample,Age,Site\n#STRING,NUMBER,STRING\n#1,1,1\n" + CLEAN,
    "comment with a quote": '# a,"b\n' + CLEAN + "# end\n",
    "commented header": "#" + CLEAN,
    "empty rows and columns": "".join(f",{line},,\n,,,,,\n" for line in CLEAN.splitlines()),
    "spaces": CLEAN.replace(",", " , ").replace("left lobe", "left\u00a0lobe"),
    "repeated header": CLEAN.replace("003", "sample,age,site\n003"),
    "short row": CLEAN.replace("72,", "72"),
    "dashes for units": CLEAN.replace("site\n", "site\n,-,\n"),
    "units and total": CLEAN.replace("site\n", "site\n,years,\n") + "Total,188,\n",
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_every_way_of_saving_gives_the_same_cells(tmp_path, form):
    assert read_table(write(tmp_path, SAVED_AS[form])).to_dict("list") == EXPECTED


@given(
    rows=st.lists(
        st.lists(st.text('ab ,;"\té\n', max_size=6).map(lambda s: f"x{s}y"), min_size=2, max_size=2), min_size=1
    ),
    delimiter=st.sampled_from(",;\t"),
    ending=st.sampled_from(["\n", "\r\n"]),
)
def test_quoted_cells_come_back_as_written(tmp_path_factory, rows, delimiter, ending):
    rows = [[str(number), *row] for number, row in enumerate(rows)]
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=ending).writerows([["id", "a", "b"], *rows])
    assert read_table(write(tmp_path_factory.mktemp("t"), text.getvalue())).to_numpy().tolist() == rows


def test_r_header_one_field_short(tmp_path):
    table = read_table(write(tmp_path, '"age" "site"\n"p1" 61 "left lobe"\n"p2" 72 "hilum"\n'))
    assert table.to_dict("list") == {"column_1": ["p1", "p2"], "age": ["61", "72"], "site": ["left lobe", "hilum"]}


def test_ids_that_begin_like_comments_and_quotes_that_are_prose(tmp_path):
    table = read_table(write(tmp_path, 'id\tnote\n#1\t"small" cell\n#2\t5" wide\n'))
    assert table.to_numpy().tolist() == [["#1", '"small" cell'], ["#2", '5" wide']]


def test_workbook_passes_over_a_cover_sheet_and_keeps_types_as_typed(tmp_path):
    book = Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Clinical")
    for row in (["Cohort A"], ["id", "age\n(years)", "seen"], ["001", 61.0, datetime.datetime(2020, 3, 4)]):
        sheet.append(row)
    book.save(path := tmp_path / "book.xlsx")
    expected = [{"id": "001", "age (years)": "61", "seen": "2020-03-04"}]
    assert read_table(path).to_dict("records") == read_table(path, sheet="clinical").to_dict("records") == expected
    assert read_table(write(tmp_path, gzip.compress(path.read_bytes()))).to_dict("records") == expected
    assert sheet_names(path) == ["Sheet", "Clinical"]
    with pytest.raises(InputError, match="Its sheets are: Sheet, Clinical"):
        read_table(path, sheet="other")
    with pytest.raises(InputError, match="truncated"):
        read_table(write(tmp_path, path.read_bytes()[:900]))


def test_parquet_and_zip(tmp_path):
    frame = pd.DataFrame(EXPECTED).astype({"age": int}).replace("", None).set_index("sample")
    frame.to_parquet(tmp_path / "t.parquet")
    with zipfile.ZipFile(tmp_path / "t.zip", "w") as archive:
        archive.writestr("t.csv", CLEAN)
    assert read_table(tmp_path / "t.parquet").to_dict("list") == EXPECTED
    assert read_table(tmp_path / "t.zip").to_dict("list") == EXPECTED


def test_grid_keeps_titles_and_line_numbers(tmp_path):
    grid = read_grid(write(tmp_path, "Title\n\n" + CLEAN))
    assert grid[0].to_dict() == {1: "Title", 3: "sample", 4: "001", 5: "NA", 6: "003"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\n\n", "is empty"),
        (CLEAN + "004,1,a,b\n", "line 5: 4 cells"),
        (CLEAN + '004,1,"open\n005,2,a\n', "line 5: a quoted cell"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        ("id,name\n1,Müller\n".encode("cp1252"), "not UTF-8"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-12], "truncated"),
        ("<!DOCTYPE html>\n<p>a, b</p>", "web page"),
    ],
)
def test_refusals_name_the_cause(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read_table(write(tmp_path, content))


def test_missing_and_oversized_files(tmp_path, monkeypatch):
    with pytest.raises(MissingFile):
        read_table(tmp_path / "absent.csv")
    monkeypatch.setattr(text_table, "MAX_CELLS", 5)
    with pytest.raises(InputError, match="limit"):
        read_table(write(tmp_path, CLEAN))


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1.5", "", "NA", "[Not Available]", "#N/A", "\u22122e3"], [1.5, *[np.nan] * 4, -2000]),
        (["1,5", "2,125", "1.234,5"], [1.5, 2.125, 1234.5]),
        (["1,234", "1,234.5"], [1234, 1234.5]),
        (["1,234,567", "1,234"], [1234567, 1234]),
        (["1 234", "1.234"], [1234, 1.234]),
    ],
)
def test_numbers(cells, expected):
    np.testing.assert_array_equal(numbers(pd.Series(cells)), expected)


@pytest.mark.parametrize(
    ("cells", "message"),
    [(["1,234", "7"], "decimals or thousands"), (["1.5", "2,5"], "same way"), (["1", ">90"], "'>90', which is not")],
)
def test_numbers_are_never_guessed(cells, message):
    with pytest.raises(InputError, match=message):
        numbers(pd.Series(cells, name="age"))


def test_another_column_settles_the_decimal_mark(tmp_path):
    assert numbers(read_table(write(tmp_path, "id;days;size\na;1.250;2,5\n"))["days"]).tolist() == [1250]
    with pytest.raises(InputError, match="decimals or thousands"):
        numbers(read_table(write(tmp_path, "id;days\na;1.250\n"))["days"])


def test_columns_are_found_whatever_their_spelling():
    assert find_column(["OS.time", "Sample ID"], "patient", "sample_id") == "Sample ID"
    assert is_missing(pd.Series(["n/a", "0", None])).tolist() == [True, False, True]


@pytest.mark.parametrize(
    ("name", "shape"),
    [
        ("prostate/nepc_wcm_2016/beltran-2016-table-7.csv.gz", (19_027, 28)),
        ("prostate/prad_su2c_2019/data_clinical_sample.txt", (444, 29)),
        ("lung/gdsc_cell_lines/Cell_Lines_Details.xlsx", (1001, 13)),
        ("lung/format_examples/geo_soft/GPL97.annot.gz", (22_645, 21)),
    ],
)
def test_real_tables(real_data, name, shape):
    assert read_table(real_data / name).shape == shape
