"""The `refresh` job, the schedule that runs it nightly, and the sensor that runs it when a cohort changes."""

import os

import dagster as dg

from neuro_assets.catalog.load import spec_files
from neuro_assets.orchestration.declare import RAW
from neuro_assets.orchestration.project import load_project
from neuro_assets.orchestration.refresh import is_refreshing, refresh
from neuro_assets.orchestration.survey import Survey
from neuro_assets.warehouse.hashing import digest
from neuro_assets.warehouse.layout import Layout
from neuro_assets.warehouse.manifests import recorded_nodes

SCHEDULE_VARIABLE = "NEURO_ASSETS_SCHEDULE"
NIGHTLY = "0 3 * * *"


def changed_sources(layout: Layout) -> dict[str, object]:
    """Cohorts and references that are new, changed or deleted, each with its fingerprint.

    One that the catalog would have to download is left to `run` and the schedule: opening the UI fetches nothing.
    """
    survey = Survey(load_project(layout).graph)
    graph, recorded = survey.graph, recorded_nodes(layout)
    own = {key for key, paths in spec_files(layout).items() if paths[-1].parent.parent == layout.root}
    changed: dict[str, object] = {
        str(node): survey[node].fingerprint
        for node, key in graph.sources.items()
        if survey[node].state == "stale" or (key in own and node not in recorded)
    }
    survey.hashes.save()
    return changed | {str(node): None for node in recorded if node.asset == RAW and node not in graph.sources}


def automation(layout: Layout) -> dg.Definitions:
    @dg.op
    def bring_up_to_date(context: dg.OpExecutionContext) -> None:
        """Read the specs from disk and build whatever is stale, each cohort in a run of its own."""
        outcome = refresh(layout)
        context.log.info(f"Recomputed: {', '.join(map(str, outcome.recomputed)) or 'nothing'}.")
        if faults := outcome.faults():
            raise dg.Failure("\n".join(f"{name}: {reason}" for name, reason in faults.items()))

    @dg.job(name="refresh", description="Does what `neuro-assets run` does.", executor_def=dg.in_process_executor)
    def job() -> None:
        bring_up_to_date()

    @dg.sensor(job=job, minimum_interval_seconds=15, default_status=dg.DefaultSensorStatus.RUNNING)
    def cohort_changed(context: dg.SensorEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        """Refreshes when a cohort or reference is added, changed or deleted."""
        if not layout.exists() or is_refreshing(layout):
            return dg.SkipReason("The workspace is being refreshed, or has not been made yet.")
        changed = changed_sources(layout)
        seen = context.cursor == digest(changed)
        context.update_cursor(digest(changed))
        return dg.RunRequest() if changed and not seen else dg.SkipReason("No cohort is new or changed.")

    schedule = dg.ScheduleDefinition(
        name="scheduled_refresh",
        job=job,
        cron_schedule=os.environ.get(SCHEDULE_VARIABLE, NIGHTLY),
        description="Asks each source whether it changed, and rebuilds what is stale.",
        default_status=dg.DefaultScheduleStatus.RUNNING,
    )
    return dg.Definitions(jobs=[job], schedules=[schedule], sensors=[cohort_changed])
