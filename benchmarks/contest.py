"""A step's contestants, and timing them in CPU seconds on one thread."""

import json
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

Timed = tuple[float, Any]
"""CPU seconds, and the answer."""

R_PRELUDE = """
load_array <- function(name, shape) {
  values <- readBin(paste0(name, ".bin"), "double", prod(shape))
  if (length(shape) > 1) array(values, shape) else values
}
timed <- function(code) { seconds <<- sum(system.time(value <- code)[1:2]); value }
answer <- function(value) {
  force(value)
  jsonlite::write_json(list(seconds = seconds, answer = value), "answer.json", digits = NA, na = "null")
}
"""


class Unavailable(Exception):
    """A peer or an input is not installed."""


@dataclass(frozen=True)
class Contest:
    """`ours` gives our answer. Each peer times itself, with `timed` or `in_r`, and gives its own."""

    ours: Callable[[], Any]
    peers: Mapping[str, Callable[[], Timed]]
    agreement: Callable[[Any, Any], tuple[bool, str]]
    """From our answer and a peer's: whether they agree, and the measured difference in words."""
    target: float
    """How many times faster than the fastest peer we aim to be; 1 where we call a library."""


def timed(function: Callable[[], Any]) -> Timed:
    start = time.process_time()
    answer = function()
    return time.process_time() - start, answer


def in_r(script: str, **arrays: ArrayLike) -> Timed:
    """Run R code with each array as a variable. It wraps the work in `timed(...)` and ends with `answer(...)`."""
    if not shutil.which("Rscript"):
        raise Unavailable("R is not installed")
    with tempfile.TemporaryDirectory() as name:
        folder, lines = Path(name), [R_PRELUDE]
        for variable, values in arrays.items():
            array = np.atleast_1d(np.asarray(values, dtype=np.float64))
            (folder / f"{variable}.bin").write_bytes(array.tobytes(order="F"))
            lines.append(f'{variable} <- load_array("{variable}", c({", ".join(map(str, array.shape))}))')
        (folder / "peer.R").write_text("\n".join([*lines, script]))
        done = subprocess.run(["Rscript", "peer.R"], cwd=folder, capture_output=True, text=True, check=False)
        if "there is no package" in done.stderr:
            raise Unavailable(done.stderr.strip().splitlines()[-2])
        if done.returncode:
            raise RuntimeError(done.stderr)
        result = json.loads((folder / "answer.json").read_text())
    return result["seconds"][0], result["answer"]


def within(tolerance: float) -> Callable[[Any, Any], tuple[bool, str]]:
    """Agreement of two arrays, to an absolute tolerance."""

    def agreement(ours: Any, theirs: Any) -> tuple[bool, str]:
        gap = float(np.nanmax(np.abs(np.asarray(ours, dtype=float) - np.asarray(theirs, dtype=float))))
        return gap <= tolerance, f"largest difference {gap:.1e}"

    return agreement
