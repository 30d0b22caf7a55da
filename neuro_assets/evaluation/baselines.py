"""Random signatures, to show what a signature of the same size achieves by chance."""

from math import nan

import numpy as np
from numpy.typing import ArrayLike

from neuro_assets.evaluation.intervals import Estimate


def random_signatures(n_genes: int, size: int, count: int, seed: int = 0) -> np.ndarray:
    """`count` rows, each of `size` distinct gene numbers in random order."""
    generator = np.random.default_rng(seed)
    return np.array([generator.choice(n_genes, size, replace=False) for _ in range(count)])


def chance_range(values: ArrayLike, n: int, observed: float | None = None) -> Estimate:
    """The median and central 95% of a metric over random signatures, and how often they reach `observed`."""
    values = np.asarray(values, dtype=float)
    low, median, high = np.quantile(values, [0.025, 0.5, 0.975])
    reached = nan if observed is None else (1 + (values >= observed).sum()) / (1 + len(values))
    return Estimate(float(median), float(low), float(high), n, float(reached))
