"""The cut-point that best separates survival, with a p-value that pays for the search.

Every cut that leaves enough patients on each side gets a standardised log-rank statistic, and the largest wins. Its
p-value is the smaller of two approximations, Lausen and Schumacher's (1992) and the Bonferroni bound of Lausen,
Sauerbrei and Schumacher (1994), as with `pmethod = "min"` in R's maxstat.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from neuro_assets.errors import Unsuited
from neuro_assets.methods.risk_sets import FollowUp


@dataclass(frozen=True)
class OptimalCut:
    """Scores above `value` form the high group. `naive_p_value` ignores the search, and is only for comparison."""

    value: float
    statistic: float
    p_value: float
    naive_p_value: float


def optimal_cut(score: ArrayLike, outcome: FollowUp, smallest_share: float = 0.1) -> OptimalCut:
    """Search the cuts of `score` that leave at least `smallest_share` of the patients in each group."""
    values, n = np.asarray(score, dtype=float), len(outcome)
    order = np.argsort(values, kind="stable")
    sizes = np.flatnonzero(np.diff(values[order])) + 1
    sizes = sizes[(sizes >= int(n * smallest_share)) & (sizes <= int(n * (1 - smallest_share)))]
    residuals = _log_rank_scores(outcome)[order]
    if not len(sizes) or not np.ptp(residuals):
        raise Unsuited("no cut-point leaves enough patients and events on both sides")
    variances = sizes * (n - sizes) / n * residuals.var(ddof=1)
    statistics = abs(np.cumsum(residuals - residuals.mean())[sizes - 1]) / np.sqrt(variances)
    best = float(statistics.max())
    naive = float(2 * special.ndtr(-best))
    corrected = min(_brownian_p(best, smallest_share), naive + _bonferroni_excess(best, sizes / n), 1.0)
    return OptimalCut(float(values[order][sizes[statistics.argmax()] - 1]), best, max(corrected, naive), naive)


def _log_rank_scores(outcome: FollowUp) -> np.ndarray:
    """Each patient's event flag less the cumulative hazard at their time; tied times share their highest rank."""
    _, index, leaving = np.unique(outcome.time, return_inverse=True, return_counts=True)
    hazard = np.bincount(index, outcome.event) / (len(outcome) - np.cumsum(leaving) + 1)
    return outcome.event - np.cumsum(hazard)[index]


def _brownian_p(statistic: float, share: float) -> float:
    """The tail of the largest value of a standardised Brownian bridge. The expansion holds only above 1."""
    if statistic <= 1:
        return 1.0
    density = np.exp(-(statistic**2) / 2) / np.sqrt(2 * np.pi)
    return float(density * (4 / statistic + 2 * (statistic - 1 / statistic) * np.log((1 - share) / share)))


def _bonferroni_excess(statistic: float, shares: np.ndarray) -> float:
    """What each further cut adds to the chance of so large a statistic, given its likeness to the cut before."""
    odds = shares / (1 - shares)
    distance = np.sqrt(1 - odds[:-1] / odds[1:])
    return float(np.exp(-(statistic**2) / 2) / np.pi * (distance - (statistic**2 / 4 - 1) * distance**3 / 6).sum())
