"""Normalised mutual information between each feature and a two-class label, from a histogram.

I(X; Y) / sqrt(H(X) H(Y)), with X cut into equal-width bins. Their number follows Sturges' rule, ceil(log2 n) + 1.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.special import entr


def mutual_information(x: NDArray[np.float64], positive: NDArray[np.bool_]) -> NDArray[np.float64]:
    """A value from 0 to 1 for each column of `x`. A constant column gets 0."""
    n, features = x.shape
    bins = int(np.ceil(np.log2(n))) + 1
    span = np.ptp(x, axis=0)
    level = np.minimum(((x - x.min(axis=0)) / np.where(span > 0, span, 1) * bins).astype(np.intp), bins - 1)
    cell = (positive[:, None] * bins + level) * features + np.arange(features)
    joint = np.bincount(cell.ravel(), minlength=2 * bins * features).reshape(2, bins, features) / n
    of_feature = entr(joint.sum(axis=0)).sum(axis=0)
    of_class = entr(positive.mean()) + entr(1 - positive.mean())
    shared = of_feature + of_class - entr(joint).sum(axis=(0, 1))
    return np.divide(shared, np.sqrt(np.abs(of_feature) * of_class), out=np.zeros(features), where=span > 0)
