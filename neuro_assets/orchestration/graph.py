"""Dagster's asset graph, unrolled into asset partitions."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from graphlib import TopologicalSorter

import dagster as dg

from neuro_assets.catalog.cohort import Provenance
from neuro_assets.catalog.load import Catalog
from neuro_assets.orchestration.declare import RAW, cohorts_of, name_of, needs_of, reference
from neuro_assets.warehouse.layout import Layout
from neuro_assets.warehouse.manifests import Node
from neuro_assets.warehouse.schema import Table
from neuro_assets.warehouse.views import all_tables

STRICTEST_FIRST = ("required", "unless_waiting", "optional")


@dataclass
class Graph:
    """A workspace, its catalog, and the specs of the assets that they give."""

    layout: Layout
    catalog: Catalog
    specs: dict[str, dg.AssetSpec]

    @cached_property
    def inputs(self) -> dict[Node, dict[Node, str]]:
        """Every partition, after all of its inputs, with how much it needs each."""
        parents = {name: [name_of(dep) for dep in spec.deps] for name, spec in self.specs.items()}
        return {
            Node(name, cohort): dict(self._inputs(self.specs[name], cohort))
            for name in TopologicalSorter(parents).static_order()
            for cohort in self._cohorts[name]
        }

    @cached_property
    def _cohorts(self) -> dict[str, list[str | None]]:
        return {name: list(cohorts_of(spec) or [None]) for name, spec in self.specs.items()}

    def _inputs(self, spec: dg.AssetSpec, cohort: str | None) -> Iterator[tuple[Node, str]]:
        needs = needs_of(spec)
        for dep in spec.deps:
            name, mapping = name_of(dep), dep.partition_mapping
            cohorts: Iterable[str | None] = self._cohorts[name]
            if isinstance(mapping, dg.SpecificPartitionsPartitionMapping):
                cohorts = mapping.partition_keys
            elif isinstance(mapping, dg.StaticPartitionMapping):
                feeds = mapping.downstream_partition_keys_by_upstream_partition_key
                cohorts = [source for source, targets in feeds.items() if cohort in targets]
            for source in cohorts:
                kinds = [
                    need.kind
                    for need in needs
                    if need.asset == name
                    and (
                        source is None or (cohort in (source, None) if need.cohorts is None else source in need.cohorts)
                    )
                ]
                yield Node(name, source), min(kinds, key=STRICTEST_FIRST.index)

    @cached_property
    def _tables(self) -> dict[str, Table]:
        return {table.name: table for table in all_tables()}

    def tables(self, asset: str) -> list[Table]:
        return [self._tables[name] for name in self.specs[asset].metadata["tables"]]

    def group(self, node: Node) -> str:
        return self.specs[node.asset].group_name or ""

    @cached_property
    def sources(self) -> dict[Node, tuple[str, str]]:
        """The partitions that pin files, each with the kind and name of its spec."""
        cohorts = {Node(RAW, name): ("cohorts", name) for name in self.catalog.names("cohorts")}
        return cohorts | {Node(reference(name)): ("references", name) for name in self.catalog.names("references")}

    def source_spec(self, node: Node) -> Provenance | None:
        """The spec behind a partition that pins files, unless it is invalid."""
        kind, name = self.sources[node]
        spec: Provenance | None = getattr(self.catalog, kind).get(name)
        return spec

    def upstream(self, nodes: Iterable[Node]) -> set[Node]:
        """These partitions and all that they are made from."""
        reached = set(nodes)
        for node in reversed(self.inputs):
            if node in reached:
                reached.update(self.inputs[node])
        return reached
