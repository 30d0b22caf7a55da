import io
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from scipy.stats import spearmanr

import neuro_assets
from neuro_assets.cli.main import main
from neuro_assets.errors import InputError
from neuro_assets.models.loading import load_model
from neuro_assets.models.model import SHIPPED_MODELS
from neuro_assets.shipped.rebuild import ship_model
from neuro_assets.studies.lung.nedi_profile import SHIPPED_LANDMARKS
from neuro_assets.warehouse.layout import Layout, write_atomically

NEDI = load_model(SHIPPED_MODELS / "nedi.json")


@pytest.fixture(autouse=True)
def no_workspace(tmp_path, monkeypatch):
    monkeypatch.setenv("NEURO_ASSETS_DATA", str(tmp_path / "absent"))


@pytest.fixture(scope="module")
def expression():
    """Simulated log2 values, each sample a step more like small-cell cancer than the last."""
    signal = np.outer(NEDI.weights / np.std(NEDI.weights), np.linspace(-1, 1, 5))
    noise = np.random.default_rng(0).normal(0, 0.5, signal.shape)
    values = 8 + 2 * np.array(NEDI.mean_profile)[:, None] + signal + noise
    return pd.DataFrame(values, list(NEDI.genes), ["001", "NA", "=1+1", "d", "e"]).round(3)


def run(*arguments):
    return CliRunner().invoke(main, ["score", *map(str, arguments)])


def test_scores_are_scipys_correlations_on_the_frozen_scale(expression):
    scores = neuro_assets.score(expression)
    correlations = np.array([spearmanr(column, NEDI.weights)[0] for _, column in expression.items()])
    np.testing.assert_allclose(scores["nedi"], (correlations - NEDI.zero) / (NEDI.one - NEDI.zero))
    assert scores["nedi"].is_monotonic_increasing
    assert set(scores["model_hash"]) == {NEDI.digest}


def test_a_score_depends_on_neither_scale_nor_layout_nor_other_samples(expression):
    repeated = pd.concat([expression, expression.iloc[:40] - 1])
    for values in (repeated, 2**repeated):
        among = neuro_assets.score(values)["nedi"].tolist()
        assert neuro_assets.score(values["d"])["nedi"].tolist() == [among[3]]
        assert neuro_assets.score(values.T)["nedi"].tolist() == among
    np.testing.assert_allclose(neuro_assets.score(2**expression)["nedi"], neuro_assets.score(expression)["nedi"])


def test_centred_values_are_refused_until_declared(expression):
    centred = expression.sub(expression.mean(axis="columns"), axis="index")
    with pytest.raises(InputError, match="look centred"):
        neuro_assets.score(centred)
    scores = neuro_assets.score(centred, scale="centred")
    assert scores["nedi"].isna().all()
    assert scores["nedi_in_cohort"].iloc[[0, -1]].tolist() == [0, 1]


def test_low_coverage_gives_only_a_score_within_the_file(expression, caplog):
    scores = neuro_assets.score(expression.iloc[::2])
    assert scores["nedi"].isna().all() and scores["nedi_in_cohort"].notna().all()
    assert "lowest coverage here is 50%" in caplog.text
    with pytest.raises(InputError, match="No nedi"):
        neuro_assets.score(expression.iloc[::2, :1])
    with pytest.raises(InputError, match="Too few genes"):
        neuro_assets.score(expression.iloc[::10])


@pytest.mark.parametrize("simulated", [False, True])
def test_a_workspaces_model_comes_first_unless_simulated(expression, tmp_path, simulated):
    own = NEDI.model_copy(update={"one": 2.0, "simulated": simulated})
    write_atomically(path := Layout.at(tmp_path).model("nedi"), own.to_json())
    assert neuro_assets.score(expression, data=tmp_path)["model_hash"][0] == (NEDI if simulated else own).digest
    assert neuro_assets.score(expression, path)["model_hash"][0] == own.digest


def test_the_command_writes_only_the_table_to_standard_output(expression, tmp_path):
    expression.to_csv(path := tmp_path / "m.csv.gz", sep=";", decimal=",")
    result = run(path)
    table = pd.read_csv(io.StringIO(result.stdout), sep="\t", dtype={"sample": str}, keep_default_na=False)
    assert list(table) == ["sample", "nedi", "nedi_in_cohort", "coverage", "model_hash"]
    assert table["sample"].tolist() == ["001", "NA", "'=1+1", "d", "e"]
    np.testing.assert_allclose(table["nedi"], neuro_assets.score(expression)["nedi"], rtol=1e-5)
    assert "Read 6,159 genes by 5 samples" in result.stderr
    assert run(path, "--quiet").stderr == ""


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--model", "nope"], "There is no model 'nope'"),
        (["--model", "absent.json"], "does not exist"),
        (["--scale", "counts"], "They look like `log2`"),
        (["--id-map", "absent.tsv"], "does not exist"),
    ],
)
def test_the_command_refuses_with_a_cause_and_no_table(expression, tmp_path, options, message):
    expression.to_csv(tmp_path / "m.csv")
    result = run(tmp_path / "m.csv", *options)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_scoring_loads_nothing_heavy(expression, tmp_path):
    expression.to_csv(tmp_path / "m.csv")
    code = (
        "import sys; from neuro_assets.cli.main import main; main(['score', sys.argv[1]], standalone_mode=False);"
        "sys.exit(sorted({'dagster', 'duckdb', 'matplotlib', 'scipy', 'sklearn'} & set(sys.modules)) or 0)"
    )
    subprocess.run([sys.executable, "-c", code, tmp_path / "m.csv"], check=True)


@pytest.mark.parametrize("path", sorted(SHIPPED_MODELS.glob("*.json")), ids=lambda path: path.stem)
def test_each_shipped_model_is_real_and_has_its_own_card(path):
    model = load_model(path)
    assert not model.simulated
    assert model.digest in path.with_suffix(".md").read_text("utf-8")


def test_the_landmarks_are_the_shipped_models():
    assert set(pd.read_csv(SHIPPED_LANDMARKS, dtype=str)["model_hash"]) == {NEDI.digest}


def test_a_simulated_model_cannot_be_shipped(tmp_path):
    layout = Layout.at(tmp_path)
    write_atomically(layout.model("nedi"), NEDI.model_copy(update={"simulated": True}).to_json())
    with pytest.raises(InputError, match="simulated"):
        ship_model(layout, "nedi", tmp_path)


def test_real_files_score_as_they_are(real_data):
    melanoma = neuro_assets.score(real_data / "lung/gse78220/expression.tsv.gz")
    assert melanoma["nedi"].count() == 27
    scores = neuro_assets.score(real_data / "lung/tcga_luad/LUAD__geneExp.txt.gz").set_index("sample")["nedi"]
    normal = scores.index.str[13] == "1"
    assert scores.count() == 576
    assert scores[~normal].median() < scores[normal].median() < 0.2


@pytest.mark.slow
def test_the_shipped_model_and_its_scores_are_what_a_run_gives(real, real_data):
    assert load_model(Layout.at(real).model("nedi")).digest == NEDI.digest
    stored = neuro_assets.connect(real).sql("FROM scores WHERE cohort = 'tcga_luad' AND score = 'nedi'").df()
    scores = neuro_assets.score(real_data / "lung/tcga_luad/LUAD__geneExp.txt.gz").set_index("sample")["nedi"]
    np.testing.assert_allclose(scores[stored["sample"]], stored["value"], atol=1e-4)


def test_a_cbioportal_study_scores_as_its_matrix_does(tmp_path):
    genes = NEDI.genes[::3]
    table = pd.DataFrame(np.random.default_rng(0).uniform(-3, 3, (len(genes), 3)), list(genes), ["s1", "s2", "s3"])
    (tmp_path / "data_clinical_sample.txt").write_text("SAMPLE_ID\tPATIENT_ID\ns1\tp1\ns2\tp2\ns3\tp3\n")
    for name, values in {"polya": table, "capture": -table}.items():
        values.to_csv(tmp_path / f"{name}.txt", sep="\t", index_label="Hugo_Symbol")
        meta = f"genetic_alteration_type: MRNA_EXPRESSION\nstable_id: {name}\ndata_filename: {name}.txt\n"
        (tmp_path / f"meta_{name}.txt").write_text(meta)
    with pytest.raises(InputError, match="--profile"):
        neuro_assets.score(tmp_path, scale="centred")
    expected = neuro_assets.score(table, scale="centred")
    pd.testing.assert_frame_equal(neuro_assets.score(tmp_path, scale="centred", profile="polya"), expected)
