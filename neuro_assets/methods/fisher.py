"""Exact tests on many two-by-two tables at once.

A table is given by its overlap x and its margins: of `total` items, `first` have one property, `second` another and
x both. With the margins fixed, x is hypergeometric.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

_BLOCK_VALUES = 1_000_000


@dataclass(frozen=True)
class FisherTests:
    """One value per table."""

    odds_ratio: np.ndarray
    """With half a count added to each cell, so that it is finite. Its 95% interval is Woolf's."""
    ci_low: np.ndarray
    ci_high: np.ndarray
    p_value: np.ndarray
    """Two-sided, as R's `fisher.test`: the probability of all tables no more likely than this one."""
    p_fewer: np.ndarray
    """P(X < x)."""
    p_equal: np.ndarray
    p_more: np.ndarray
    """P(X > x)."""


def fisher_tests(both: ArrayLike, first: ArrayLike, second: ArrayLike, total: ArrayLike) -> FisherTests:
    """Fisher's test of each table. The counts are vectors or scalars; equal tables are computed once."""
    tables = np.column_stack(np.broadcast_arrays(both, first, second, total)).astype(np.int64)
    distinct, position = np.unique(tables, axis=0, return_inverse=True)
    log_factorial = special.gammaln(np.arange(tables.max(initial=0) + 1) + 1)
    step = max(1, _BLOCK_VALUES // len(log_factorial))
    tails = np.empty((4, len(distinct)))
    for start in range(0, len(distinct), step):
        tails[:, start : start + step] = _tails(distinct[start : start + step], log_factorial)

    x, a, b, n = tables.T
    cells = np.array([x, n - a - b + x, a - x, b - x]) + 0.5
    ratio = cells[0] * cells[1] / (cells[2] * cells[3])
    margin = np.exp(special.ndtri(0.975) * np.sqrt((1 / cells).sum(axis=0)))
    return FisherTests(ratio, ratio / margin, ratio * margin, *np.minimum(tails[:, position], 1))


def _tails(tables: np.ndarray, log_factorial: np.ndarray) -> list[np.ndarray]:
    x, a, b, n = tables.T[:, :, None]
    overlap = np.arange(np.minimum(a, b).max() + 1)
    cells = np.broadcast_arrays(overlap, a - overlap, b - overlap, n - a - b + overlap)
    log_weight = -sum(np.where(cell < 0, np.inf, log_factorial.take(cell, mode="clip")) for cell in cells)
    probability = special.softmax(log_weight, axis=1)
    observed = np.take_along_axis(probability, x, axis=1)
    events = (probability <= observed * (1 + 1e-7), overlap < x, overlap == x, overlap > x)
    return [probability.sum(axis=1, where=event) for event in events]
