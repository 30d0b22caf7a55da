"""`python -m benchmarks.interfaces`: whole commands in wall seconds, each against a floor measured in the same run."""

import compileall
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import neuro_assets
from benchmarks.data import REAL_CATALOG, real_data

PROGRAM = [sys.executable, "-m", "neuro_assets"]
TRIES = 5
ONE_GENE = "SELECT cohort, avg(value) FROM {} WHERE gene = 'SYP' GROUP BY cohort"


def wall(command: Sequence[object]) -> float:
    start = time.perf_counter()
    subprocess.run(list(map(str, command)), check=True, capture_output=True)
    return time.perf_counter() - start


def python(code: str, *arguments: object) -> list[object]:
    return [sys.executable, "-c", code, *arguments]


def compare(name: str, ours: Sequence[object], floor_name: str, floor: Sequence[object], target: float) -> None:
    """The best of a few tries, taken in turn."""
    seconds, floor_seconds = map(min, zip(*((wall(ours), wall(floor)) for _ in range(TRIES)), strict=True))
    ratio = seconds / floor_seconds
    print(
        f"| {name} | {seconds:.2f} | {floor_name} | {floor_seconds:.2f} | {ratio:.2f}x | within {target:g}x |",
        flush=True,
    )


def cold(name: str, command: Sequence[object], workspace: Path) -> None:
    seconds = []
    for workers in (1, 2):
        shutil.rmtree(workspace, ignore_errors=True)
        seconds.append(wall([*PROGRAM, *command, "--data", workspace, "--workers", workers]))
    one, two = seconds
    print(
        f"| {name} from cold, two workers | {two:.0f} | one worker | {one:.0f} | {one / two:.2f}x faster | 1.6x |",
        flush=True,
    )


def main() -> None:
    compileall.compile_dir(Path(neuro_assets.__file__).parent, quiet=1)
    print("| Command | Seconds | Floor | Seconds | Ratio | Target |\n" + "|---" * 6 + "|")
    with tempfile.TemporaryDirectory() as folder:
        real = Path(folder, "real")
        read = "import sys, pandas; pandas.read_csv(sys.argv[1], sep='\\t')"
        for name, file in (("TCGA-LUAD", "tcga_luad/LUAD__geneExp.txt.gz"), ("GSE78220", "gse78220/expression.tsv.gz")):
            path = real_data() / "lung" / file
            compare(f"`score` on {name}", [*PROGRAM, "score", path], "`pandas.read_csv`", python(read, path), 1.25)
        cold("`demo`", ["demo"], Path(folder, "demo"))
        cold("`run` on the real catalog", ["run", "--catalog", REAL_CATALOG], real)
        compare(
            "`run` with nothing stale",
            [*PROGRAM, "run", "--data", real],
            "`import dagster`",
            python("import dagster"),
            3,
        )
        bare = python(
            "import sys, duckdb; print(duckdb.sql(sys.argv[1]))",
            ONE_GENE.format(f"'{real}/tables/expression/*/*.parquet'"),
        )
        compare(
            "`sql`, one gene", [*PROGRAM, "sql", "--data", real, ONE_GENE.format("expression")], "bare DuckDB", bare, 2
        )


if __name__ == "__main__":
    main()
