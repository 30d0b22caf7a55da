"""The study as users meet it: the demo, their own images, and the real cohorts."""

from importlib.util import find_spec

import numpy as np
import pandas as pd
import pytest

import neuro_assets
from neuro_assets.catalog.extraction import Extraction
from neuro_assets.catalog.load import read_cohort
from neuro_assets.catalog.modalities.images import Cohort
from neuro_assets.catalog.settings.radiomics import Settings
from neuro_assets.errors import InputError, Unsuited
from neuro_assets.ingest.images import extra
from neuro_assets.models.loading import load_model
from neuro_assets.simulate import radiomics as simulation
from neuro_assets.studies.radiomics.analysis import analyse
from neuro_assets.studies.radiomics.features import from_images
from neuro_assets.warehouse.cohort import load_cohort
from neuro_assets.warehouse.hashing import file_digest
from neuro_assets.warehouse.layout import Layout
from neuro_assets.warehouse.tables.core import METRICS
from neuro_assets.warehouse.tables.radiomics import RADIOMIC_FEATURES
from neuro_assets_tests.support import REAL_CATALOG, cli, query

imaging = pytest.mark.skipif(not find_spec("nyxus"), reason="needs the imaging extra")
QUICK = Extraction(extents=("slice",), wavelet="none", log_sigmas=())


@pytest.fixture(scope="module")
def simulated(tmp_path_factory):
    simulation.write(folder := tmp_path_factory.mktemp("ct"))
    return folder


def sheet_of(folder, patients):
    cases = pd.read_csv(folder / "cases.csv").merge(pd.read_csv(folder / "clinical.csv"))
    cases[["image", "mask"]] = cases[["image", "mask"]].map(lambda path: str(folder / path))
    return cases[cases["patient"].isin(cases["patient"].unique()[:patients])]


def nested_aucs(workspace, cohort):
    sql = f"SELECT * FROM metrics WHERE cohort = '{cohort}' AND metric = 'auc' AND split = 'cv'"
    return query(workspace, sql).set_index("variant")


@imaging
def test_the_demo_finds_the_planted_texture_and_the_faulty_masks(demo):
    areas = nested_aucs(demo, "sim_pnet_ct")["value"]
    assert areas["plain_slice_signature"] > max(0.8, areas["venous_slice_signature"] + 0.1, areas["size"] + 0.1)
    reasons = query(demo, "SELECT item, reason FROM exclusions WHERE cohort = 'sim_pnet_ct' ORDER BY item")
    assert reasons["item"].tolist() == ["SIM007", "SIM021", "SIM033"]
    assert all(map(str.__contains__, reasons["reason"], ("is empty", "several labels", "outside the image")))
    assert query(demo, "SELECT DISTINCT verdict FROM claims WHERE study = 'radiomics'")["verdict"].tolist() == [
        "untested"
    ]


@imaging
def test_score_repeats_the_fitted_probabilities_and_explains_the_rest(demo, simulated, tmp_path):
    sheet = sheet_of(simulated, 6).drop(index=3)
    sheet.loc[sheet["patient"] == "SIM003", "duct_dilatation"] = "NA"
    sheet.loc[sheet["patient"] == "SIM004", "mask"] = str(simulated / "SIM007" / "empty.nrrd")
    sheet.to_csv(tmp_path / "new.csv", index=False)
    scores = neuro_assets.score(tmp_path / "new.csv", "pnet_grade", data=demo).set_index("sample")
    sql = "SELECT * FROM predictions WHERE model = 'pnet_grade' AND variant = 'default' AND split = 'apparent'"
    scored = ["SIM001", "SIM005", "SIM006"]
    np.testing.assert_allclose(
        scores["probability"][scored], query(demo, sql).set_index("sample")["probability"][scored]
    )
    refused = scores.drop(scored)
    assert refused[["predicted", "probability"]].isna().all(axis=None)
    assert all(map(str.__contains__, refused["reason"], ("No image in the plain", "duct_dilatation", "is empty")))
    with pytest.raises(InputError, match="needs a `t` column"):
        neuro_assets.score(sheet.drop(columns="t_stage"), "pnet_grade", data=demo)


@imaging
@pytest.mark.slow
def test_the_calculator_agrees_with_the_model(demo, browser_page):
    model = load_model(demo / "models" / "pnet_grade.json")
    sql = "SELECT * FROM radiomic_features WHERE cohort = 'sim_pnet_ct' AND phase = 'plain' AND extent = 'slice'"
    features = query(demo, sql).pivot(index="sample", columns="feature", values="value").head(8)
    clinical = pd.DataFrame({"t": [0, 0, 1, 1] * 2, "duct_dilatation": [0, 1] * 4}, features.index)
    browser_page.goto((demo / "reports" / "cohorts" / "sim_pnet_ct.html").as_uri())
    for sample, expected in model.predict(features, clinical).iterrows():
        browser_page.fill("[name=signature]", str(expected["signature"]))
        for name, value in clinical.loc[sample].items():
            browser_page.select_option(f"[name={name}]", str(value))
        for output in ("probability", "softmax"):
            assert browser_page.inner_text(f"output.{output}") == f"{expected[output]:.3f}"
    browser_page.fill("[name=signature]", "")
    assert browser_page.inner_text("output.probability") == ""
    assert browser_page.locator(".outlines img").count() == 3 * simulation.PATIENTS - len(simulation.FAULTY_MASKS)


@imaging
def test_only_new_changed_or_damaged_cases_are_extracted(simulated, tmp_path, monkeypatch):
    from neuro_assets.ingest.images import cache

    extracted, measure = [], cache.measure_case
    monkeypatch.setattr(cache, "measure_case", lambda case, settings: extracted.append(case) or measure(case, settings))

    def build(sheet, settings=QUICK):
        extracted.clear()
        sheet.to_csv(tmp_path / "cases.csv", index=False)
        spec = Cohort(name="lab", images={"sheet": tmp_path / "cases.csv"})
        return from_images(spec, settings, tmp_path / "cache", "1", file_digest).tables[RADIOMIC_FEATURES]

    sheet = sheet_of(simulated, 3)
    first = build(sheet[:-1])
    pd.testing.assert_frame_equal(build(sheet[:-1]), first, check_exact=True)
    assert not extracted
    build(sheet)
    assert [(case.sample, case.phase) for case in extracted] == [("SIM003", "venous")]
    min((tmp_path / "cache").iterdir()).write_bytes(b"damaged")
    build(sheet)
    assert len(extracted) == 1
    build(sheet, QUICK.model_copy(update={"bins": 8}))
    assert len(extracted) == len(list((tmp_path / "cache").iterdir())) == 9


def test_without_the_extra_images_give_a_reason(simulated, tmp_path, monkeypatch):
    monkeypatch.setattr(extra, "find_spec", lambda name: None)
    with pytest.raises(Unsuited, match="imaging extra"):
        from_images(Cohort(name="lab", images={"sheet": simulated / "cases.csv"}), QUICK, tmp_path, "1", file_digest)


@imaging
@pytest.mark.slow
def test_a_labs_own_dicom_from_add_to_score(simulated, tmp_path):
    from neuro_assets_tests.dicom_files import SECRETS, square, write_rtstruct, write_series

    lab, data = tmp_path / "lab", tmp_path / "data"
    (tmp_path / "catalog" / "cohorts").mkdir(parents=True)
    folder = lab / "Quixby_Zelda"
    write_series(folder / "ct", np.random.default_rng(0).integers(0, 90, (4, 20, 20)))
    write_rtstruct(folder / "one.dcm", {"Quixby GTV": [square(4.5, 12.5, 2), square(4.5, 12.5, 4)]})
    write_rtstruct(folder / "two.dcm", {"Quixby GTV": [square(4, 9, 2)], "Zelda": [square(4, 9, 4)]})
    sheet = sheet_of(simulated, 33).query("phase == 'plain'").reset_index(drop=True).assign(name="Quixby")
    sheet.loc[:2, "image"] = "Quixby_Zelda/ct"
    sheet.loc[:2, "mask"] = [f"Quixby_Zelda/{name}.dcm" for name in ("one", "two", "late")]
    sheet.to_csv(lab / "cases.csv", index=False)

    said = [cli("add", "lab", "--images", lab / "cases.csv", "--data", data)]
    said.append(cli("run", "--catalog", tmp_path / "catalog", "--workers", 1, "--data", data))
    assert nested_aucs(data, "lab")["n"]["default"] == 31
    assert (
        query(data, "SELECT variables FROM radiomic_variants WHERE variant = 'default'").iloc[0, 0]
        == "t,duct_dilatation"
    )
    cached = {file: file.stat().st_mtime_ns for file in (data / "cache" / "cases" / "lab").iterdir()}
    write_rtstruct(folder / "late.dcm", {"GTV": [square(2.5, 12.5, 2), square(2.5, 12.5, 4)]})
    said.append(cli("run", "--workers", 1, "--data", data))
    assert nested_aucs(data, "lab")["n"]["default"] == 32
    assert all(file.stat().st_mtime_ns == written for file, written in cached.items())
    said.append(cli("score", lab / "cases.csv", "--model", "pnet_grade", "--data", data))
    assert len(said[-1].stdout.splitlines()) == 34

    texts = [done.stdout + done.stderr for done in said]
    for file in filter(lambda file: file.is_file(), data.rglob("*")):
        texts.append(pd.read_parquet(file).to_csv() if file.suffix == ".parquet" else file.read_text("latin-1"))
    assert not [secret for secret in SECRETS if any(secret in text for text in texts)]


@imaging
@pytest.mark.slow
def test_lung_nodules_match_a_plain_implementation_and_shuffled_labels_give_chance(real):
    areas = nested_aucs(real, "lidc_nodules")
    assert set(areas["n"]) == {300}
    assert areas["value"][["ct_slice_signature", "size"]].tolist() == pytest.approx([0.91, 0.91], abs=0.02)
    assert query(real, "SELECT DISTINCT verdict FROM claims WHERE study = 'radiomics'")["verdict"].tolist() == [
        "untested"
    ]

    cohort = load_cohort(Layout.at(real), "lidc_nodules", "image_features")
    cohort.samples["label"] = np.random.default_rng(0).permutation(cohort.samples["label"])
    features = query(real, "SELECT * FROM radiomic_features WHERE cohort = 'lidc_nodules' AND extent = 'slice'")
    spec = read_cohort(REAL_CATALOG / "cohorts" / "lidc_nodules.yaml", real)
    metrics = analyse(spec, cohort, features, features[:0], Settings()).tables[METRICS]
    assert metrics.query("metric == 'auc' and split == 'cv'")["value"].between(0.4, 0.6).all()


@pytest.mark.slow
def test_the_real_feature_tables_are_modelled_by_phase(real):
    sql = "SELECT cohort, list(DISTINCT phase ORDER BY phase) AS phases FROM radiomic_variants"
    sql += " WHERE extent = 'table' GROUP BY ALL"
    phases = {cohort: list(names) for cohort, names in query(real, sql).to_numpy()}
    assert phases == {"kits_three_phase": ["arterial", "late", "plain"], "radmlbench": ["flair", "t1"]}
