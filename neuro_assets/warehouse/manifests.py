"""The record beside each asset partition, and the steps that replace its files without leaving a partial one."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Literal, NamedTuple

from filelock import FileLock

from neuro_assets.warehouse.hashing import digest, file_digest, files_in
from neuro_assets.warehouse.layout import UNPARTITIONED, Layout, write_atomically

DERIVED = ("tables", "results", "models", "reports")


class Node(NamedTuple):
    """An asset partition. An unpartitioned asset has no cohort."""

    asset: str
    cohort: str | None = None

    def __str__(self) -> str:
        return f"{self.asset}[{self.cohort}]" if self.cohort else self.asset


@dataclass(frozen=True)
class Manifest:
    """What an asset partition last wrote, and from what. Only `done` vouches for the files."""

    state: Literal["done", "writing", "failed", "waiting"] = "writing"
    fingerprint: dict[str, str] = field(default_factory=dict)
    """Checksums of `code`, `settings`, `files` and each input."""
    outputs: dict[str, int] = field(default_factory=dict)
    """Each file that the partition owns, relative to the workspace, with its size."""
    content: str = ""
    reason: str = ""
    """Why it failed or is waiting; when done, why the data were unsuited and the result is empty."""
    simulated: bool = False


def read_manifest(layout: Layout, node: Node) -> Manifest | None:
    try:
        return Manifest(**json.loads(layout.manifest(*node).read_bytes()))
    except (OSError, ValueError, TypeError):
        return None


def write_manifest(layout: Layout, node: Node, manifest: Manifest) -> Manifest:
    write_atomically(layout.manifest(*node), json.dumps(asdict(manifest), indent=1).encode())
    return manifest


def recorded_nodes(layout: Layout) -> list[Node]:
    """Every partition that has a manifest."""
    paths = sorted(layout.manifests.glob("*/*.json"))
    return [Node(path.parent.name, None if path.stem == UNPARTITIONED else path.stem) for path in paths]


def intact(layout: Layout, manifest: Manifest) -> bool:
    try:
        return all((layout.root / name).stat().st_size == size for name, size in manifest.outputs.items())
    except OSError:
        return False


@contextmanager
def staging(layout: Layout, node: Node) -> Iterator[Layout]:
    """Lock the partition, and give it an empty scratch workspace to write into. The lock dies with its process."""
    folder = layout.root / "tmp" / f"{node.asset}.{node.cohort or UNPARTITIONED}"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        shutil.rmtree(folder, ignore_errors=True)
        try:
            yield Layout(folder)
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def commit(layout: Layout, node: Node, staged: Layout, manifest: Manifest) -> Manifest:
    """Rename the staged files into place.

    The manifest is withdrawn first and written last. In between it only lists the old and new files, so that a process
    killed here leaves a partition that is stale and has no file that nothing owns.
    """
    files = {path.relative_to(staged.root).as_posix(): path for path in files_in(staged.root) if path.is_file()}
    outputs = {name: path.stat().st_size for name, path in files.items()}
    content = digest([{name: file_digest(path) for name, path in files.items()}, manifest.reason, manifest.simulated])
    previous = (read_manifest(layout, node) or Manifest()).outputs
    write_manifest(layout, node, Manifest(outputs=previous | outputs))
    for name, path in files.items():
        (layout.root / name).parent.mkdir(parents=True, exist_ok=True)
        path.replace(layout.root / name)
    for name in previous.keys() - outputs.keys():
        _delete(layout, name)
    return write_manifest(layout, node, replace(manifest, state="done", outputs=outputs, content=content))


def record_fault(
    layout: Layout, node: Node, state: Literal["failed", "waiting"], reason: str, fingerprint: dict[str, str]
) -> None:
    """Note why a partition could not be built. Its last good files stay."""
    outputs = (read_manifest(layout, node) or Manifest()).outputs
    write_manifest(layout, node, Manifest(state, fingerprint, outputs, reason=reason))


def remove(layout: Layout, node: Node) -> None:
    """Delete the files that a partition wrote, and nothing else."""
    with staging(layout, node):
        for name in (read_manifest(layout, node) or Manifest()).outputs:
            _delete(layout, name)
        with suppress(OSError):
            layout.results(*node).rmdir()
        layout.manifest(*node).unlink()


def _delete(layout: Layout, name: str) -> None:
    parts = Path(name).parts
    if parts[0] in DERIVED and ".." not in parts:
        (layout.root / name).unlink(missing_ok=True)
