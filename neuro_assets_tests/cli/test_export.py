import hashlib
import io
import re
from xml.etree import ElementTree

import pandas as pd
import pytest
from click.testing import CliRunner

from neuro_assets.cli.main import main
from neuro_assets.models.rank_index import RankIndex
from neuro_assets.orchestration.refresh import refresh
from neuro_assets.warehouse.layout import Layout
from neuro_assets_tests.small_workspace import add_cohort
from neuro_assets_tests.support import ROOT, query

SHIPPED = ROOT / "neuro_assets" / "shipped" / "models" / "nedi.json"


def export(workspace, folder, *options):
    return CliRunner().invoke(main, ["export", str(folder), "--data", str(workspace), *options], catch_exceptions=False)


def files(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def table(content):
    return pd.read_csv(io.BytesIO(content))


@pytest.fixture(scope="module")
def exported(_built_small, tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    assert export(_built_small, folder).exit_code == 0
    return files(folder)


def test_each_figure_has_editable_text_a_table_and_a_legend(exported):
    stems = [name.removesuffix(".pdf") for name in exported if name.endswith(".pdf")]
    assert {"cohorts/first/nedi", "studies/lung/held_out_nedi"} <= set(stems)
    for stem in stems:
        place, _, name = stem.rpartition("/")
        assert b"/FontFile2" in exported[f"{stem}.pdf"]
        assert b"/Type3" not in exported[f"{stem}.pdf"]
        assert "Simulated data" in "".join(ElementTree.fromstring(exported[f"{stem}.svg"]).itertext())
        assert len(table(exported[f"{stem}.csv"]))
        assert f"Figure {name}. " in exported[f"{place}/legends.txt"].decode()


def test_tables_models_and_report_are_the_workspaces(exported, _built_small):
    scores = query(_built_small, "SELECT value FROM scores WHERE score = 'nedi' ORDER BY cohort, sample")
    ours = table(exported["tables/scores.csv"]).query("score == 'nedi'").sort_values(["cohort", "sample"])
    assert ours["value"].tolist() == pytest.approx(scores["value"].tolist(), abs=1e-6)
    assert exported["models/nedi.json"] == (_built_small / "models" / "nedi.json").read_bytes()
    for page in ("index.html", "lung.html", "cohorts/first.html"):
        assert exported[f"report/{page}"] == (_built_small / "reports" / page).read_bytes()


def test_methods_give_samples_versions_and_departures(exported):
    methods = exported["methods.txt"].decode()
    assert "simulated data" in methods
    assert "Cohort first gave 14 samples from 14 patients." in methods
    assert methods.count("one-class logistic regression") == 1
    assert f"pandas {pd.__version__}" in methods
    assert "scanpy" not in methods
    assert "The paper rescales NEDI" in methods.partition("DEPARTURES FROM THE PAPERS")[2]


def test_checksums_cover_every_file_and_no_path_is_absolute(exported, _built_small):
    listed = dict(line.split("  ")[::-1] for line in exported["SHA256SUMS"].decode().splitlines())
    assert listed == {name: hashlib.sha256(data).hexdigest() for name, data in exported.items() if name != "SHA256SUMS"}
    assert not [name for name, data in exported.items() if str(_built_small.parent).encode() in data]


def test_one_cohort_holds_no_other_cohorts_samples_and_repeats_its_bytes(small, tmp_path, exported):
    assert export(small, tmp_path / "new" / "paper", "--cohort", "second").exit_code == 0
    ours = files(tmp_path / "new" / "paper")
    assert {name for name in ours if name.startswith(("cohorts", "studies"))} == {
        name for name in exported if name.startswith("cohorts/second/")
    }
    assert all(ours[name] == exported[name] for name in ours if name.startswith(("cohorts", "models")))
    assert set(table(ours["tables/scores.csv"])["cohort"]) == {"second"}
    assert "one-class logistic regression" in ours["methods.txt"].decode()
    for name in (name for name in ours if name.endswith(".html")):
        for link in re.findall(r'href="([\w./]+\.html)"', ours[name].decode()):
            assert ((tmp_path / "new" / "paper" / name).parent / link).exists()


def test_stale_results_are_refused_and_dropped_samples_counted(small, tmp_path):
    add_cohort(small, "second", {"LUAD": 6, "LUSC": 2})
    with (small / "catalog" / "cohorts" / "second.yaml").open("a") as spec:
        spec.write("    keep: {label: LUAD}\ntitle: =1+1\n")
    refused = export(small, tmp_path / "paper", "--cohort", "second")
    assert "out of date" in refused.stderr
    assert not (tmp_path / "paper").exists()

    refresh(Layout.at(small), cohorts=["second"], workers=1)
    assert export(small, tmp_path / "paper", "--cohort", "second").exit_code == 0
    ours = files(tmp_path / "paper")
    counts = table(ours["samples.csv"]).set_index("cohort").loc["second"]
    assert counts[["read", "dropped", "kept", "reasons"]].tolist() == [8, 2, 6, "its label is not LUAD (2)"]
    assert "after 2 of 8 were dropped" in ours["methods.txt"].decode()
    assert table(ours["tables/cohorts.csv"])["title"].tolist() == ["'=1+1"]


def test_the_shipped_model_is_exported_and_named_when_it_stood_in(small, tmp_path):
    (small / "catalog" / "studies" / "lung.yaml").write_text("training: {cohort: lines}\nshipped_while_waiting: true\n")
    (small / "catalog" / "cohorts" / "lines.tsv").unlink()
    genes = RankIndex.read(SHIPPED).terms()["term"]
    values = pd.DataFrame({name: range(len(genes)) for name in ("P1", "P2", "P3")}, genes)
    mean = pd.Series(RankIndex.read(SHIPPED).model_dump()["mean_profile"], genes)
    (values.mod([3, 5, 7]) / 10).add(mean + 8, axis="index").to_csv(small / "catalog/cohorts/mine.tsv", sep="\t")
    (small / "catalog/cohorts/mine.yaml").write_text("studies: [lung]\nexpression: {file: mine.tsv, scale: log2}\n")
    refresh(Layout.at(small), cohorts=["mine"], workers=1)
    assert export(small, tmp_path / "paper", "--cohort", "mine").exit_code == 0
    assert (tmp_path / "paper" / "models" / "nedi.json").read_bytes() == SHIPPED.read_bytes()
    assert "the one shipped with the package" in (tmp_path / "paper" / "methods.txt").read_text()


@pytest.mark.parametrize(
    ("target", "options", "cause"),
    [
        ("mine", [], "not an empty folder"),
        ("mine/methods.txt", [], "not an empty folder"),
        ("workspace/tables/paper", [], "files that `run` replaces"),
        ("paper", ["--cohort", "third"], "It has: first, lines, second"),
    ],
)
def test_a_refusal_changes_nothing(small, tmp_path, target, options, cause):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "methods.txt").write_text("mine")
    refused = export(small, tmp_path / target, *options)
    assert refused.exit_code == 1
    assert cause in refused.stderr
    assert files(tmp_path / "mine") == {"methods.txt": b"mine"}
    assert target.startswith("mine") or not (tmp_path / target).exists()


def test_a_failure_half_way_leaves_nothing(small, tmp_path, monkeypatch):
    def full_disk(*_, **__):
        raise OSError("No space left on device")

    monkeypatch.setattr("neuro_assets.reports.export.draw", full_disk)
    assert "No space left" in export(small, tmp_path / "paper", "--cohort", "second").stderr
    assert not (tmp_path / "paper").exists()
