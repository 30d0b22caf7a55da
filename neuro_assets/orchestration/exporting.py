"""Choosing what an export holds: only results that are fresh, read while no refresh can change them."""

import json
from collections.abc import Callable, Collection, Sequence
from functools import partial
from importlib import metadata
from pathlib import Path

import pandas as pd

from neuro_assets.catalog.sources import sources_in
from neuro_assets.errors import InputError
from neuro_assets.ingest.download import read_record
from neuro_assets.models.model import SHIPPED_MODELS
from neuro_assets.orchestration.graph import Graph
from neuro_assets.orchestration.inputs import Inputs
from neuro_assets.orchestration.planner import select
from neuro_assets.orchestration.pools import Workers
from neuro_assets.orchestration.project import load_project
from neuro_assets.orchestration.refresh import Observer, is_refreshing, refresh_lock
from neuro_assets.orchestration.report_assets import REPORTS
from neuro_assets.orchestration.reporting import findings_of, site_result
from neuro_assets.orchestration.survey import Survey
from neuro_assets.reports.export import Contents, Task, require_unused, write_export
from neuro_assets.warehouse.layout import Layout
from neuro_assets.warehouse.manifests import DERIVED, Node, read_manifest
from neuro_assets.warehouse.tables.core import COHORTS, EXCLUSIONS, EXPRESSION, GENE_NAMES, RAW_FILES, SAMPLES

INPUT_TABLES = (EXPRESSION, GENE_NAMES, RAW_FILES)
"""These repeat the inputs, which an export lists by checksum instead."""
FIGURES_PER_WORKER = 15
"""Fewer would not repay the start of a process."""


class _Chosen(Inputs):
    """Any set of partitions, read as an asset reads its inputs."""

    def __init__(self, survey: Survey, nodes: Collection[Node]) -> None:
        super().__init__(survey, Node("report"))
        self.declared = [node for node in self.declared if node in nodes]
        self.fresh = [node for node in self.declared if survey[node].state == "fresh"]


def export(
    layout: Layout, folder: Path, cohorts: Sequence[str], observer: Observer, progress: Callable[[int, int], None]
) -> Contents:
    """Write the results of these cohorts, or of the whole workspace. `progress` is told of each figure drawn."""
    folder = folder.expanduser().resolve()
    require_unused(folder)
    if any(folder.is_relative_to(layout.root / name) for name in (*DERIVED, "cache", "tmp")):
        raise InputError(f"{folder} is among the files that `run` replaces. Name a folder elsewhere.")
    if is_refreshing(layout):
        observer.message("Waiting for a refresh of this workspace to finish.")
    with refresh_lock(layout):
        survey = Survey(load_project(layout).graph)
        chosen = _Chosen(survey, _choose(survey.graph, cohorts))
        _require_current(chosen, cohorts)
        contents = _contents(chosen)
        write_export(folder, contents, partial(_run_all, progress=progress))
    return contents


def _choose(graph: Graph, cohorts: Sequence[str]) -> set[Node]:
    """With cohorts named: their own partitions, and the study-wide ones that cannot be built without them alone."""
    if not cohorts:
        return set(graph.inputs) - {Node("report")}
    select(graph, cohorts=cohorts)
    needs: dict[Node, set[str]] = {}
    for node, inputs in graph.inputs.items():
        required = [needs[source] for source, kind in inputs.items() if kind != "optional"]
        needs[node] = {node.cohort} if node.cohort else set().union(*required)
    return {node for node, needed in needs.items() if needed and needed <= set(cohorts)}


def _require_current(chosen: _Chosen, cohorts: Sequence[str]) -> None:
    """A result that was built and has gone stale must not vanish from the export unnoticed."""
    command = " ".join(["neuro-assets run", *(f"--cohort {cohort}" for cohort in cohorts)])
    for node in chosen.declared:
        manifest, status = read_manifest(chosen.layout, node), chosen.survey[node]
        if status.state == "stale" and manifest and manifest.outputs:
            command = command if node.cohort else "neuro-assets run"
            raise InputError(f"{node} is out of date. {status.reason} Run `{command}`, then export.")
    built = set(chosen.table(COHORTS)["cohort"])
    for cohort in (cohort for cohort in cohorts if cohort not in built):
        cause = next((chosen.survey[node].reason for node in chosen.declared if node not in chosen.fresh), "")
        raise InputError(f"{cohort} has no results. {cause} Run `{command}`, then export.")
    if not built:
        raise InputError(f"The workspace has no results. Run `{command}`, then export.")


def _contents(chosen: _Chosen) -> Contents:
    graph, findings = chosen.graph, findings_of(chosen)
    behind = _Chosen(chosen.survey, _used(chosen))
    background = findings_of(behind)
    steps = [step for step in findings.steps if step.group != REPORTS]
    tables = {table for node in chosen.fresh for table in graph.tables(node.asset)}.difference(INPUT_TABLES)
    frames = {table.name: chosen.table(table) for table in tables}
    settings = {
        name: fields
        for node in behind.fresh
        if graph.group(node) != REPORTS
        for name, fields in graph.specs[node.asset].metadata["settings"].items()
    }
    files: dict[str, bytes | Path] = {"settings.json": json.dumps(settings, indent=1, sort_keys=True).encode() + b"\n"}
    files |= {f"report/{name}": page.encode() for name, page in site_result(chosen).pages.items()}
    for node in chosen.fresh:
        if node.asset == "cohort_report":
            files[f"report/cohorts/{node.cohort}.html"] = chosen.layout.cohort_page(node.cohort or "")
    shipped = _shipped_models(behind)
    outputs = (name for node in behind.fresh for name in behind.survey[node].manifest.outputs)
    files |= {name: behind.layout.root / name for name in outputs if name.startswith("models/")}
    files |= {f"models/{path.name}": path for path in shipped}
    return Contents(
        steps=steps,
        background=background.steps,
        tables={name: frame for name, frame in frames.items() if len(frame)},
        cohorts=background.cohorts,
        samples=behind.table(SAMPLES),
        exclusions=behind.table(EXCLUSIONS),
        inputs=_input_files(behind),
        files=files,
        versions={"neuro-assets": _own_version(), **findings.versions},
        shipped_models=sorted({path.stem for path in shipped}),
    )


def _own_version() -> str:
    try:
        return metadata.version("neuro-assets")
    except metadata.PackageNotFoundError:
        return "(an uninstalled source tree)"


def _used(chosen: _Chosen) -> set[Node]:
    """The fresh partitions, and the fresh ones that they were made from."""
    reached = set(chosen.fresh)
    for node, inputs in reversed(chosen.graph.inputs.items()):
        if node in reached:
            reached.update(source for source in inputs if chosen.survey[source].state == "fresh")
    return reached


def _shipped_models(behind: _Chosen) -> list[Path]:
    """The package's models, with their cards, that stood in for one whose training cohort is not there."""
    waiting = {
        source.asset.removesuffix("_model")
        for node in behind.fresh
        if not behind.survey[node].reason
        for source, kind in behind.graph.inputs[node].items()
        if kind == "unless_waiting" and source not in behind.fresh
    }
    return sorted(path for path in SHIPPED_MODELS.iterdir() if path.stem in waiting)


def _input_files(behind: _Chosen) -> pd.DataFrame:
    """`raw_files`, with the day on which each download was made."""
    specs = [behind.graph.source_spec(node) for node in behind.fresh if node in behind.graph.sources]
    records = (read_record(source) for source in sources_in(specs) if source.address)
    days = {record.address: "placed by hand" if record.by_hand else record.date[:10] for record in records if record}
    files = behind.table(RAW_FILES)
    return files.assign(downloaded=files["address"].map(days))


def _run_all(tasks: Sequence[Task], progress: Callable[[int, int], None]) -> None:
    with Workers(max(1, min(Workers().count, len(tasks) // FIGURES_PER_WORKER))) as workers:
        workers.run_all(tasks, lambda done: progress(done, len(tasks)))
