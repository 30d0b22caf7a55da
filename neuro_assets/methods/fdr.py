"""The false discovery rate of Benjamini and Hochberg (1995)."""

import numpy as np
from numpy.typing import ArrayLike


def benjamini_hochberg(p_values: ArrayLike) -> np.ndarray:
    """Adjusted p-values, as R's `p.adjust(p, "BH")`. A missing p-value stays missing and is not counted as a test."""
    p = np.asarray(p_values, dtype=float)
    tested = np.flatnonzero(~np.isnan(p))
    descending = tested[np.argsort(-p[tested])]
    adjusted = np.full(p.shape, np.nan)
    adjusted[descending] = np.minimum.accumulate(p[descending] * len(tested) / np.arange(len(tested), 0, -1))
    return adjusted
