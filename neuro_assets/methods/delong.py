"""The variance of an AUC, and the comparison of two AUCs on the same patients (DeLong, DeLong and Clarke-Pearson 1988).

A patient's placement is the share of the other class that they are ranked correctly against, ties counting half. The
AUC is the mean placement in either class, and its variance is var(positives')/m + var(negatives')/n. Midranks give the
placements in O(n log n) (Sun and Xu 2014).

Scores hold one value per patient, or a row of them per repeat of a cross-validation. Estimates and variances are
averaged over the repeats, which therefore never narrow an interval.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import ndtr

from neuro_assets.errors import Unsuited
from neuro_assets.methods.ranks import rank


@dataclass(frozen=True)
class DeLong:
    """An AUC or a difference of two, its standard error, and the two-sided p-value against chance or no difference."""

    value: float
    standard_error: float
    p_value: float


def delong_auc(positive: ArrayLike, scores: ArrayLike) -> DeLong:
    """Higher scores point to the positive class."""
    positive = np.asarray(positive, dtype=bool)
    return _summarise(_placements(positive, scores), positive, null=0.5)


def delong_difference(positive: ArrayLike, first: ArrayLike, second: ArrayLike) -> DeLong:
    """The first AUC minus the second."""
    positive = np.asarray(positive, dtype=bool)
    return _summarise(_placements(positive, first) - _placements(positive, second), positive, null=0.0)


def _placements(positive: NDArray[np.bool_], scores: ArrayLike) -> NDArray[np.float64]:
    m, n = positive.sum(), (~positive).sum()
    if min(m, n) < 2:
        raise Unsuited("DeLong's method needs at least 2 patients in each class.")
    repeats = np.atleast_2d(np.asarray(scores, dtype=float))
    if np.isnan(repeats).any():
        raise ValueError("Scores must not be missing: leave those patients out.")
    placements = np.empty(repeats.shape)
    for row, target in zip(repeats, placements, strict=True):
        ranks = rank(row)
        target[positive] = (ranks[positive] - rank(row[positive])) / n
        target[~positive] = 1 - (ranks[~positive] - rank(row[~positive])) / m
    return placements


def _summarise(placements: NDArray[np.float64], positive: NDArray[np.bool_], null: float) -> DeLong:
    value = float(placements[:, positive].mean())
    variances = [placements[:, side].var(axis=1, ddof=1).mean() / side.sum() for side in (positive, ~positive)]
    error = float(np.sqrt(sum(variances)))
    if error == 0:
        return DeLong(value, 0.0, 1.0 if value == null else np.nan)
    return DeLong(value, error, float(2 * ndtr(-abs(value - null) / error)))
