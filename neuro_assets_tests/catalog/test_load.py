import pytest

from neuro_assets.catalog.load import load_catalog
from neuro_assets.errors import InputError
from neuro_assets.warehouse.layout import Layout
from neuro_assets_tests.support import REAL_CATALOG


@pytest.mark.parametrize("catalog", ["demo", "public", str(REAL_CATALOG)])
def test_the_projects_catalogs_are_valid(tmp_path, catalog):
    loaded = load_catalog(Layout(tmp_path).create(catalog))
    assert loaded.faults == {}
    assert {spec.simulated for spec in [*loaded.cohorts.values(), *loaded.references.values()]} == {catalog == "demo"}
    assert {name for spec in loaded.cohorts.values() for name in spec.overlaps} <= set(loaded.cohorts)


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("mine.yaml", "expression: {file: x.tsv}", "mine.yaml: expression.scale: Field required"),
        ("mine.yaml", "expression: {file: x.tsv, scale: log2}\ntitel: x", "mine.yaml: titel: Extra inputs"),
        ("mine.yaml", "expression: {file: x.tsv, scale: log2}\nstudies: [lungs]", "mine.yaml: studies: each must be"),
        ("mine.yaml", "modality: ../cli", "mine.yaml: modality: must be one of"),
        ("mine.yaml", "expression: [", "mine.yaml is not readable YAML"),
        ("mine.yaml", "- a list", "mine.yaml must hold"),
        ("My Cohort.yaml", "", "My Cohort.yaml: 'My Cohort' is not a valid name"),
    ],
)
def test_a_fault_names_the_file_and_field_and_spares_the_rest(tmp_path, file, text, message):
    (tmp_path / "cohorts").mkdir()
    (tmp_path / "cohorts" / file).write_text(text)
    catalog = load_catalog(Layout(tmp_path).create("demo"))
    [fault] = catalog.faults.values()
    assert message in fault
    assert "sim_luad" in catalog.cohorts


def test_too_many_cohorts_are_refused_before_any_is_read(tmp_path):
    (tmp_path / "cohorts").mkdir()
    for number in range(1000):
        (tmp_path / "cohorts" / f"c{number}.yaml").touch()
    with pytest.raises(InputError, match="a workspace takes 1,000"):
        load_catalog(Layout(tmp_path).create("demo"))
