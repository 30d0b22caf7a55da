"""The workspace's Dagster instance, with telemetry off."""

import dagster as dg
from filelock import FileLock

from neuro_assets.warehouse.layout import Layout, write_atomically

PLANNER_TAG = "neuro_assets/planner"
SETTINGS = b"""\
telemetry:
  enabled: false
nux:
  enabled: false
concurrency:
  runs:
    max_concurrent_runs: 2
"""
NO_OUTPUT_CAPTURE = {
    "compute_logs": {"module": "dagster._core.storage.noop_compute_log_manager", "class": "NoOpComputeLogManager"}
}
"""Capturing standard output costs four processes a run, and assets print nothing. Events and tracebacks are kept."""


def open_instance(layout: Layout) -> dg.DagsterInstance:
    """Open the instance, one process at a time: several that set up an empty one together corrupt it."""
    if not (settings := layout.dagster_home / "dagster.yaml").exists():
        write_atomically(settings, SETTINGS)
    with FileLock(layout.dagster_home / "open.lock"):
        instance = dg.DagsterInstance.local_temp(str(layout.dagster_home), overrides=NO_OUTPUT_CAPTURE)
        instance.get_runs_count(), instance.all_asset_keys()  # each store is set up on first use
    return instance


def close_abandoned_runs(instance: dg.DagsterInstance) -> None:
    """Fail the runs of a refresh that was killed, which would otherwise hold places in the run queue for ever."""
    unfinished = [dg.DagsterRunStatus.NOT_STARTED, dg.DagsterRunStatus.STARTING, dg.DagsterRunStatus.STARTED]
    for run in instance.get_runs(dg.RunsFilter(statuses=unfinished, tags={PLANNER_TAG: "true"})):
        instance.report_run_failed(run, "The process that ran this was stopped.")
