"""AUCs and their differences with DeLong's intervals, for scores with one value per patient and repeat."""

import numpy as np
from numpy.typing import ArrayLike

from neuro_assets.evaluation.intervals import Estimate, Z
from neuro_assets.evaluation.metrics import auc
from neuro_assets.methods.delong import DeLong, delong_auc, delong_difference


def delong_interval(positive: ArrayLike, scores: ArrayLike) -> Estimate:
    """As pROC gives it. Where the classes separate, DeLong's interval has no width, and Newcombe's takes its place."""
    area = delong_auc(positive, scores)
    return _estimate(area, np.size(positive), lowest=0) if area.standard_error else auc(positive, scores)


def delong_comparison(positive: ArrayLike, first: ArrayLike, second: ArrayLike) -> Estimate:
    """The first AUC less the second. A difference with no variance gets no interval."""
    difference, n = delong_difference(positive, first, second), np.size(positive)
    if not difference.standard_error:
        return Estimate(difference.value, np.nan, np.nan, n, difference.p_value)
    return _estimate(difference, n, lowest=-1)


def _estimate(result: DeLong, n: int, lowest: float) -> Estimate:
    low, high = np.clip(result.value + Z * result.standard_error * np.array([-1, 1]), lowest, 1)
    return Estimate(result.value, float(low), float(high), n, result.p_value)
