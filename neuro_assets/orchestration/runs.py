"""Running a batch as a Dagster run."""

import os
from functools import lru_cache

import dagster as dg

from neuro_assets.orchestration.event_log import KeptConnections
from neuro_assets.orchestration.instance import PLANNER_TAG, open_instance
from neuro_assets.orchestration.planner import Batch
from neuro_assets.orchestration.project import load_project
from neuro_assets.warehouse.layout import Layout


@lru_cache(maxsize=1)
def _warm(layout: Layout, refresh_id: str) -> tuple[dg.JobDefinition, dg.DagsterInstance, KeptConnections]:
    """A worker loads the definitions once for each refresh."""
    instance = open_instance(layout)
    return load_project(layout).definitions.resolve_implicit_global_asset_job_def(), instance, KeptConnections(instance)


def execute(layout: Layout, refresh_id: str, batch: Batch) -> dict[str, bool]:
    """Run a batch against the workspace's instance. Gives each asset that was tried, and whether it was recomputed."""
    job, instance, connections = _warm(layout, refresh_id)
    # The partition goes in as a tag, as it does from Dagster's own automation, so that one run can span partition sets.
    tags = {PLANNER_TAG: "true"} | ({"dagster/partition": batch.cohort} if batch.cohort else {})
    level = "ERROR" if os.environ.get("NEURO_ASSETS_TRACEBACKS") else "CRITICAL"
    result = job.execute_in_process(
        instance=instance,
        asset_selection=[dg.AssetKey(asset) for asset in batch.assets],
        tags=tags,
        run_config={"loggers": {"console": {"config": {"log_level": level}}}},
        raise_on_error=False,
    )
    connections.close()
    errors = [getattr(event.event_specific_data, "error", None) for event in result.all_events]
    if any(error and error.cls_name == dg.DagsterExecutionInterruptedError.__name__ for error in errors):
        raise KeyboardInterrupt  # Dagster takes Ctrl-C for the failure of one run
    tried = {event.step_key or "": False for event in result.get_step_failure_events()}
    for event in result.get_asset_materialization_events():
        tried[event.step_key or ""] = bool(event.materialization.metadata["recomputed"].value)
    return tried
