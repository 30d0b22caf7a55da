"""Writing the demo catalog's simulated files, once for each version of the code that makes them."""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

from neuro_assets import simulate
from neuro_assets.discovery import module_in
from neuro_assets.orchestration.code_version import CodeVersions
from neuro_assets.orchestration.pools import Workers
from neuro_assets.warehouse.layout import Layout, write_atomically


def write_demo_files(layout: Layout, workers: Workers, report: Callable[[str], None]) -> None:
    """Each module of `simulate` that has `write(folder)` fills `raw/simulated/<module>/`."""
    versions, tasks = CodeVersions(layout.cache / "simulation_code.json"), []
    for path in sorted(Path(simulate.__file__).parent.glob("*.py")):
        if b"\ndef write(" in path.read_bytes():
            stamp, version = layout.raw / "simulated" / path.stem / ".version", versions.of(path, "write").encode()
            if not stamp.exists() or stamp.read_bytes() != version:
                tasks.append(partial(_simulate, stamp, version))
    versions.save()
    if tasks:
        report("Simulating the demo's cohorts.")
        workers.run_all(tasks)


def _simulate(stamp: Path, version: bytes) -> None:
    folder = stamp.parent
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    module_in(simulate, folder.name).write(folder)
    write_atomically(stamp, version)
