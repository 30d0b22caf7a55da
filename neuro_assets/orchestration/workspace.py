"""The resource that every asset gets, with the one helper that skips or writes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import dagster as dg

if TYPE_CHECKING:
    from neuro_assets.orchestration.graph import Graph
    from neuro_assets.orchestration.inputs import Inputs
    from neuro_assets.studies.result import Result

OFFLINE_VARIABLE = "NEURO_ASSETS_OFFLINE"

Context = dg.AssetExecutionContext
Events = Iterator[dg.AssetCheckResult | dg.MaterializeResult]


@dataclass(frozen=True)
class WorkspaceResource:
    """The workspace folder, and the asset graph that its catalog gives."""

    graph: "Graph"

    def build(self, context: Context, compute: Callable[["Inputs"], "Result"]) -> Events:
        """Skip the partition if it is fresh; otherwise compute it, check it and write it."""
        from neuro_assets.orchestration.build import build

        return build(self.graph, context, compute)


Workspace = dg.ResourceParam[WorkspaceResource]
