"""What a refresh recomputes, and what it does when something is wrong."""

import shutil

import dagster as dg
import duckdb
import pytest

import neuro_assets
from neuro_assets.errors import InputError
from neuro_assets.orchestration.instance import open_instance
from neuro_assets.orchestration.project import load_project
from neuro_assets.orchestration.refresh import refresh
from neuro_assets.warehouse.layout import Layout
from neuro_assets.warehouse.manifests import Node
from neuro_assets_tests.small_workspace import add_cohort, create, outputs
from neuro_assets_tests.support import query


def run(workspace, **options):
    return refresh(Layout.at(workspace), workers=1, **options)


def recomputed(workspace, **options):
    outcome = run(workspace, **options)
    assert outcome.faults() == {}
    return set(outcome.recomputed)


def materialize(workspace, assets, cohort=None):
    """As the UI launches a run: the implicit job, with no planner."""
    job = load_project(Layout.at(workspace)).definitions.resolve_implicit_global_asset_job_def()
    selection = [dg.AssetKey(asset) for asset in assets]
    return job.execute_in_process(asset_selection=selection, partition_key=cohort, raise_on_error=False)


def test_a_moved_workspace_is_fresh_and_can_be_queried_from_outside(small):
    moved = small.rename(small.with_name("it's [moved]"))
    assert recomputed(moved) == set()
    assert query(moved, "SELECT count(*) AS n FROM samples")["n"][0] == 38
    with duckdb.connect(moved / "warehouse.duckdb", read_only=True) as outside:
        assert outside.execute("SELECT count(DISTINCT cohort) FROM expression").fetchall() == [(3,)]


def test_runs_are_recorded_in_the_instance(small):
    with open_instance(Layout.at(small)) as instance:
        assert instance.get_materialized_partitions(dg.AssetKey("nedi_scores")) == {"lines", "first", "second"}
        shown = instance.get_latest_materialization_event(dg.AssetKey("nedi_model")).asset_materialization.metadata
    assert shown["dagster/row_count"].value == 400
    assert shown["nedi: auc (cv, lines)"].value > 0.9
    assert "data:image/svg+xml" in shown["figure"].value
    assert len(shown["model_terms: preview"].records) == 5


def test_a_changed_validation_cohort_recomputes_its_chain_and_the_reports(small):
    add_cohort(small, "first", seed="other")
    nodes = recomputed(small)
    assert {node.cohort for node in nodes} == {"first", None}
    assert {node.asset for node in nodes if not node.cohort} == {"nedi_overview", "untested_claims", "report"}
    assert Node("nedi_scores", "first") in nodes


def test_changed_settings_retrain_and_rescore_but_do_not_harmonize_again(small):
    (small / "studies").mkdir()
    (small / "studies" / "lung.yaml").write_text("training: {cohort: lines, penalty: 20}\n")
    nodes = recomputed(small)
    assert {Node("nedi_model"), Node("nedi_scores", "second")} <= nodes
    assert not {node.asset for node in nodes} & {"raw", "harmonized_expression"}


def test_a_deleted_output_is_rebuilt_alone_with_the_same_bytes(small):
    before = outputs(small)
    (small / "tables" / "scores" / "nedi_scores" / "first.parquet").unlink()
    assert recomputed(small) == {Node("nedi_scores", "first")}
    assert outputs(small) == before


def test_a_deleted_cohort_loses_its_parts_but_a_users_file_stays(small):
    note = small / "results" / "harmonized_expression" / "second" / "my notes.txt"
    note.write_text("mine")
    (small / "catalog" / "cohorts" / "second.yaml").unlink()
    recomputed(small)
    assert [name for name in outputs(small) if "second" in name] == [note.relative_to(small).as_posix()]
    assert (small / "catalog" / "cohorts" / "second.tsv").exists()


def test_no_name_of_a_cohort_is_special(small):
    for name in ("all", "2019", "index"):
        add_cohort(small, name, {"LUAD": 3})
    recomputed(small)
    assert recomputed(small) == set()
    assert {"all", "2019", "index"} < set(query(small, "FROM scores")["cohort"])


def test_a_broken_cohort_names_its_cause_and_the_others_finish(tmp_path):
    workspace = create(tmp_path)
    (workspace / "catalog" / "cohorts" / "first.tsv").write_text("gene\ta\ta\nSYP\t1\t2\n")
    (workspace / "catalog" / "cohorts" / "typo.yaml").write_text("expression: {file: x.tsv, scale: logg}\n")
    faults = run(workspace).faults()
    assert set(faults) == {"harmonized_expression[first]", "raw[typo]"}
    assert "typo.yaml: expression.scale" in faults["raw[typo]"]
    assert set(query(workspace, "SELECT cohort FROM scores")["cohort"]) == {"lines", "second"}
    assert "expression.scale" in (workspace / "reports" / "index.html").read_text()


def test_a_run_of_one_study_does_not_pass_over_an_invalid_spec(small):
    (small / "catalog" / "cohorts" / "typo.yaml").write_text("studies: [lung]")
    assert set(run(small, studies=["lung"]).faults()) == {"raw[typo]"}


def test_a_slip_in_a_spec_deletes_nothing(small):
    tables = {name: checksum for name, checksum in outputs(small).items() if name.startswith("tables/scores")}
    (small / "catalog" / "cohorts" / "second.yaml").write_text("expression: [")
    (small / "catalog" / "studies" / "lung.yaml").write_text("trainng: {cohort: lines}")
    assert set(run(small).faults()) == {"raw[second]", "lung"}
    assert tables.items() <= outputs(small).items()


def test_a_model_never_trains_on_a_missing_input(tmp_path):
    workspace = create(tmp_path)
    assert not materialize(workspace, ["nedi_model"]).success
    (workspace / "catalog" / "cohorts" / "lines.tsv").unlink()
    outcome = run(workspace)
    assert "lines.tsv" in outcome.faults()["raw[lines]"]
    assert outcome.survey[Node("nedi_scores", "first")].state == "waiting"
    assert outcome.survey[Node("harmonized_expression", "first")].state == "fresh"
    assert not (workspace / "models").exists()


def test_settings_that_name_no_cohort_say_so(small):
    (small / "catalog" / "studies" / "lung.yaml").write_text("training: {cohort: ghost}")
    assert "needs the cohort `ghost`" in run(small).faults()["nedi_model"]


def test_materializing_gives_the_bytes_that_run_gives(small):
    before = outputs(small)
    for folder in ("manifests/nedi_model", "models", "manifests/nedi_scores", "tables/scores"):
        shutil.rmtree(small / folder)
    assert materialize(small, ["nedi_model"]).success
    for cohort in ("lines", "first", "second"):
        assert materialize(small, ["harmonized_expression", "nedi_scores"], cohort).success
    assert outputs(small) == before
    assert recomputed(small) == set()


def test_a_failed_check_writes_nothing(small, monkeypatch):
    from neuro_assets.studies.lung import nedi_scoring
    from neuro_assets.studies.result import Result
    from neuro_assets.warehouse.tables.core import SCORES

    row = {"sample": "a", "score": "nedi", "value": 1.0}
    monkeypatch.setattr(nedi_scoring, "score", lambda *_: Result({SCORES: [row, row]}))
    before = outputs(small)
    (small / "manifests" / "nedi_scores" / "first.json").unlink()
    result = materialize(small, ["nedi_scores"], "first")
    assert [(check.check_name, check.passed) for check in result.get_asset_check_evaluations()] == [
        ("unique_keys", False)
    ]
    assert not result.success
    assert outputs(small) == before


def test_one_cohort_builds_what_it_needs_and_no_other(tmp_path):
    workspace = create(tmp_path)
    assert {node.cohort for node in recomputed(workspace, cohorts=["first"])} == {"first", "lines", None}
    with pytest.raises(InputError, match=r"no cohort 'third'\. It has: first, lines, second"):
        run(workspace, cohorts=["third"])


def test_an_open_session_neither_blocks_a_refresh_nor_misses_it(small):
    session = neuro_assets.connect(small)
    with duckdb.connect(small / "warehouse.duckdb", read_only=True):
        assert session.execute("SELECT count(*) FROM cohorts").fetchall() == [(3,)]
        add_cohort(small, "third", {"LUAD": 4})
        recomputed(small)
    assert session.execute("SELECT count(*) FROM cohorts").fetchall() == [(4,)]
