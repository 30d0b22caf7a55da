"""The body of the raw assets: make sure that a spec's files are there, and record their checksums."""

import os

from neuro_assets.catalog.sources import sources_in
from neuro_assets.errors import InputError
from neuro_assets.ingest.download import fetch
from neuro_assets.orchestration.inputs import Inputs
from neuro_assets.orchestration.workspace import OFFLINE_VARIABLE, Context, Events, WorkspaceResource
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.hashing import files_in
from neuro_assets.warehouse.manifests import Node
from neuro_assets.warehouse.tables.core import RAW_FILES


def pin(context: Context, workspace: WorkspaceResource, node: Node) -> Events:
    """Files are fetched first, so that the fingerprint is of what arrived."""
    for source in sources_in(workspace.graph.source_spec(node)):
        fetch(source, offline=bool(os.environ.get(OFFLINE_VARIABLE)))
    return workspace.build(context, _listing)


def _listing(inputs: Inputs) -> Result:
    kind, name = inputs.graph.sources[inputs.node]
    spec = inputs.graph.source_spec(inputs.node)
    if spec is None:
        raise InputError(inputs.graph.catalog.faults[kind, name])
    fingerprint = inputs.survey[inputs.node].fingerprint or {}
    rows: dict[str, dict[str, object]] = {f"{name}.yaml": {"sha256": fingerprint["settings"]}}
    for path, source in {source.location: source for source in sources_in(spec)}.items():
        label = path.name if path.name not in rows else f"{path.name} ({len(rows)})"
        size = sum(file.stat().st_size for file in files_in(path))
        rows[label] = {"bytes": size, "sha256": inputs.survey.hashes.of(path), "address": source.address}
    if listed := spec.listed_files():  # their names stay out of the table, since they can identify patients
        rows[f"{len(listed)} listed files"] = {"sha256": fingerprint["files"]}
    shared = {"kind": kind.removesuffix("s"), "name": name, "source": spec.source, "licence": spec.licence}
    return Result({RAW_FILES: [shared | {"file": file} | row for file, row in rows.items()]}, simulated=spec.simulated)
