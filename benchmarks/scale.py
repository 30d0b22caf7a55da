"""`python -m benchmarks.scale`: CPU seconds and peak memory of `run` at the usual size and at ten times that.

The large cohorts are simulated: TCGA-LUAD's patients drawn again and again, with noise added to their expression.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.data import REAL_CATALOG, cohort
from benchmarks.interfaces import PROGRAM

WATCH = """\
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(f"{used.ru_utime + used.ru_stime:.0f} | {used.ru_maxrss / 1e6:.1f}")
"""
"""Run in a small process of its own, since a child's peak memory starts from its parent's. Linux counts kilobytes."""
SPEC = """\
studies: [lung]
simulated: true
disease: lung adenocarcinoma
expression: {{file: {name}.parquet, scale: log2, unit: rsem}}
clinical:
  - file: {name}.csv
    columns: {{label: label, stage: stage}}
    outcomes: {{os: {{time: days, unit: days, status: event, event: 1, censored: 0}}}}
"""


def add_cohort(workspace: Path, name: str, size: int, seed: int = 0) -> None:
    random, folder = np.random.default_rng(seed), workspace / "cohorts"
    patients = cohort().survival().sample(size, replace=True, random_state=seed).astype({"event": int})
    ids = [f"S{number}" for number in range(size)]
    values = cohort().expression[patients.index].set_axis(ids, axis="columns")
    values += random.random(values.shape, dtype=np.float32) / 2
    folder.mkdir(parents=True, exist_ok=True)
    values.reset_index().to_parquet(folder / f"{name}.parquet")
    patients[["label", "stage", "days", "event"]].set_axis(ids).rename_axis("sample").to_csv(folder / f"{name}.csv")
    (folder / f"{name}.yaml").write_text(SPEC.format(name=name))


def run(workspace: Path, *options: object) -> str:
    """The CPU seconds and peak gigabytes of a run with one worker, as table cells."""
    command = [*PROGRAM, "run", "--offline", "--workers", 1, "--data", workspace, *options]
    done = subprocess.run(
        [sys.executable, "-c", WATCH, *map(str, command)], capture_output=True, text=True, check=False
    )
    if done.returncode:
        raise RuntimeError(done.stderr)
    return done.stdout.strip()


def main() -> None:
    print("| Job | CPU seconds | Peak GB |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        workspace = Path(folder, "samples")
        add_cohort(workspace, "first", 30)
        run(workspace, "--catalog", REAL_CATALOG, "--cohort", "first")  # the models and references
        for size in (500, 5000):
            add_cohort(workspace, f"n{size}", size)
            print(f"| Every lung analysis of {size:,} samples | {run(workspace, '--cohort', f'n{size}')} |", flush=True)

        catalog = Path(folder, "index_only")
        for spec in ("studies/lung.yaml", "cohorts/gdsc_cell_lines.yaml"):
            (catalog / spec).parent.mkdir(parents=True)
            shutil.copy(REAL_CATALOG / spec, catalog / spec)
        for count in (10, 100):
            workspace = Path(folder, f"cohorts{count}")
            for number in range(count):
                add_cohort(workspace, f"c{number}", 40, number)
            print(
                f"| NEDI and survival in {count} cohorts of 40 | {run(workspace, '--catalog', catalog)} |", flush=True
            )
            print(f"| The same with nothing stale | {run(workspace)} |", flush=True)


if __name__ == "__main__":
    main()
