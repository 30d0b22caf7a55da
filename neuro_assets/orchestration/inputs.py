"""What an asset's body can read: the fresh partitions and the settings that it declared, and nothing else."""

from functools import lru_cache
from pathlib import Path
from typing import TypeVar

import pandas as pd

from neuro_assets.catalog.cohort import CohortSpec, ReferenceSpec
from neuro_assets.catalog.spec import SpecT
from neuro_assets.errors import InputError, Unsuited
from neuro_assets.ingest.gene_names import GeneNames
from neuro_assets.models.model import SHIPPED_MODELS, Model
from neuro_assets.orchestration.declare import RAW, needs_of, reference
from neuro_assets.orchestration.survey import Survey
from neuro_assets.warehouse.cohort import Cohort, load_cohort
from neuro_assets.warehouse.manifests import Node
from neuro_assets.warehouse.parquet import read_parts
from neuro_assets.warehouse.schema import Table
from neuro_assets.warehouse.tables.core import GENE_NAMES, SAMPLES, SCORES

ModelT = TypeVar("ModelT", bound=Model)
CohortSpecT = TypeVar("CohortSpecT", bound=CohortSpec)


@lru_cache(maxsize=1)
def _gene_names(path: Path, content: str) -> GeneNames:
    return GeneNames(read_parts(GENE_NAMES, [path]))


class Inputs:
    """An input that is absent or empty raises Unsuited with its reason, so the asset gives an empty result."""

    def __init__(self, survey: Survey, node: Node) -> None:
        self.survey, self.node, self.graph, self.layout = survey, node, survey.graph, survey.graph.layout
        self.declared = list(self.graph.inputs[node])
        self.fresh = [source for source in self.declared if survey[source].state == "fresh"]

    @property
    def name(self) -> str:
        """The cohort of this partition."""
        return self.node.cohort or ""

    def has(self, asset: str, cohort: str | None = None) -> bool:
        """Whether an input is fresh and not empty. A partitioned one is looked up for `cohort`, or this cohort."""
        nodes = {Node(asset), Node(asset, cohort or self.node.cohort)}
        return any(node in nodes and not self.survey[node].reason for node in self.fresh)

    def left_out(self, asset: str | None = None) -> dict[str, str]:
        """The inputs that are not fresh or are empty, with reasons. For one asset they are keyed by cohort."""
        return {
            (asset and node.cohort) or str(node): self.survey.explain(node)
            for node in self.declared
            if asset in (None, node.asset) and (node not in self.fresh or self.survey[node].reason)
        }

    def settings(self, kind: type[SpecT]) -> SpecT:
        return kind.model_validate(self.graph.specs[self.node.asset].metadata["settings"][kind.__name__])

    def spec(self, kind: type[CohortSpecT], cohort: str | None = None) -> CohortSpecT:
        """A cohort's spec, and through it the cohort's files. The asset must depend on `raw`."""
        node = self._usable([node for node in self.declared if node == Node(RAW, cohort or self.name)], "raw files")
        spec = self.graph.source_spec(node)
        if not isinstance(spec, kind):
            raise InputError(f"{node.cohort} has the wrong modality for {self.node.asset}.")
        return spec

    def reference(self, name: str) -> ReferenceSpec:
        self._usable([node for node in self.declared if node.asset == reference(name)], f"the reference `{name}`")
        return self.graph.catalog.references[name]

    def path(self, name: str, role: str = "file") -> Path:
        """One file of a reference."""
        files = self.reference(name).files
        if role not in files:
            raise InputError(f"references/{name}.yaml: files: needs `{role}`, but has {', '.join(files)}.")
        return files[role].location

    def cohort(self, name: str | None = None) -> Cohort:
        name = name or self.name
        writers = [node for node in self._writers(SAMPLES, self.declared) if node.cohort == name]
        if not writers:
            faults = self.graph.catalog.faults
            cause = faults.get(("cohorts", name), "The catalog has no such cohort, or not of the modality needed.")
            raise InputError(f"{self.node.asset} needs the cohort `{name}`. {cause}")
        return load_cohort(self.layout, name, self._usable(writers, name).asset)

    def cohorts(self) -> list[Cohort]:
        """Every cohort among the inputs that is fresh and not empty."""
        nodes = [node for node in self._writers(SAMPLES, self.fresh) if not self.survey[node].reason]
        return [load_cohort(self.layout, node.cohort or "", node.asset) for node in nodes]

    def table(self, table: Table) -> pd.DataFrame:
        """The rows that the fresh inputs wrote to a table."""
        return read_parts(table, [self.layout.part(table.name, *node) for node in self._writers(table, self.fresh)])

    def gene_names(self) -> GeneNames:
        """The resolver of gene names. The asset must depend on `gene_names`."""
        node = self._usable(self._writers(GENE_NAMES, self.declared), "gene names")
        return _gene_names(self.layout.part(GENE_NAMES.name, *node), self.survey[node].manifest.content)

    def score(self, name: str, cohort: str | None = None) -> pd.Series:
        """One score, indexed by sample."""
        writers = [node for node in self._writers(SCORES, self.declared) if node.cohort in (None, cohort or self.name)]
        rows = read_parts(SCORES, [self.layout.part(SCORES.name, *node) for node in writers if node in self.fresh])
        rows = rows[(rows["score"] == name) & (rows["cohort"] == (cohort or self.name))]
        if rows.empty:
            reasons = [self.survey.explain(node) for node in writers]
            raise Unsuited(next(filter(None, reasons), f"The cohort has no `{name}` score."))
        return rows.set_index("sample")["value"].rename(name)

    def model(self, name: str, kind: type[ModelT]) -> ModelT:
        path = self.layout.model(name)
        written = path.relative_to(self.layout.root).as_posix()
        if any(written in self.survey[node].manifest.outputs for node in self.fresh):
            return kind.read(path)
        reasons = [self.survey.explain(node) for node in self.declared if node.cohort is None]
        raise Unsuited(f"There is no `{name}` model. {next(filter(None, reasons), '')}".strip())

    def model_or_shipped(self, name: str, kind: type[ModelT]) -> ModelT:
        """The package's own model stands in while the asset `<name>_model` waits for its training files."""
        if Node(f"{name}_model") in self.fresh:
            return self.model(name, kind)
        return kind.read(SHIPPED_MODELS / f"{name}.json")

    def file(self, asset: str, name: str, cohort: str | None = None) -> Path:
        """A file that an input kept in its result's `files`."""
        nodes = {Node(asset), Node(asset, cohort or self.node.cohort)}
        return self.layout.results(*self._usable([node for node in self.declared if node in nodes], asset)) / name

    def check_required_cohorts(self) -> None:
        """Refuse to go on without a cohort that the settings name as required, such as one to train on."""
        for need in needs_of(self.graph.specs[self.node.asset]):
            for name in (need.cohorts or ()) if need.kind == "required" else ():
                if name not in self.graph.catalog.cohorts:
                    cause = self.graph.catalog.faults.get(("cohorts", name), "The catalog has no such cohort.")
                    raise InputError(f"{self.node.asset} needs the cohort `{name}`. {cause}")

    def _writers(self, table: Table, nodes: list[Node]) -> list[Node]:
        return [node for node in nodes if table.name in self.graph.specs[node.asset].metadata["tables"]]

    def _usable(self, nodes: list[Node], what: str) -> Node:
        if not nodes:
            raise Unsuited(f"Needs {what}, which the catalog does not have.")
        if nodes[0] not in self.fresh or self.survey[nodes[0]].reason:
            raise Unsuited(self.survey.explain(nodes[0]))
        return nodes[0]
