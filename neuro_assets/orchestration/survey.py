"""Which asset partitions are fresh, and why the others are not. The planner, `status` and each asset ask here."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from neuro_assets.catalog.cohort import Provenance
from neuro_assets.catalog.sources import sources_in
from neuro_assets.errors import InputError
from neuro_assets.warehouse.hashing import FileHashes, digest
from neuro_assets.warehouse.manifests import Manifest, Node, intact, read_manifest

if TYPE_CHECKING:
    from neuro_assets.orchestration.graph import Graph

State = Literal["fresh", "stale", "failed", "waiting", "blocked"]


@dataclass(frozen=True)
class Status:
    """`waiting` is for a file, here or upstream; `blocked` is by a failure upstream."""

    state: State
    reason: str = ""
    manifest: Manifest = field(default_factory=Manifest)
    fingerprint: dict[str, str] | None = None
    """What a build would record now. None while an input holds the partition back."""

    @property
    def buildable(self) -> bool:
        return self.state != "fresh" and self.fingerprint is not None


class Survey:
    """The state of a workspace. Each partition is looked at once, until it is forgotten."""

    def __init__(self, graph: "Graph") -> None:
        self.graph = graph
        self.hashes = FileHashes(graph.layout.cache / "hashes.json")
        self._known: dict[Node, Status] = {}

    def __getitem__(self, node: Node) -> Status:
        if node not in self._known:
            self._known[node] = self._examine(node)
        return self._known[node]

    def forget(self, node: Node) -> None:
        self._known.pop(node, None)

    def explain(self, node: Node) -> str:
        """Why a partition is not fresh, in words that hold wherever the workspace is moved."""
        status = self[node]
        if status.state == "stale":
            return "Not built yet from the current inputs."
        return status.reason.replace(f"{self.graph.layout.root}/", "")

    def _examine(self, node: Node) -> Status:
        if held := self._held_back(node):
            return held
        spec = self.graph.specs[node.asset]
        fingerprint = {"code": spec.code_version or "", "settings": digest(spec.metadata["settings"])}
        for source in self.graph.inputs[node]:
            status = self[source]
            fresh = status.state == "fresh"
            fingerprint[str(source)] = (
                status.manifest.content if fresh else digest([status.state, self.explain(source)])
            )
        manifest = read_manifest(self.graph.layout, node)
        if node in self.graph.sources:
            source_spec = self.graph.source_spec(node)
            if source_spec is None:
                return Status("failed", self.graph.catalog.faults[self.graph.sources[node]], fingerprint=fingerprint)
            fingerprint["settings"] = digest(source_spec.model_dump(mode="json"))
            fingerprint["files"] = self._files_digest(source_spec)
            absent = [source for source in sources_in(source_spec) if not source.location.exists()]
            if absent and not (manifest and manifest.state == "waiting" and manifest.fingerprint == fingerprint):
                return Status("waiting", f"Needs {absent[0].address or absent[0].location}.", fingerprint=fingerprint)
        return self._compare(manifest, fingerprint)

    def _held_back(self, node: Node) -> Status | None:
        holding = [
            (source, self[source])
            for source, kind in self.graph.inputs[node].items()
            if kind != "optional"
            and self[source].state != "fresh"
            and (kind, self[source].state) != ("unless_waiting", "waiting")
        ]
        if not holding:
            return None
        source, status = min(holding, key=lambda item: ("failed", "blocked", "waiting", "stale").index(item[1].state))
        if status.state == "stale":
            return Status("stale", f"{source} is stale.")
        reason = status.reason if status.fingerprint is None else f"{source}: {status.reason}"
        return Status("waiting" if status.state == "waiting" else "blocked", reason)

    def _files_digest(self, spec: Provenance) -> str:
        paths = [source.location for source in sources_in(spec)]
        try:
            paths += spec.listed_files() if all(path.exists() for path in paths) else []
            return digest([self.hashes.of(path) if path.exists() else None for path in paths])
        except (InputError, OSError) as error:
            return digest(str(error))

    def _compare(self, manifest: Manifest | None, fingerprint: dict[str, str]) -> Status:
        if manifest is None or manifest.state == "writing":
            return Status(
                "stale", "Its last build was cut short." if manifest else "Never built.", fingerprint=fingerprint
            )
        if manifest.fingerprint != fingerprint:
            changed = sorted({name for name, _ in manifest.fingerprint.items() ^ fingerprint.items()})
            more = f" and {len(changed) - 3} more" if len(changed) > 3 else ""
            return Status("stale", f"Changed: {', '.join(changed[:3])}{more}.", manifest, fingerprint)
        if manifest.state != "done":
            return Status(manifest.state, manifest.reason, manifest, fingerprint)
        if not intact(self.graph.layout, manifest):
            return Status("stale", "An output file is missing or altered.", manifest, fingerprint)
        return Status("fresh", manifest.reason, manifest, fingerprint)
