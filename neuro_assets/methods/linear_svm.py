"""A linear support vector machine on standardised features, and probabilities for its margins.

The machine minimises |w|²/2 + C Σ max(0, 1 - y (w·z + b)) with libsvm, where z holds the features' z-scores. The
scaling is then folded into the weights, so a fitted rule applies to raw values, one sample at a time.

Margins become probabilities by Platt's method (Platt 1999): a logistic curve through margins that were each computed
by a machine that had not seen the sample.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import expit
from sklearn import config_context
from sklearn.svm import SVC

from neuro_assets.errors import Unsuited

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class LinearRule:
    """`x @ weights + intercept`, in the features' own units. Positive values point to the positive class."""

    weights: Floats
    intercept: float

    def margin(self, x: ArrayLike) -> Floats:
        """One value for each row of `x` (samples by features)."""
        return np.asarray(x, dtype=float) @ self.weights + self.intercept


@dataclass(frozen=True)
class Calibration:
    """The log odds of the positive class are `slope * margin + offset`."""

    slope: float
    offset: float

    def probability(self, margin: ArrayLike) -> Floats:
        return expit(self.slope * np.asarray(margin, dtype=float) + self.offset)

    def log_odds(self, rule: LinearRule) -> LinearRule:
        """The rule whose margin is the calibrated log odds."""
        return LinearRule(self.slope * rule.weights, self.slope * rule.intercept + self.offset)


@dataclass(frozen=True)
class CalibratedSvm:
    rule: LinearRule
    calibration: Calibration

    def probability(self, x: ArrayLike) -> Floats:
        """The probability of the positive class for each row of `x`."""
        return self.calibration.probability(self.rule.margin(x))


def fit_linear_svm(x: ArrayLike, positive: ArrayLike, cost: float = 1.0) -> LinearRule:
    """Fit to `x` (samples by features) and one boolean a sample. A constant feature gets a weight of zero."""
    x, positive = np.asarray(x, dtype=float), np.asarray(positive, dtype=bool)
    if positive.all() or not positive.any():
        raise Unsuited("A support vector machine needs samples of both classes.")
    if not np.isfinite(x).all():
        raise Unsuited("A support vector machine cannot use missing or infinite values.")
    centre = x.mean(axis=0)
    spread = np.where(np.ptp(x, axis=0) > 0, x.std(axis=0, ddof=1), np.inf)
    z = (x - centre) / spread
    # BLAS builds the kernel much faster than libsvm does, and the checks above replace scikit-learn's.
    with config_context(assume_finite=True, skip_parameter_validation=True):
        machine = SVC(C=cost, kernel="precomputed", tol=1e-4).fit(z @ z.T, positive)
    weights = machine.dual_coef_[0] @ z[machine.support_] / spread
    return LinearRule(weights, float(machine.intercept_[0] - weights @ centre))


def held_out_margins(x: ArrayLike, positive: ArrayLike, folds: ArrayLike, cost: float = 1.0) -> Floats:
    """Each sample's margin from a machine fitted without its fold. `folds` holds one fold number a sample."""
    x, positive, folds = np.asarray(x, dtype=float), np.asarray(positive, dtype=bool), np.asarray(folds)
    margins = np.empty(len(x))
    for fold in np.unique(folds):
        held = folds == fold
        margins[held] = fit_linear_svm(x[~held], positive[~held], cost).margin(x[held])
    return margins


def calibrate(margins: ArrayLike, positive: ArrayLike) -> Calibration:
    """Fit Platt's curve to held-out margins.

    The targets are (n₊ + 1) / (n₊ + 2) and 1 / (n₋ + 2) in place of 1 and 0, which keeps the curve finite when the
    classes separate. The slope is never negative: margins that do worse than chance give the base rate.
    """
    margins, positive = np.asarray(margins, dtype=float), np.asarray(positive, dtype=bool)
    n_positive, n_negative = positive.sum(), (~positive).sum()
    target = np.where(positive, (n_positive + 1) / (n_positive + 2), 1 / (n_negative + 2))
    base_rate = Calibration(0.0, float(np.log(target.mean() / (1 - target.mean()))))
    if np.ptp(margins) == 0 or (margins - margins.mean()) @ target <= 0:
        return base_rate

    centre, spread = margins.mean(), margins.std()
    design = np.column_stack([(margins - centre) / spread, np.ones(len(margins))])

    def loss(terms: Floats) -> float:
        log_odds = design @ terms
        return float(np.logaddexp(0, log_odds).sum() - target @ log_odds)

    terms = np.array([0.0, base_rate.offset])
    for _ in range(100):
        fitted = expit(design @ terms)
        step = np.linalg.solve((design.T * fitted * (1 - fitted)) @ design, design.T @ (target - fitted))
        while loss(terms + step) > loss(terms) + 1e-12:
            step /= 2
        terms += step
        if np.abs(step).max() < 1e-9:
            break
    return Calibration(float(terms[0] / spread), float(terms[1] - terms[0] * centre / spread))


def fit_calibrated_svm(x: ArrayLike, positive: ArrayLike, folds: ArrayLike, cost: float = 1.0) -> CalibratedSvm:
    """Fit to all samples, and calibrate on the margins held out by `folds`.

    If the columns of `x` were selected on these samples, those margins are optimistic. Then repeat the selection in
    each fold and pass its margins to `calibrate`.
    """
    margins = held_out_margins(x, positive, folds, cost)
    return CalibratedSvm(fit_linear_svm(x, positive, cost), calibrate(margins, positive))
