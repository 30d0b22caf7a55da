"""How much of the variation within classes goes with a batch, such as a sequencing lane.

Each feature is centred within its classes and scaled to one. The statistic is the mean partial R² of the batch. Its
null distribution comes from permuting batches within classes, so a batch of one whole class counts for nothing.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import orth


@dataclass(frozen=True)
class BatchVariance:
    explained: float
    by_chance: float
    p_value: float


def batch_variance(
    x: NDArray[np.float64], batches: NDArray[np.str_], classes: NDArray[np.str_], seed: int, permutations: int = 199
) -> BatchVariance:
    """`x` is samples by features."""
    in_class = (classes[:, None] == np.unique(classes)).astype(float)
    in_batch = (batches[:, None] == np.unique(batches)).astype(float)

    def centred(values: NDArray[np.float64]) -> NDArray[np.float64]:
        return values - in_class @ (in_class.T @ values / in_class.sum(axis=0)[:, None])

    residuals = centred(x)
    residuals /= np.maximum(np.linalg.norm(residuals, axis=0), 1e-6)
    basis = orth(centred(in_batch), rcond=1e-9)

    # A permutation within classes commutes with the centring, so it can be applied to the basis.
    rng, codes = np.random.default_rng(seed), in_class.argmax(axis=1)
    slots = np.argsort(codes, kind="stable")
    orders = [slots] + [np.argsort(codes + rng.random(len(x))) for _ in range(permutations)]
    grouped = residuals[slots]
    observed, *null = [float(((basis[order].T @ grouped) ** 2).sum()) / x.shape[1] for order in orders]
    reached = sum(value >= observed - 1e-12 for value in null)
    return BatchVariance(observed, float(np.mean(null)), (1 + reached) / (1 + permutations))
