"""Samples whose profile agrees unusually little with the others.

Each sample gets its mean Spearman correlation with all others. Those below the first quartile by more than a multiple
of the interquartile range are outliers (Hoaglin and Iglewicz 1987, who propose 2.2).
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from neuro_assets.methods.ranks import average_ranks


@dataclass(frozen=True)
class Agreement:
    mean_correlation: NDArray[np.float64]
    fence: float

    @property
    def outliers(self) -> NDArray[np.bool_]:
        return self.mean_correlation < self.fence


def fences(values: NDArray[np.float64], factor: float) -> tuple[float, float]:
    """The limits `factor` interquartile ranges outside the quartiles, which are placed as MATLAB places them."""
    low, high = np.quantile(values, [0.25, 0.75], method="hazen")
    return float(low - factor * (high - low)), float(high + factor * (high - low))


def profile_agreement(values: NDArray[np.float64], factor: float = 2.2) -> Agreement:
    """Judge the rows of `values` (samples by features), without forming their correlation matrix."""
    centred = average_ranks(values).astype(float) - (values.shape[1] + 1) / 2
    length = np.linalg.norm(centred, axis=1, keepdims=True)
    unit = centred / np.where(length > 0, length, 1)
    mean_correlation = (unit @ unit.sum(axis=0) - (length[:, 0] > 0)) / max(len(values) - 1, 1)
    return Agreement(mean_correlation, fences(mean_correlation, factor)[0])
