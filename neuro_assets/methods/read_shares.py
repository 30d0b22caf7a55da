"""Read counts as shares of each sample's total, and the filter on them (Panarelli et al. 2019)."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def read_shares(counts: Floats) -> Floats:
    """Each row of `counts` (samples by features) divided by its sum. A row without reads stays zero."""
    totals = counts.sum(axis=1, keepdims=True)
    return counts / np.where(totals > 0, totals, 1)


def log_shares(shares: Floats, floor: float) -> Floats:
    return np.log2(np.maximum(shares, floor))


def floor_below(shares: Floats) -> float:
    """The paper's stand-in for zero: the power of ten that is one order below the smallest positive share."""
    return float(10 ** (np.floor(np.log10(shares[shares > 0].min())) - 1))


def expressed(shares: Floats, labels: NDArray[np.str_], quantile: float, prevalence: float) -> NDArray[np.bool_]:
    """The features that reach `quantile` of the whole matrix in more than `prevalence` of any one label's samples."""
    high = (shares >= np.quantile(shares, quantile)) & (shares > 0)
    return np.max([high[labels == label].mean(axis=0) for label in np.unique(labels)], axis=0) > prevalence
