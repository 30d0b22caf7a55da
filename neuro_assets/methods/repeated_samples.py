"""Find the samples that two cohorts share, whatever they are called and whatever their unit."""

import numpy as np

from neuro_assets.methods.spearman import unit_ranks

SAME = 0.999
"""The Spearman correlation of a copy that was rounded or rescaled. Two libraries of one tumour fall short of it."""
MIN_FEATURES = 50
MAX_FEATURES = 2000


def repeated_samples(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Whether each column of `first` orders the features as some column of `second` does. Rows are the same features.

    Features with a missing value are left out, and the rest thinned evenly. Too few of them identify no sample.
    """
    rows = np.flatnonzero(~np.isnan(first).any(axis=1) & ~np.isnan(second).any(axis=1))
    if len(rows) < MIN_FEATURES or not first.size or not second.size:
        return np.zeros(first.shape[1], dtype=bool)
    rows = rows[:: -(-len(rows) // MAX_FEATURES)]
    ours, theirs = (np.array([unit_ranks(s) for s in side[rows].T], dtype=np.float32) for side in (first, second))
    return np.asarray((ours @ theirs.T >= SAME).any(axis=1))
