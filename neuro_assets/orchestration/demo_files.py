"""Writing the demo catalog's simulated files, once for each version of the code that makes them."""

import shutil
from collections.abc import Callable
from pathlib import Path

from neuro_assets import simulate
from neuro_assets.discovery import module_in
from neuro_assets.orchestration.code_version import CodeVersions
from neuro_assets.warehouse.layout import Layout, write_atomically


def write_demo_files(layout: Layout, report: Callable[[str], None]) -> None:
    """Each module of `simulate` that has `write(folder)` fills `raw/simulated/<module>/`."""
    versions = CodeVersions(layout.cache / "simulation_code.json")
    for path in sorted(Path(simulate.__file__).parent.glob("*.py")):
        if b"\ndef write(" not in path.read_bytes():
            continue
        folder, version = layout.raw / "simulated" / path.stem, versions.of(path, "write").encode()
        stamp = folder / ".version"
        if not stamp.exists() or stamp.read_bytes() != version:
            report(f"Simulating {path.stem}.")
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
            module_in(simulate, path.stem).write(folder)
            write_atomically(stamp, version)
    versions.save()
