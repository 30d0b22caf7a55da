"""`run --scheduler`, with real Dask workers and a real PostgreSQL on loopback."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import dagster as dg
import pytest

from neuro_assets.orchestration.instance import SETTINGS, open_instance
from neuro_assets.warehouse.layout import Layout
from neuro_assets_tests.small_workspace import create, outputs
from neuro_assets_tests.support import PROGRAM, cli, environment, eventually, free_port


@pytest.fixture
def postgres():
    pytest.importorskip("dagster_postgres")
    initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if not initdb:
        pytest.skip("needs the PostgreSQL server programs")
    user, port = "postgres" if os.geteuid() == 0 else None, free_port()  # PostgreSQL will not run as root
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def call(program, *arguments):
            command = [Path(initdb).with_name(program), "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        call("initdb", "--auth=trust", "--username=test", "--no-sync", "--encoding=UTF8")
        call("pg_ctl", "-w", "-l", "log", "-o", f"-p {port} -h 127.0.0.1 -k {folder} -F", "start")
        yield f"postgresql+psycopg2://test@127.0.0.1:{port}/postgres"
        call("pg_ctl", "-w", "-m", "immediate", "stop")


@pytest.mark.slow
def test_a_cluster_gives_the_same_bytes_though_a_worker_is_killed(small, tmp_path, postgres):
    distributed = pytest.importorskip("distributed")
    workspace = create(tmp_path / "shared")
    (workspace / "dagster").mkdir()
    storage = f"storage:\n  postgres:\n    postgres_url: {postgres}\n"
    (workspace / "dagster" / "dagster.yaml").write_text(SETTINGS.decode() + storage)
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(**options) as cluster, distributed.Client(cluster) as client:
        pids = client.run(os.getpid)
        command = [*PROGRAM, "run", "--data", workspace, "--scheduler", cluster.scheduler_address]
        with subprocess.Popen(command, env=environment(), stderr=subprocess.PIPE, text=True) as process:
            eventually(lambda: list(workspace.glob("tables/raw_files/raw/*.parquet")) or process.poll() is not None)
            busy = eventually(lambda: [worker for worker, tasks in client.processing().items() if tasks], 30)
            os.kill(pids[busy[0]], 9)
            messages = process.communicate()[1]
    assert process.returncode == 0, messages
    assert outputs(workspace) == outputs(small)
    with open_instance(Layout.at(workspace)) as instance:
        assert instance.get_materialized_partitions(dg.AssetKey("nedi_scores")) == {"lines", "first", "second"}
        assert instance.get_runs_count(dg.RunsFilter(statuses=[dg.DagsterRunStatus.STARTED])) == 0


def test_a_cluster_is_refused_while_the_instance_is_sqlite(tmp_path):
    done = cli("run", "--data", create(tmp_path), "--scheduler", f"tcp://127.0.0.1:{free_port()}", check=False)
    assert done.returncode == 1
    assert "needs PostgreSQL" in done.stderr
