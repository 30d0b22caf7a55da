"""Deciding what to run next. Dependencies come from the asset graph and freshness from the survey."""

from collections.abc import Sequence
from typing import NamedTuple

from neuro_assets.errors import InputError
from neuro_assets.orchestration.declare import RAW
from neuro_assets.orchestration.graph import Graph
from neuro_assets.orchestration.report_assets import REPORTS
from neuro_assets.orchestration.survey import Survey
from neuro_assets.warehouse.manifests import Node


class Batch(NamedTuple):
    """One Dagster run: some assets, all for one cohort or all unpartitioned."""

    assets: tuple[str, ...]
    cohort: str | None

    @property
    def nodes(self) -> list[Node]:
        return [Node(asset, self.cohort) for asset in self.assets]


def select(graph: Graph, studies: Sequence[str] = (), cohorts: Sequence[str] = ()) -> set[Node]:
    """The partitions of these studies and cohorts (all, by default), what they are made from, and their reports."""
    known_studies = graph.catalog.study_names()
    for kind, asked, known in (("study", studies, known_studies), ("cohort", cohorts, graph.catalog.names("cohorts"))):
        if unknown := [name for name in asked if name not in known]:
            raise InputError(f"The catalog has no {kind} {unknown[0]!r}. It has: {', '.join(known) or 'none'}.")
    if not studies and not cohorts:
        return set(graph.inputs)
    chosen = graph.upstream(
        node
        for node in graph.inputs
        if graph.group(node) != REPORTS
        and (not studies or graph.group(node) in studies)
        and (not cohorts or node.cohort in cohorts)
    )
    invalid = [name for name in graph.catalog.names("cohorts") if name not in graph.catalog.cohorts]  # of any study
    chosen |= {Node(RAW, cohort) for cohort in cohorts or invalid}
    touched = {None, *(cohorts or (node.cohort for node in chosen))}
    return chosen | {node for node in graph.inputs if graph.group(node) == REPORTS and node.cohort in touched}


class Planner:
    """Hands out batches in dependency order, trying each selected partition at most once."""

    def __init__(self, survey: Survey, selected: set[Node]) -> None:
        self._survey, self._inputs, self._selected = survey, survey.graph.inputs, set(selected)
        self._pending = dict.fromkeys(self._inputs)
        self._running: set[Node] = set()
        self._depth = dict.fromkeys(self._inputs, 0)
        for node in reversed(self._inputs):
            for source in self._inputs[node]:
                self._depth[source] = max(self._depth[source], self._depth[node] + 1)

    @property
    def remaining(self) -> int:
        return len(self._selected & self._pending.keys())

    def next(self) -> Batch | None:
        """The ready work with the longest chain behind it, and whatever follows from it within the same cohort."""
        ready = []
        for node in list(self._pending):
            if node not in self._running and not any(source in self._pending for source in self._inputs[node]):
                if node in self._selected and self._survey[node].buildable:
                    ready.append(node)
                else:
                    del self._pending[node]
        if not ready:
            return None
        first = max(ready, key=self._depth.__getitem__)
        nodes = {node: None for node in ready if self._travel_together(first, node)}
        for node in self._pending if first.cohort else ():
            if node.cohort == first.cohort and node in self._selected and self._follows(node, nodes):
                nodes[node] = None
        self._running.update(nodes)
        return Batch(tuple(node.asset for node in nodes), first.cohort)

    def finished(self, batch: Batch, tried: set[Node]) -> None:
        """Take a batch back. Partitions that it never reached, because one before them failed, are planned again."""
        for node in batch.nodes:
            self._running.discard(node)
            self._survey.forget(node)
            if node in tried:
                self._selected.discard(node)

    def _travel_together(self, first: Node, other: Node) -> bool:
        """A cohort's assets share a run, as do the references. Each model has its own, so they run side by side."""
        if first.cohort:
            return other.cohort == first.cohort
        sources = self._survey.graph.sources
        return other == first or (first in sources and other in sources and not other.cohort)

    def _follows(self, node: Node, batch: dict[Node, None]) -> bool:
        inputs = self._inputs[node]
        return (
            node not in self._running
            and any(source in batch for source in inputs)
            and all(
                source in batch
                or (source not in self._pending and (kind == "optional" or self._survey[source].state == "fresh"))
                for source, kind in inputs.items()
            )
        )
