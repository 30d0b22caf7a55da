"""One Cox model for each gene, all fitted together.

Each model has one coefficient, so Newton's step is score / information. Both are sums over risk sets of the risk, and
of the risk times x and x², which are computed for a block of genes at a time.
"""

import numpy as np
import pandas as pd

from neuro_assets.methods.cox import MAX_STEPS, wald_table
from neuro_assets.methods.risk_sets import FollowUp, RiskSets

BLOCK_VALUES = 50_000
"""Values in one block of genes: few enough to stay in the processor's cache."""


def cox_screen(genes: pd.DataFrame, outcome: FollowUp) -> pd.DataFrame:
    """The `wald_table` of each column of `genes` (patients by genes), per unit of its values.

    A gene that is constant, has missing values or has an unbounded hazard ratio gets a row of NaN.
    """
    sets, values = RiskSets(outcome), genes.to_numpy()
    log_hr, se = np.full((2, values.shape[1]), np.nan)
    width = max(16, BLOCK_VALUES // len(values))
    with np.errstate(all="ignore"):
        for start in range(0, values.shape[1], width):
            block = slice(start, start + width)
            log_hr[block], se[block] = _fit_block(np.array(values[:, block], dtype=float, order="C"), sets)
    return wald_table(log_hr, se, genes.columns)


def _fit_block(x: np.ndarray, sets: RiskSets) -> tuple[np.ndarray, np.ndarray]:
    x -= x[0].copy()
    x -= x.mean(axis=0)
    scale = np.sqrt(np.einsum("ij,ij->j", x, x) / len(x))
    x /= scale
    observed = x[sets.event_rows].sum(axis=0)
    log_hr, se = np.full((2, x.shape[1]), np.nan)
    pending, beta = np.arange(x.shape[1]), np.zeros(x.shape[1])
    low, high = np.full_like(beta, -np.inf), np.full_like(beta, np.inf)
    for _ in range(MAX_STEPS):
        weighted = np.exp(x * beta)
        total = sets.sums(weighted)
        mean = sets.sums(np.multiply(weighted, x, out=weighted)) / total
        square = sets.sums(np.multiply(weighted, x, out=weighted)) / total
        information = (square - mean**2).sum(axis=0)
        step = np.where(information > 1e-9, (observed - mean.sum(axis=0)) / information, np.nan)
        done = abs(step) < 1e-7
        log_hr[pending[done]], se[pending[done]] = (beta + step)[done], information[done] ** -0.5

        # The score falls as beta rises, so each step brackets the root. A step that leaves the bracket is bisected.
        low, high = np.where(step > 0, beta, low), np.where(step < 0, beta, high)
        beta = beta + np.clip(step, -0.5 - abs(beta), 0.5 + abs(beta))
        beta = np.where((low < beta) & (beta < high), beta, (low + high) / 2)
        keep = np.isfinite(step) & ~done
        if not keep.any():
            break
        if not keep.all():
            x, pending, observed = x.compress(keep, axis=1), pending[keep], observed[keep]
            beta, low, high = beta[keep], low[keep], high[keep]
    return log_hr / scale, se / scale
