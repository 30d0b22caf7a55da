"""Ranks within each sample, with ties averaged."""

import numpy as np


def rank(values: np.ndarray) -> np.ndarray:
    """Ranks of one vector, from 1 for the lowest. NaN values take the last ranks."""
    order = values.argsort()
    ordered = values[order]
    edges = np.flatnonzero(np.concatenate(([True], ordered[1:] != ordered[:-1], [True])))
    ranks = np.empty(len(values))
    ranks[order] = np.repeat((edges[:-1] + edges[1:] + 1) / 2, np.diff(edges))
    return ranks


def average_ranks(values: np.ndarray) -> np.ndarray:
    """Ranks along each row of a samples x features array. NaN stays NaN, and the rest rank among themselves.

    The result is float32, which holds every half-integer up to 8 million exactly. Working row by row keeps each sort
    in the processor's cache, and is several times faster than `scipy.stats.rankdata`.
    """
    ranks = np.empty(values.shape, dtype=np.float32)
    for row, target in zip(values, ranks, strict=True):
        row = np.ascontiguousarray(row)
        target[:] = rank(row)
        target[np.isnan(row)] = np.nan
    return ranks
