"""The real web server and daemon."""

import shutil
import subprocess
import sys
from contextlib import contextmanager

import dagster as dg
import httpx
import pytest

from neuro_assets.orchestration.instance import open_instance
from neuro_assets.warehouse.layout import Layout
from neuro_assets_tests.small_workspace import add_cohort, outputs
from neuro_assets_tests.support import PROGRAM, ROOT, environment, eventually, free_port, query

pytestmark = pytest.mark.slow


def graphql(address, text):
    try:
        return httpx.post(f"{address}/graphql", json={"query": text}, timeout=30, trust_env=False).json()["data"]
    except (httpx.HTTPError, KeyError):
        return None


def partitions(address, asset):
    found = graphql(address, f'{{ assetNodes(assetKeys: [{{path: ["{asset}"]}}]) {{ partitionKeys }} }}')
    return found["assetNodes"][0]["partitionKeys"] if found and found["assetNodes"] else []


@contextmanager
def serving(command, log, **variables):
    port = free_port()
    address = f"http://127.0.0.1:{port}"
    with log.open("w") as output:
        options = {"env": environment(**variables), "cwd": ROOT, "stdout": output, "stderr": output}
        server = subprocess.Popen([*map(str, command), "--port", str(port)], **options)
        try:
            eventually(lambda: server.poll() is not None or partitions(address, "raw"))
            assert server.poll() is None, log.read_text()
            yield address, server
        finally:
            server.terminate()
            server.wait(120)


def ui(workspace, **variables):
    return serving([*PROGRAM, "ui", "--offline", "--data", workspace], workspace / "ui.log", **variables)


def succeeded(workspace, tag):
    with open_instance(Layout.at(workspace)) as instance:
        runs = instance.get_runs(dg.RunsFilter(statuses=[dg.DagsterRunStatus.SUCCESS]))
    return [run for run in runs if tag in run.tags]


def test_a_cohort_is_materialized_in_the_browser_and_its_report_opens(small, browser_page):
    before, page = outputs(small), browser_page
    (small / "reports" / "cohorts" / "first.html").unlink()
    (small / "tables" / "scores" / "nedi_scores" / "first.parquet").unlink()
    with ui(small) as (address, _):
        for asset in ("nedi_scores", "cohort_report"):
            page.goto(f"{address}/assets/{asset}?view=partitions&partition=first")
            page.get_by_role("button", name="Materialize").first.click(timeout=90_000)
            page.get_by_role("button", name="Launch 1 run").click(timeout=90_000)
            eventually(lambda: any(f"{asset}/first" in name or "first.html" in name for name in outputs(small)))  # noqa: B023
            eventually(lambda: (small / "manifests" / asset / "first.json").read_text().count('"done"'))  # noqa: B023
    assert outputs(small) == before
    page.goto((small / "reports" / "index.html").as_uri())
    page.get_by_role("link", name="first", exact=True).click()
    assert page.get_by_role("heading", name="Neuroendocrine index").is_visible()
    assert page.locator("figure img").first.evaluate("image => image.naturalWidth") > 100


def test_materialize_all_gives_the_bytes_that_run_gives(small):
    before = outputs(small)
    with ui(small) as (address, _):
        graphql(address, 'mutation { stopSensor(id: "%s") { __typename } }' % sensor_id(address))  # noqa: UP031
        for folder in ("tables", "results", "models", "reports"):
            shutil.rmtree(small / folder)
        keys = [
            node["assetKey"]["path"][0]
            for node in graphql(address, "{ assetNodes { assetKey { path } } }")["assetNodes"]
        ]
        selection = ", ".join(f'{{path: ["{key}"]}}' for key in keys)
        parameters = f"{{assetSelection: [{selection}], allPartitions: true}}"
        launched = graphql(
            address, f"mutation {{ launchPartitionBackfill(backfillParams: {parameters}) {{ __typename }} }}"
        )
        assert launched == {"launchPartitionBackfill": {"__typename": "LaunchBackfillSuccess"}}
        eventually(lambda: outputs(small) == before, seconds=900)
    assert succeeded(small, "dagster/backfill") and not succeeded(small, "dagster/sensor_name")


def sensor_id(address):
    found = graphql(address, "{ repositoriesOrError { ... on RepositoryConnection { nodes { sensors { id } } } } }")
    return found["repositoriesOrError"]["nodes"][0]["sensors"][0]["id"]


def test_the_sensor_builds_a_new_cohort_and_the_ui_shows_it_on_loopback_only(small):
    psutil = pytest.importorskip("psutil")
    with ui(small) as (address, server):
        add_cohort(small, "third", {"LUAD": 5})
        eventually(lambda: succeeded(small, "dagster/sensor_name"))
        eventually(lambda: "third" in partitions(address, "nedi_scores"))
        sockets = [socket for child in psutil.Process(server.pid).children(True) for socket in child.net_connections()]
        assert {socket.laddr.ip for socket in sockets if socket.status == "LISTEN"} == {"127.0.0.1"}
        assert '"telemetryEnabled": false' in httpx.get(address, trust_env=False).text
    assert len(query(small, "FROM scores WHERE cohort = 'third' AND score = 'nedi'")) == 5


def test_the_schedule_refreshes_the_workspace(small):
    before = outputs(small)
    (small / "models" / "nedi.json").unlink()
    with ui(small, NEURO_ASSETS_SCHEDULE="* * * * *"):
        eventually(lambda: succeeded(small, "dagster/schedule_name"))
    assert outputs(small) == before


def test_plain_dagster_dev_loads_the_workspace(small, tmp_path):
    command = [sys.executable, "-m", "dagster", "dev", "--host", "127.0.0.1"]
    variables = {"NEURO_ASSETS_DATA": small, "NEURO_ASSETS_OFFLINE": 1, "DAGSTER_DISABLE_TELEMETRY": 1}
    with serving(command, tmp_path / "dev.log", **variables) as (address, _):
        assert partitions(address, "nedi_scores") == ["first", "lines", "second"]
