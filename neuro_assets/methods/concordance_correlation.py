"""Lin's concordance correlation (1989): how closely two measurements of the same cases agree, in order and in value.

ccc = 2 cov(x, y) / (var(x) + var(y) + (mean(x) - mean(y))²)
"""

import numpy as np
from numpy.typing import NDArray


def concordance_correlation(first: NDArray[np.floating], second: NDArray[np.floating]) -> NDArray[np.floating]:
    """For each column of two cases-by-features arrays. It is NaN for a feature that has one value throughout."""
    shift = first.mean(axis=0) - second.mean(axis=0)
    covariance = ((first - first.mean(axis=0)) * (second - second.mean(axis=0))).mean(axis=0)
    spread = first.var(axis=0) + second.var(axis=0) + shift**2
    return 2 * covariance / np.where(spread > 0, spread, np.nan)
