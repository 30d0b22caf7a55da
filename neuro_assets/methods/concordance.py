"""How well a risk score orders survival: Harrell's C-index, and the AUC for an event by a given time.

Both are the weighted share of comparable pairs in which the patient who failed first has the higher risk; tied risks
count a half. Each patient's influence on that share (the infinitesimal jackknife) gives a patient-level standard
error, also for the difference between two scores and for a mean over repeated cross-validations.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from neuro_assets.errors import Unsuited
from neuro_assets.methods.risk_sets import FollowUp, product_limit

CASES_PER_BLOCK = 256


@dataclass(frozen=True)
class Concordance:
    """An estimate and each patient's influence on it. Subtract two on the same patients to compare them."""

    value: float
    influence: np.ndarray

    @property
    def se(self) -> float:
        return float(np.linalg.norm(self.influence))

    def __sub__(self, other: "Concordance") -> "Concordance":
        return Concordance(self.value - other.value, self.influence - other.influence)


def mean_concordance(repeats: Sequence[Concordance]) -> Concordance:
    """The mean of estimates on the same patients. Repeats add no patients, so they barely narrow the interval."""
    influence = np.mean([repeat.influence for repeat in repeats], axis=0)
    return Concordance(float(np.mean([repeat.value for repeat in repeats])), influence)


def c_index(risk: ArrayLike, outcome: FollowUp, strata: ArrayLike | None = None) -> Concordance:
    """Harrell's C. With `strata`, such as folds, only patients of one stratum are compared.

    A patient censored at the time of another's event counts as having outlived them.
    """
    order = 2 * np.unique(outcome.time, return_inverse=True)[1] + ~outcome.event
    return _ordered_share(risk, order, outcome.event.astype(float), strata)


def time_auc(risk: ArrayLike, outcome: FollowUp, horizon: float, strata: ArrayLike | None = None) -> Concordance:
    """The cumulative/dynamic AUC: patients with an event by `horizon` against those followed beyond it.

    Cases are weighted by the inverse of their chance of being uncensored (Uno et al. 2007). The standard error takes
    those weights as known, which errs on the wide side.
    """
    uncensored = product_limit(outcome, outcome.time, before=True, censoring=True)
    return _ordered_share(
        risk, outcome.time > horizon, (outcome.event & (outcome.time <= horizon)) / uncensored, strata
    )


def _ordered_share(risk: ArrayLike, order: np.ndarray, weight: np.ndarray, strata: ArrayLike | None) -> Concordance:
    """Compare each patient of positive `weight` with everyone later in `order`."""
    risks = np.asarray(risk, dtype=float)
    if np.isnan(risks).any():
        raise Unsuited("some patients have no risk score")
    labels = np.zeros(len(risks)) if strata is None else np.asarray(strata)
    pairs, right = np.zeros((2, len(risks)))
    for label in np.unique(labels):
        rows = np.flatnonzero(labels == label)
        cases = rows[weight[rows] > 0]
        for start in range(0, len(cases), CASES_PER_BLOCK):
            block = cases[start : start + CASES_PER_BLOCK]
            comparable = (order[block, None] < order[rows]) * weight[block, None]
            credit = comparable * ((risks[block, None] > risks[rows]) + 0.5 * (risks[block, None] == risks[rows]))
            for total, counts in ((pairs, comparable), (right, credit)):
                total[block] += counts.sum(axis=1)
                total[rows] += counts.sum(axis=0)
    if not pairs.any():
        raise Unsuited("no patient is known to have outlived another")
    value = right.sum() / pairs.sum()
    return Concordance(float(value), 2 * (right - value * pairs) / pairs.sum())
