"""Spearman correlation of every sample with a few fixed profiles."""

import numpy as np

from neuro_assets.methods.ranks import rank


def unit_ranks(values: np.ndarray) -> np.ndarray:
    """Centred ranks of unit length: the dot product of two is their Spearman correlation."""
    centred = rank(values) - (len(values) + 1) / 2
    length = np.sqrt(centred @ centred)
    return centred / length if length else np.full(len(values), np.nan)


def spearman(samples: np.ndarray, profiles: np.ndarray) -> np.ndarray:
    """Correlate each row of `samples` (n x genes) with each row of `profiles` (k x genes), giving n x k.

    A sample with missing values is correlated over the genes that it has. Rows are worked one at a time, so a sample's
    result is the same to the last bit whatever other samples come with it. A constant sample gives NaN.
    """
    complete = np.array([unit_ranks(profile) for profile in profiles])
    result = np.full((len(samples), len(profiles)), np.nan)
    for row, target in zip(samples, result, strict=True):
        row = np.ascontiguousarray(row)
        present = ~np.isnan(row)
        if present.all():
            target[:] = complete @ unit_ranks(row)
        elif present.any():
            target[:] = np.array([unit_ranks(profile[present]) for profile in profiles]) @ unit_ranks(row[present])
    return result
