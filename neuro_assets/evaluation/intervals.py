"""Estimates with 95% intervals in which the patient is the unit."""

from collections.abc import Callable
from dataclasses import dataclass
from math import nan

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import special

from neuro_assets.errors import Unsuited
from neuro_assets.methods.ranks import rank

Z = float(special.ndtri(0.975))
RESAMPLES = 1000


@dataclass(frozen=True)
class Estimate:
    """A value, its interval, the number of patients behind it and, where there is a test, its two-sided p-value."""

    value: float
    ci_low: float
    ci_high: float
    n: int
    p_value: float = nan

    def __str__(self) -> str:
        return f"{self.value:.3g} (95% CI {self.ci_low:.3g} to {self.ci_high:.3g}, n = {self.n})"


def resampling_weights(patients: ArrayLike, resamples: int = RESAMPLES) -> np.ndarray:
    """How often each sample is drawn when patients are resampled: a row per resample, after a first row of ones."""
    codes, names = pd.factorize(np.asarray(patients), sort=True)
    draws = np.random.default_rng(0).multinomial(len(names), np.full(len(names), 1 / len(names)), size=resamples)
    return np.vstack([np.ones(len(names)), draws])[:, codes]


def bootstrap(
    statistic: Callable[[np.ndarray], np.ndarray], patients: ArrayLike, resamples: int = RESAMPLES
) -> Estimate:
    """The percentile interval of a statistic that takes rows of sample weights and gives a value for each row.

    Resamples on which it is undefined (NaN) are left out.
    """
    with np.errstate(invalid="ignore", divide="ignore"):
        values = statistic(resampling_weights(patients, resamples))
    defined = values[1:][np.isfinite(values[1:])]
    low, high = np.quantile(defined, [0.025, 0.975]) if len(defined) else (nan, nan)
    return Estimate(float(values[0]), float(low), float(high), len(pd.unique(np.asarray(patients))))


def proportion(share: float, n: int) -> Estimate:
    """Wilson's interval, which stays honest at 0% and 100%."""
    if n == 0:
        return Estimate(nan, nan, nan, 0)
    centre = (share + Z**2 / (2 * n)) / (1 + Z**2 / n)
    half = Z * np.sqrt(share * (1 - share) / n + Z**2 / (4 * n**2)) / (1 + Z**2 / n)
    return Estimate(float(share), float(max(0, min(share, centre - half))), float(min(1, max(share, centre + half))), n)


def correlation(x: ArrayLike, y: ArrayLike, *, ranks: bool = False) -> Estimate:
    """Pearson's or, with `ranks`, Spearman's correlation over complete pairs, one pair per patient.

    The interval is Fisher's, with Bonett and Wright's variance for ranks.
    """
    pairs = np.array([x, y], dtype=float)
    pairs = pairs[:, np.isfinite(pairs).all(axis=0)]
    n = pairs.shape[1]
    if n < 4 or not np.ptp(pairs, axis=1).all():
        raise Unsuited("A correlation needs at least 4 patients with both values, and values that vary.")
    r = float(np.corrcoef([rank(row) for row in pairs] if ranks else pairs)[0, 1])
    half = Z * np.sqrt((1 + r**2 / 2 if ranks else 1) / (n - 3))
    low, high = np.tanh(np.arctanh(np.clip(r, -1 + 1e-15, 1 - 1e-15)) + np.array([-half, half]))
    return Estimate(r, float(low), float(high), n, float(special.betainc((n - 2) / 2, 0.5, max(0, 1 - r**2))))


def mean_difference(first: ArrayLike, second: ArrayLike | None = None) -> Estimate:
    """Welch's comparison of two groups of patients, first minus second. Alone, `first` holds paired differences."""
    groups = [np.asarray(group, dtype=float) for group in (first, second) if group is not None]
    groups = [group[np.isfinite(group)] for group in groups]
    sizes = np.array([len(group) for group in groups])
    if sizes.min() < 2 or not any(np.ptp(group) for group in groups):
        raise Unsuited("A comparison of means needs at least 2 patients in each group, and values that vary.")
    variances = np.array([group.var(ddof=1) for group in groups]) / sizes
    value = float(groups[0].mean() - sum(group.mean() for group in groups[1:]))
    error, freedom = np.sqrt(variances.sum()), variances.sum() ** 2 / (variances**2 / (sizes - 1)).sum()
    half = float(special.stdtrit(freedom, 0.975) * error)
    p_value = float(2 * special.stdtr(freedom, -abs(value) / error))
    return Estimate(value, value - half, value + half, int(sizes.sum()), p_value)
