"""ComBat (Johnson 2007): batch correction with parametric priors and no covariates, as sva's default.

Genes are standardised by their overall mean and pooled variance. A batch's shift in a gene has a normal prior, and its
variance an inverse-gamma prior, both fitted to all genes by moments. The posterior means are then removed.
"""

from collections.abc import Sequence

import numpy as np

from neuro_assets.errors import Unsuited


def combat(batches: Sequence[np.ndarray]) -> list[np.ndarray]:
    """The corrected copies of complete float matrices, each the same genes by one batch's samples.

    A gene that is constant within a batch is left as it is.
    """
    n = np.array([batch.shape[1] for batch in batches])
    varies = np.all([np.ptp(batch, axis=1) > 0 for batch in batches], axis=0)
    if varies.sum() < 2:
        raise Unsuited("Batch correction needs two genes that vary within every batch.")
    means = np.array([batch.mean(axis=1, dtype=float)[varies] for batch in batches])
    variances = np.array([batch.var(axis=1, ddof=1)[varies] for batch in batches], dtype=float)
    overall, pooled_sd = n @ means / n.sum(), np.sqrt((n - 1) @ variances / n.sum())

    corrected = []
    for batch, size, mean, variance in zip(batches, n, means, variances, strict=True):
        shift, spread = _posterior((mean - overall) / pooled_sd, variance / pooled_sd**2, size)
        slope, intercept = np.ones(len(batch), batch.dtype), np.zeros(len(batch), batch.dtype)
        slope[varies] = spread**-0.5
        intercept[varies] = overall - (overall + shift * pooled_sd) * spread**-0.5
        corrected.append(batch * slope[:, None] + intercept[:, None])
    return corrected


def _posterior(shift: np.ndarray, spread: np.ndarray, n: int) -> tuple[np.ndarray, np.ndarray]:
    """Alternate the two conditional means. sva's stopping rule is kept, signed denominator included, to match it."""
    shift_mean, shift_variance = shift.mean(), shift.var(ddof=1)
    shape = 2 + spread.mean() ** 2 / max(spread.var(ddof=1), 1e-20)
    scale = spread.mean() * (shape - 1)
    estimate = np.array([shift, spread])
    for _ in range(1000):
        new_shift = (shift_variance * n * shift + estimate[1] * shift_mean) / (shift_variance * n + estimate[1])
        squares = (n - 1) * spread + n * (shift - new_shift) ** 2
        previous, estimate = estimate, np.array([new_shift, (squares / 2 + scale) / (n / 2 + shape - 1)])
        if not ((np.abs(estimate - previous) > 1e-4 * previous) & (previous > 0)).any():
            break
    return estimate[0], estimate[1]
