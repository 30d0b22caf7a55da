"""Building one asset partition: the same steps whether `run`, the UI or the schedule asks."""

import traceback
from collections.abc import Callable, Generator
from pathlib import Path
from typing import TYPE_CHECKING

import dagster as dg
import pandas as pd
from threadpoolctl import threadpool_limits

from neuro_assets.errors import InputError, MissingFile, Unsuited
from neuro_assets.orchestration.declare import CHECKS
from neuro_assets.orchestration.inputs import Inputs
from neuro_assets.orchestration.metadata import describe
from neuro_assets.orchestration.survey import Survey
from neuro_assets.orchestration.workspace import Context, Events
from neuro_assets.reports.store import write_content
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.checks import key_faults, schema_faults
from neuro_assets.warehouse.layout import Layout
from neuro_assets.warehouse.manifests import Manifest, Node, commit, record_fault, staging
from neuro_assets.warehouse.parquet import write_part
from neuro_assets.warehouse.schema import Table

if TYPE_CHECKING:
    from neuro_assets.orchestration.graph import Graph


def build(graph: "Graph", context: Context, compute: Callable[[Inputs], Result]) -> Events:
    """Yield the checks and the materialization. A failure is recorded with its cause, and the last good files stay."""
    asset = context.asset_key.to_user_string()
    node = Node(asset, context.partition_key if graph.specs[asset].partitions_def else None)
    with staging(graph.layout.create(), node) as staged:
        survey = Survey(graph)
        status = survey[node]
        survey.hashes.save()
        if status.fingerprint is None:
            raise dg.Failure(f"{node} cannot be built before its inputs are. {status.reason}", allow_retries=False)
        manifest = status.manifest
        if status.state != "fresh":
            try:
                manifest = yield from _compute_and_write(Inputs(survey, node), compute, staged, status.fingerprint)
            except Exception as error:
                state = "waiting" if isinstance(error, MissingFile) else "failed"
                record_fault(graph.layout, node, state, _cause(error), status.fingerprint)  # type: ignore[arg-type]
                raise
    for check in CHECKS if graph.tables(asset) else ():
        yield dg.AssetCheckResult(check_name=check, passed=True)
    yield dg.MaterializeResult(
        data_version=dg.DataVersion(manifest.content),
        metadata=describe(graph.layout, node, graph.tables(asset), manifest) | {"recomputed": status.state != "fresh"},
    )


def _compute_and_write(
    inputs: Inputs, compute: Callable[[Inputs], Result], staged: Layout, fingerprint: dict[str, str]
) -> Generator[dg.AssetCheckResult, None, Manifest]:
    node, graph = inputs.node, inputs.graph
    inputs.check_required_cohorts()
    try:
        with threadpool_limits(1):  # sums split over threads differ in their last bits
            result, reason = compute(inputs), ""
    except Unsuited as unsuited:
        result, reason = Result(), str(unsuited)
    simulated = result.simulated or any(inputs.survey[source].manifest.simulated for source in inputs.fresh)
    result = result.as_simulated() if simulated else result
    frames = result.frames(graph.tables(node.asset), node.cohort)

    for check, find in zip(CHECKS, (schema_faults, key_faults), strict=True):
        if faults := "; ".join(fault for table, frame in frames.items() for fault in find(table, frame)):
            yield dg.AssetCheckResult(check_name=check, passed=False, description=faults)
            raise InputError(f"The check `{check}` failed, so nothing was written: {faults}.")

    _stage(staged, node, frames, result)
    return commit(graph.layout, node, staged, Manifest(fingerprint=fingerprint, reason=reason, simulated=simulated))


def _stage(staged: Layout, node: Node, frames: dict[Table, pd.DataFrame], result: Result) -> None:
    for table, frame in frames.items():
        write_part(staged.part(table.name, *node), table, frame, node.cohort)
    write_content(staged.results(*node), result.sections, simulated=result.simulated)
    files = {staged.results(*node) / name: content for name, content in result.files.items()}
    files |= {staged.model(model.name): model.to_json() for model in result.models}
    files |= {staged.reports / name: page.encode() for name, page in result.pages.items()}
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        if callable(content):
            content(path)
        else:
            path.write_bytes(content)


def _cause(error: Exception) -> str:
    if isinstance(error, InputError | OSError):
        return str(error)
    frames = traceback.extract_tb(error.__traceback__)
    frame = [frame for frame in frames if "neuro_assets" in Path(frame.filename).parts][-1]
    place = f"{Path(frame.filename).name}:{frame.lineno}"
    return f"{type(error).__name__}: {error} (at {place}; `neuro-assets ui` shows the run's traceback)"
