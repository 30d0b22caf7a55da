"""Bringing a workspace up to date: what `run`, the schedule and the sensor all call."""

import os
import uuid
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field

from filelock import FileLock, Timeout

from neuro_assets.catalog.sources import sources_in
from neuro_assets.errors import InputError
from neuro_assets.orchestration.demo_files import write_demo_files
from neuro_assets.orchestration.graph import Graph
from neuro_assets.orchestration.instance import close_abandoned_runs, open_instance
from neuro_assets.orchestration.planner import Batch, Planner, select
from neuro_assets.orchestration.pools import Workers
from neuro_assets.orchestration.project import load_project
from neuro_assets.orchestration.survey import Survey
from neuro_assets.orchestration.workspace import OFFLINE_VARIABLE
from neuro_assets.warehouse.layout import Layout
from neuro_assets.warehouse.manifests import Node, record_fault, recorded_nodes, remove, staging
from neuro_assets.warehouse.views import publish_views


class Observer:
    """Told of a refresh's progress. This one ignores it."""

    def message(self, text: str) -> None: ...

    def downloading(self, name: str, done: int, total: int | None) -> None: ...

    def running(self, batches: list[Batch], done: int, total: int) -> None: ...

    def finished(self, batch: Batch, recomputed: list[Node]) -> None: ...


@dataclass
class Outcome:
    survey: Survey
    selected: set[Node]
    recomputed: list[Node] = field(default_factory=list)

    def complete(self, cohorts: Sequence[str] = ()) -> bool:
        """Whether nothing went wrong. When particular `cohorts` were asked for, only their own files must be there."""
        return not self.faults().keys() - (self.waiting() - self.waiting(cohorts))

    def waiting(self, cohorts: Sequence[str] = ()) -> set[str]:
        """The selected partitions that lack a file: those of `cohorts`, or else all."""
        nodes = [node for node in self.selected if not cohorts or node.cohort in cohorts]
        return {str(node) for node in nodes if self.survey[node].state == "waiting"}

    def faults(self) -> dict[str, str]:
        """What failed or lacks a file, with the cause. Partitions that were only held back by these are not listed."""
        graph = self.survey.graph
        nodes = [node for node in graph.inputs if node in self.selected and self.survey[node].buildable]
        return graph.catalog.unplaced_faults() | {str(node): self.survey[node].reason for node in nodes}


def refresh_lock(layout: Layout) -> FileLock:
    return FileLock(layout.root / "tmp" / "refresh.lock")


def is_refreshing(layout: Layout) -> bool:
    try:
        with refresh_lock(layout).acquire(timeout=0):
            return False
    except Timeout:
        return True


def refresh(
    layout: Layout,
    *,
    catalog: str | None = None,
    studies: Sequence[str] = (),
    cohorts: Sequence[str] = (),
    workers: int | None = None,
    scheduler: str | None = None,
    offline: bool = False,
    observer: Observer | None = None,
) -> Outcome:
    """Build whatever is stale among the selected partitions. A second refresh of a workspace waits for the first."""
    observer = observer or Observer()
    if is_refreshing(layout):
        observer.message("Waiting for another refresh of this workspace to finish.")
    with refresh_lock(layout), Workers(workers, scheduler) as pool:
        layout.create(catalog).cache.mkdir(exist_ok=True)
        if layout.catalog() == "demo":
            write_demo_files(layout, pool, observer.message)
        graph = load_project(layout).graph
        selected = select(graph, studies, cohorts)
        _remove_orphans(graph)
        absent = _acquire(graph, selected, offline or bool(os.environ.get(OFFLINE_VARIABLE)), observer)
        outcome = Outcome(Survey(graph), selected)
        _build(outcome, Planner(outcome.survey, selected - absent), pool, observer)
        outcome.survey.hashes.save()
        publish_views(layout)
    return outcome


def _remove_orphans(graph: Graph) -> None:
    """Remove the parts of cohorts and assets that are gone. A typing slip in a spec removes nothing."""
    if any(kind == "studies" for kind, _ in graph.catalog.faults):
        return
    for node in recorded_nodes(graph.layout):
        if node not in graph.inputs and ("cohorts", node.cohort) not in graph.catalog.faults:
            remove(graph.layout, node)


def _acquire(graph: Graph, selected: set[Node], offline: bool, observer: Observer) -> set[Node]:
    """Download what is missing or has changed. Gives the partitions that still lack a file, having recorded why."""
    absent: dict[Node, str] = {}
    for node in (node for node in graph.sources if node in selected):
        for source in sources_in(graph.source_spec(node)):
            if source.address or not source.location.exists():
                from neuro_assets.ingest.download import fetch, revalidate

                try:
                    if source.location.exists() and not offline:
                        revalidate(source, observer.downloading)
                    fetch(source, offline=offline, progress=observer.downloading)
                except InputError as error:
                    absent[node] = f"{absent.get(node, '')} {error}".strip()
    survey = Survey(graph)
    for node, reason in absent.items():
        with staging(graph.layout, node):
            record_fault(graph.layout, node, "waiting", reason, survey[node].fingerprint or {})
    return set(absent)


def _build(outcome: Outcome, planner: Planner, workers: Workers, observer: Observer) -> None:
    layout, refresh_id = outcome.survey.graph.layout, uuid.uuid4().hex
    batch = planner.next()
    if batch is None:
        return
    from neuro_assets.orchestration.runs import execute  # loads the database layer, which a fresh workspace can spare

    outcome.survey.hashes.save()
    total = planner.remaining
    running: dict[Future[dict[str, bool]], Batch] = {}
    with open_instance(layout) as instance:
        workers.check(instance)
        close_abandoned_runs(instance)
        while batch or running:
            observer.running([*running.values(), *filter(None, [batch])], total - planner.remaining, total)
            if batch:
                running[workers.submit(execute, layout, refresh_id, batch)] = batch
            else:
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    _take_back(outcome, planner, running.pop(future), future, observer)
            batch = planner.next() if len(running) < workers.count else None
        close_abandoned_runs(instance)


def _take_back(
    outcome: Outcome, planner: Planner, batch: Batch, future: Future[dict[str, bool]], observer: Observer
) -> None:
    if error := future.exception():
        # The worker died. What it had finished stands; the first partition that it had not is the one that failed.
        survey = Survey(outcome.survey.graph)
        tried = {}
        for node in batch.nodes:
            tried[node.asset] = survey[node].state == "fresh"
            if survey[node].buildable:
                reason = f"Its worker stopped; if memory ran out, use fewer --workers. {error}"
                with staging(survey.graph.layout, node):
                    record_fault(survey.graph.layout, node, "failed", reason, survey[node].fingerprint or {})
                break
    else:
        tried = future.result()
    planner.finished(batch, {node for node in batch.nodes if node.asset in tried} or set(batch.nodes))
    recomputed = [node for node in batch.nodes if tried.get(node.asset)]
    outcome.recomputed += recomputed
    observer.finished(batch, recomputed)
