"""Killed and concurrent processes."""

import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import dagster as dg
import pyarrow.parquet as pq
import pytest

from neuro_assets.orchestration.instance import open_instance
from neuro_assets.orchestration.refresh import refresh
from neuro_assets.warehouse.layout import Layout
from neuro_assets.warehouse.manifests import Manifest, Node, commit, read_manifest, remove, staging
from neuro_assets_tests.small_workspace import create, outputs
from neuro_assets_tests.support import PROGRAM, cli, environment, eventually


def start(workspace, workers):
    command = [*PROGRAM, "run", "--data", workspace, "--workers", str(workers)]
    return subprocess.Popen(command, env=environment(), stderr=subprocess.PIPE, text=True, start_new_session=True)


def manifests(workspace):
    return len(list(workspace.glob("manifests/*/*.json")))


@pytest.mark.parametrize("renames", range(1, 4))
def test_a_commit_cut_short_is_never_taken_for_done_and_leaves_no_orphan(tmp_path, monkeypatch, renames):
    layout, node = Layout(tmp_path), Node("asset", "cohort")

    def write(*names):
        with staging(layout, node) as staged:
            staged.results(*node).mkdir(parents=True)
            for name in names:
                (staged.results(*node) / name).write_text(name)
            commit(layout, node, staged, Manifest())

    write("old")
    rename, allowed = Path.replace, iter(range(renames))
    with monkeypatch.context() as patch, pytest.raises(StopIteration):
        patch.setattr(Path, "replace", lambda source, target: (next(allowed), rename(source, target)))
        write("new", "newer")
    assert read_manifest(layout, node).state == "writing"
    remove(layout, node)
    assert outputs(tmp_path) == {}


@pytest.mark.slow
def test_after_kill_9_no_table_is_partial_and_the_next_run_completes(small, tmp_path):
    workspace = create(tmp_path / "killed")
    for reached, delay in ((1, 0), (3, 0.05), (6, 0.1), (9, 0.02), (13, 0.15)):
        with start(workspace, workers=2) as process:
            eventually(lambda: manifests(workspace) >= reached or process.poll() is not None)  # noqa: B023
            time.sleep(delay)
            process.kill()
            process.communicate()  # returns only once the workers, which share its standard error, have gone too
        for part in workspace.glob("tables/*/*/*.parquet"):
            assert pq.read_table(part).num_rows == pq.read_table(small / part.relative_to(workspace)).num_rows
    cli("run", "--data", workspace)
    assert outputs(workspace) == outputs(small)
    with open_instance(Layout.at(workspace)) as instance:
        assert instance.get_runs_count(dg.RunsFilter(statuses=[dg.DagsterRunStatus.STARTED])) == 0


@pytest.mark.slow
def test_two_runs_at_once_do_no_damage(small, tmp_path):
    workspace = create(tmp_path / "raced")
    processes = [start(workspace, workers=1) for _ in range(2)]
    messages = [process.communicate()[1] for process in processes]
    assert [process.returncode for process in processes] == [0, 0], messages
    assert outputs(workspace) == outputs(small)


@pytest.mark.slow
def test_a_worker_that_dies_fails_one_cohort_and_the_next_run_mends_it(small, tmp_path):
    psutil = pytest.importorskip("psutil")
    workspace = create(tmp_path / "starved")
    with start(workspace, workers=2) as process:
        eventually(lambda: list(workspace.glob("tables/raw_files/raw/*.parquet")))
        workers = [child for child in psutil.Process(process.pid).children() if "spawn_main" in str(child.cmdline())]
        os.kill(workers[0].pid, signal.SIGKILL)
        messages = process.communicate()[1]
    assert "Traceback" not in messages
    assert process.returncode == 0 or "Its worker stopped" in messages
    cli("run", "--data", workspace)
    assert outputs(workspace) == outputs(small)


def test_a_deleted_cache_only_costs_time(small):
    shutil.rmtree(small / "cache")
    assert refresh(Layout.at(small), workers=1).recomputed == []
