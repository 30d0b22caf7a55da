"""Order features so that each adds the most to the separation of two classes.

Separation is the squared Mahalanobis distance between the class means, d' R⁻¹ d. Here d holds the differences in
within-class standard deviations, and R is the within-class correlation matrix, shrunk towards the identity because
it is estimated from few samples. A feature that repeats one already chosen adds little.
"""

import numpy as np
from numpy.typing import NDArray


def forward_selection(
    x: NDArray[np.float64], positive: NDArray[np.bool_], size: int, shrinkage: float = 0.25
) -> list[int]:
    """Up to `size` columns of `x`, in the order in which they were chosen."""
    means = np.stack([x[~positive].mean(axis=0), x[positive].mean(axis=0)])
    residuals = x - means[positive.astype(int)]
    norm = np.maximum(np.linalg.norm(residuals, axis=0), 1e-9)
    gap, unit = (means[1] - means[0]) / norm, residuals / norm
    correlation = (1 - shrinkage) * unit.T @ unit
    np.fill_diagonal(correlation, 1)

    chosen: list[int] = []
    for _ in range(min(size, x.shape[1])):
        gain = gap**2 / np.maximum(np.diag(correlation), 1e-12)
        gain[chosen] = -1
        chosen.append(best := int(gain.argmax()))
        explained = correlation[best] / correlation[best, best]
        gap = gap - explained * gap[best]
        correlation = correlation - np.outer(explained, correlation[best])
    return chosen
