import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from neuro_assets import InputError, connect
from neuro_assets.warehouse.checks import key_faults, schema_faults
from neuro_assets.warehouse.layout import Layout
from neuro_assets.warehouse.parquet import read_matrix_part, write_part
from neuro_assets.warehouse.tables.core import EXPRESSION, SAMPLES, SCORES
from neuro_assets.warehouse.views import all_tables
from neuro_assets_tests.support import query

ROW = {"cohort": "2019", "sample": "001", "patient": "NA", "kind": "tumour"}


@given(st.sampled_from([1, 499, 500, 1001]), st.integers(1, 5))
def test_a_matrix_reads_back_the_same_from_numpy_and_from_sql(tmp_path_factory, genes, samples):
    layout = Layout(tmp_path_factory.mktemp("matrix")).create()
    values = np.random.default_rng(genes).normal(size=(genes, samples)).astype(np.float32)
    values[values > 1.5] = np.nan
    matrix = pd.DataFrame(values, [f"G{number:04}" for number in range(genes)], [f"0{n}" for n in range(samples)])
    write_part(path := layout.part("expression", "asset", "2019"), EXPRESSION, matrix, "2019")
    pd.testing.assert_frame_equal(read_matrix_part(path), matrix, check_names=False)
    rows = (
        connect(layout.root, "expression").execute("FROM expression WHERE cohort = '2019' AND value IS NOT NULL").df()
    )
    assert rows.set_index(["gene", "sample"])["value"].to_dict() == matrix.stack().to_dict()


def test_every_view_is_typed_when_empty(tmp_path):
    connection = connect(Layout(tmp_path).create().root)
    for table in all_tables():
        described = connection.execute(f"DESCRIBE {table.name}").fetchall()
        assert [row[:2] for row in described] == [(column.name, column.type) for column in table.columns]
        assert set(table.key) <= set(table.column_names)


def test_a_part_that_lacks_a_declared_column_still_opens(tmp_path):
    layout = Layout(tmp_path).create()
    (path := layout.part("scores", "asset", "a")).parent.mkdir(parents=True)
    pd.DataFrame([{"cohort": "a", "sample": "s", "score": "nedi", "value": 1.0}]).to_parquet(path)
    assert list(query(tmp_path, "FROM scores")) == SCORES.column_names


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"patient": None}, "missing"),
        ({"stage": "IA"}, "cannot be"),
        ({"colour": "red"}, "no column"),
        ({"label": [1]}, "type"),
    ],
)
def test_bad_rows_fail_the_schema_check(change, message):
    assert schema_faults(SAMPLES, pd.DataFrame([ROW])) == key_faults(SAMPLES, pd.DataFrame([ROW])) == []
    assert message in schema_faults(SAMPLES, pd.DataFrame([ROW | change]))[0]


def test_a_folder_that_is_no_workspace_or_a_newer_one_is_refused(tmp_path):
    with pytest.raises(InputError, match="not a workspace"):
        connect(tmp_path)
    (tmp_path / "workspace.json").write_text('{"format": 2, "catalog": "demo"}')
    with pytest.raises(InputError, match="Upgrade"):
        connect(tmp_path)


@pytest.mark.parametrize("workspace", ["demo", pytest.param("real", marks=pytest.mark.slow)])
def test_keys_are_unique_across_parts(workspace, request):
    connection = connect(request.getfixturevalue(workspace))
    for table in all_tables():
        key = ", ".join(f'"{name}"' for name in table.key)
        repeated = connection.execute(f"SELECT {key} FROM {table.name} GROUP BY ALL HAVING count(*) > 1 LIMIT 3")
        assert (table.name, repeated.fetchall()) == (table.name, [])
