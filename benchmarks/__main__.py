"""`python -m benchmarks [STEP ...] [--json]`: run each step in a process of its own, and print the ratios."""

import json
import multiprocessing
import os
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from typing import Any

import click

from benchmarks import steps
from benchmarks.measure import measure
from neuro_assets.discovery import module_names

R_STACK = ("spearman", "moderated_t", "ssgsea", "wgcna", "cox_screen", "lasso_cox")


def r_stack_total(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The six steps of the lung study together, each against its first peer: the R package that the paper used."""
    first = [next((row for row in rows if row["step"] == step), None) for step in R_STACK]
    found = [row for row in first if row]
    if len(found) < len(R_STACK):
        return []
    total = {key: sum(row[key] for row in found) for key in ("peer_seconds", "seconds", "cold_seconds")}
    agrees = all(row["agrees"] for row in found)
    return [{"step": "all_six", "peer": "the R packages", **total, "target": 10, "agrees": agrees, "difference": ""}]


@click.command()
@click.argument("chosen", nargs=-1, type=click.Choice(module_names(steps)))
@click.option("--json", "as_json", is_flag=True, help="Print the rows as JSON.")
def main(chosen: tuple[str, ...], as_json: bool) -> None:
    """Time each method and its peers on the same input, and check that their answers agree."""
    os.environ.update(dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "NUMBA_NUM_THREADS"), "1"))
    rows = []
    for step in chosen or module_names(steps):
        with tempfile.TemporaryDirectory() as empty:
            os.environ["NUMBA_CACHE_DIR"] = empty
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
                rows += pool.submit(measure, step).result()
    rows += r_stack_total(rows)
    if as_json:
        click.echo(json.dumps(rows, indent=1))
    else:
        click.echo("| Step | Peer | Peer s | Ours s | Cold s | Ratio | Cold ratio | Target | Agreement |")
        click.echo("|---" * 9 + "|")
        for row in rows:
            peer, ours, cold = row["peer_seconds"], row["seconds"], row["cold_seconds"]
            verdict = ("" if row["agrees"] else "DISAGREES: ") + row["difference"]
            click.echo(
                f"| `{row['step']}` | {row['peer']} | {peer:.2f} | {ours:.3f} | {cold:.3f} | {peer / ours:.1f}x | "
                f"{peer / cold:.1f}x | {row['target']:g}x | {verdict} |"
            )
    sys.exit(0 if rows and all(row["agrees"] for row in rows) else 1)


if __name__ == "__main__":
    main()
