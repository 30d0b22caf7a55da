"""Pooling one effect over cohorts, allowing it to differ between them (DerSimonian and Laird 1986).

The variance between cohorts, τ², is the excess of Cochran's Q over its degrees of freedom, rescaled. Each cohort is
then weighted by 1 / (se² + τ²).
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from neuro_assets.errors import Unsuited


@dataclass(frozen=True)
class PooledEffect:
    estimate: float
    se: float
    tau_squared: float
    i_squared: float
    """The share of the variation between cohorts that chance does not explain."""


def pool_effects(estimates: ArrayLike, standard_errors: ArrayLike) -> PooledEffect:
    """Pool estimates from independent cohorts, on a scale where they are roughly normal, such as log hazard ratios."""
    effects, variances = np.asarray(estimates, dtype=float), np.asarray(standard_errors, dtype=float) ** 2
    if len(effects) < 2:
        raise Unsuited("pooling needs at least two cohorts")
    precision = 1 / variances
    cochran = precision @ (effects - np.average(effects, weights=precision)) ** 2
    excess = max(0.0, cochran - (len(effects) - 1))
    between = excess / (precision.sum() - precision @ precision / precision.sum())
    weights = 1 / (variances + between)
    share = excess / cochran if excess else 0.0
    return PooledEffect(float(np.average(effects, weights=weights)), float(weights.sum() ** -0.5), between, share)
