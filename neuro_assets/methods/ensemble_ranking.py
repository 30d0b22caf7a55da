"""Rank features for a two-class comparison by the mean of five methods, repeated over folds.

The recipe is that of Panarelli et al. 2019. Each method scores the training part of each fold from 0 to 1: mutual
information and forest importance by their scaled value, and the ROC, Wilcoxon and ReliefF criteria by their scaled
rank. The ROC and Wilcoxon criteria differ only in Wilcoxon's correction for ties.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from neuro_assets.errors import Unsuited
from neuro_assets.methods.forest_importance import forest_importance
from neuro_assets.methods.mutual_information import mutual_information
from neuro_assets.methods.relieff import relieff

Floats = NDArray[np.float64]
METHODS = ("mutual_information", "roc", "wilcoxon", "relieff", "forest")


@dataclass(frozen=True)
class Ranking:
    scores: Floats
    """Folds by methods by features. Row k was computed without the samples of the k-th fold."""

    @property
    def by_method(self) -> Floats:
        return self.scores.mean(axis=0)

    @property
    def order(self) -> NDArray[np.intp]:
        """The columns, best first."""
        return np.argsort(-self.by_method.mean(axis=0), kind="stable")

    @property
    def fold_orders(self) -> NDArray[np.intp]:
        """The order from each fold's training part alone, which that fold's samples can test without bias."""
        return np.argsort(-self.scores.mean(axis=1), axis=1, kind="stable")


def rank_features(x: Floats, positive: NDArray[np.bool_], folds: NDArray[np.intp], seed: int) -> Ranking:
    """Rank the columns of `x` (samples by features). `folds` holds one fold number a sample."""
    rng = np.random.default_rng(seed)
    training = folds != np.unique(folds)[:, None]
    if not ((training & positive).any(axis=1) & (training & ~positive).any(axis=1)).all():
        raise Unsuited("Ranking needs samples of both classes outside every fold.")
    levels = _levels(x)
    scores = []
    for rows in training:
        part, side = x[rows], positive[rows]
        area, z = _rank_sum_criteria(levels[rows], side, len(x))
        scores.append(
            [
                _scaled(mutual_information(part, side)),
                _scaled_rank(area),
                _scaled_rank(z),
                _scaled_rank(relieff(part, side)),
                _scaled(np.abs(forest_importance(part, side, rng))),
            ]
        )
    return Ranking(np.array(scores))


def _levels(x: Floats) -> NDArray[np.intp]:
    """Each value's place among the distinct values of its column, so that one sort serves every fold."""
    order = np.argsort(x, axis=0)
    ordered = np.take_along_axis(x, order, axis=0)
    levels = np.empty_like(order)
    np.put_along_axis(levels, order, (np.diff(ordered, axis=0, prepend=ordered[:1]) > 0).cumsum(axis=0), axis=0)
    return levels


def _rank_sum_criteria(levels: NDArray[np.intp], positive: NDArray[np.bool_], n_levels: int) -> tuple[Floats, Floats]:
    """|AUC - 1/2|, and the absolute Mann-Whitney z with its correction for ties."""
    n, features = levels.shape
    slot = levels * features + np.arange(features)
    ties = np.bincount(slot.ravel(), minlength=n_levels * features).reshape(n_levels, features)
    midranks = ties.cumsum(axis=0) - (ties - 1) / 2
    pairs = positive.sum() * (~positive).sum()
    excess = np.abs(midranks.take(slot[positive]).sum(axis=0) - positive.sum() * (n + 1) / 2)
    variance = pairs * (n**3 - (ties * ties * ties).sum(axis=0)).astype(float) / (12 * n * (n - 1))
    return excess / pairs, np.divide(excess, np.sqrt(variance), out=np.zeros(features), where=variance > 0)


def _scaled(values: Floats) -> Floats:
    return (values - values.min()) / (np.ptp(values) or 1)


def _scaled_rank(values: Floats) -> Floats:
    """Tied features share their mean rank, so that the order of the columns does not matter."""
    ordered = np.sort(values)
    return _scaled((ordered.searchsorted(values, "left") + ordered.searchsorted(values, "right")) / 2)
