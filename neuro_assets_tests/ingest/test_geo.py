import gzip

import numpy as np
import pytest

from neuro_assets.errors import InputError
from neuro_assets.ingest.geo import read_sample_fields, read_series_matrix

HEAD = (
    b'!Series_title\t"G\xf6ran\'s 5" study\rwith a stray return"\n\n'
    b'!Sample_title\t"one"\t"two"\t"three"\n'
    b'!Sample_geo_accession\t"GSM1"\t"GSM2"\t"GSM3"\n'
    b'!Sample_status\t"Public"\t"Public"\t"Public"\n'
    b'!Sample_characteristics_ch1\t"Stage: IA"\t"status: dead"\t"stage: II"\n'
    b'!Sample_characteristics_ch1\t"status: alive"\t"time: 12:30"\t"age: 60; sex: F"\n'
    b'!Sample_characteristics_ch1\t"status: again"\t""\t"fresh frozen"\n'
    b'!Sample_characteristics_ch2\t"grade: 1"\t"grade: 2"\t"grade: 3"\n'
    b'!series_matrix_table_begin\n"ID_REF"\t"GSM1"\t"GSM2"\t"GSM3"\n'
)
ROWS = b'"007"\t1.5\tnull\t3\n"NA"\t\t2\tNULL\n"AFFX-1"\t4\t5\t6\n'
END = b"!series_matrix_table_end\n"


def write(folder, content):
    path = folder / "GSE1_series_matrix.txt.gz"
    path.write_bytes(gzip.compress(content))
    return path


@pytest.mark.parametrize("resaved", [False, True])
def test_values_and_shifted_characteristics(tmp_path, resaved):
    content = HEAD + ROWS + END
    matrix = read_series_matrix(
        write(tmp_path, content.replace(b'"', b"").replace(b"\n", b"\t\t\r\n") if resaved else content)
    )
    assert matrix.ids == ["007", "NA", "AFFX-1"]
    np.testing.assert_array_equal(matrix.values, [[1.5, np.nan, 3], [np.nan, 2, np.nan], [4, 5, 6]])
    assert matrix.sample_notes.pop("characteristics")[1] == "status: dead; time: 12:30; grade: 2"
    assert matrix.sample_notes.to_dict("list") == {
        "geo_accession": ["GSM1", "GSM2", "GSM3"],
        "title": ["one", "two", "three"],
        "Sample_status": ["Public"] * 3,
        "Stage": ["IA", "", "II"],
        "status": ["alive", "dead", ""],
        "status 2": ["again", "", ""],
        "time": ["", "12:30", ""],
        "age": ["", "", "60"],
        "sex": ["", "", "F"],
        "characteristics_ch1": ["", "", "fresh frozen"],
        "grade": ["1", "2", "3"],
    }


def test_an_empty_table_points_to_the_supplement_and_still_describes_the_samples(tmp_path):
    path = write(tmp_path, HEAD + END)
    with pytest.raises(InputError, match="supplementary file"):
        read_series_matrix(path)
    assert read_sample_fields(path)["title"].tolist() == ["one", "two", "three"]


@pytest.mark.parametrize(
    ("content", "words"), [(HEAD + ROWS, "truncated"), (b"gene\ta\nTP53\t1\n", "not a GEO series")]
)
def test_refusals(tmp_path, content, words):
    with pytest.raises(InputError, match=words):
        read_series_matrix(write(tmp_path, content))
