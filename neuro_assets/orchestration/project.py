"""Assembling the Dagster definitions from a workspace's catalog. The UI, `run` and the tests share this."""

import inspect
import warnings
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import dagster as dg

from neuro_assets.catalog.load import load_catalog
from neuro_assets.discovery import module_in, module_names
from neuro_assets.orchestration import assets
from neuro_assets.orchestration.code_version import CodeVersions
from neuro_assets.orchestration.declare import cohorts_of, linked_deps, name_of
from neuro_assets.orchestration.graph import Graph
from neuro_assets.orchestration.report_assets import report_assets
from neuro_assets.orchestration.workspace import WorkspaceResource
from neuro_assets.warehouse.layout import Layout


@dataclass(frozen=True)
class Project:
    graph: Graph
    definitions: dg.Definitions


@cache
def _code_versions(layout: Layout) -> CodeVersions:
    """Kept for the life of the process, as its imports are: a later edit must not give old code a new version."""
    return CodeVersions(layout.cache / "code.json")


def load_project(layout: Layout) -> Project:
    """Read the catalog from disk and define its assets. An asset with no cohort to run on is left out."""
    catalog = load_catalog(layout)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", dg.PreviewWarning)  # partitioned asset checks
        analyses = [asset for name in module_names(assets) for asset in module_in(assets, name).assets(catalog)]
        declared = [*analyses, *report_assets(catalog, [asset.get_asset_spec() for asset in analyses])]
        defined = {name_of(spec): asset for asset in declared if cohorts_of(spec := asset.get_asset_spec()) != ()}
        known = {name: asset.get_asset_spec() for name, asset in defined.items()}
        versions = _code_versions(layout)

        def link(spec: dg.AssetSpec) -> dg.AssetSpec:
            function = defined[name_of(spec)].op.compute_fn.decorated_fn  # type: ignore[union-attr]
            version = versions.of(Path(inspect.getfile(function)), function.__name__)
            return spec.replace_attributes(deps=linked_deps(spec, known), code_version=version)

        linked = [asset.map_asset_specs(link) for asset in defined.values()]
    versions.save()
    graph = Graph(layout, catalog, {name_of(spec): spec for asset in linked for spec in asset.specs})
    resources = {"workspace": WorkspaceResource(graph)}
    return Project(graph, dg.Definitions(assets=linked, resources=resources, executor=dg.in_process_executor))
