"""Logistic regression with the elastic-net penalty, and the choice of that penalty by cross-validation.

The objective is glmnet's (Friedman, Hastie and Tibshirani 2010), with `b` the weights of standardised features:

    -mean(log likelihood) + penalty * (mixing * |b|_1 + (1 - mixing) / 2 * |b|_2^2)

`mixing=1` is the lasso. All the folds of a cross-validation walk down the penalties together, as one batch of
active-set Newton steps, so the work is a few matrix products and nothing needs compiling.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from neuro_assets.errors import InputError, Unsuited

TOLERANCE = 1e-3
"""The largest breach of the optimality conditions that is accepted, as a share of the penalty."""
MAX_STEPS = 200
MAX_ENTRANTS = 10
"""Features that may join the model in one step, which keeps the Newton systems small when features are many."""


@dataclass(frozen=True)
class LogisticPath:
    """One fit per penalty, largest penalty first, on the features' own scale."""

    penalties: np.ndarray
    intercepts: np.ndarray
    weights: np.ndarray
    """Penalties by features."""


@dataclass(frozen=True)
class TunedLogistic:
    """The fit at the cross-validated penalty, on the features' own scale, and the curve that chose it."""

    penalty: float
    intercept: float
    weights: np.ndarray
    path: LogisticPath
    deviance: np.ndarray
    deviance_se: np.ndarray

    def probability(self, x: np.ndarray) -> np.ndarray:
        """The probability of the positive class for each row of `x`."""
        return expit(x @ self.weights + self.intercept)


def penalty_grid(x: np.ndarray, y: np.ndarray, mixing: float = 1.0, count: int = 50, ratio: float = 0.01) -> np.ndarray:
    """Log-spaced penalties, from the smallest that leaves the model empty down to `ratio` times that."""
    x, y = _checked(x, y, mixing)
    largest = np.abs((y - y.mean()) @ _standardised(x)[0]).max(initial=0) / len(y) / max(mixing, 1e-3)
    return max(largest, 1e-8) * np.geomspace(1, ratio, count)


def logistic_path(
    x: np.ndarray,
    y: np.ndarray,
    mixing: float = 1.0,
    penalties: np.ndarray | None = None,
    tolerance: float = TOLERANCE,
) -> LogisticPath:
    """Fit samples-by-features `x` to the 0/1 labels `y` at each of the decreasing `penalties`."""
    return _paths(x, y, np.zeros((0, len(y)), bool), mixing, penalties, tolerance)[0]


def tune_logistic(
    x: np.ndarray,
    y: np.ndarray,
    folds: np.ndarray,
    mixing: float = 1.0,
    penalties: np.ndarray | None = None,
    one_se: bool = True,
) -> TunedLogistic:
    """Choose the penalty by held-out deviance, as `cv.glmnet` does, and fit all the samples at it.

    `folds` gives each sample's fold, with one row per repeat if there are several. Each fold standardises on its own
    training samples. `one_se` takes the largest penalty within one standard error of the best. That error is the one
    of a single repeat, as repeats add no patients.
    """
    folds = np.atleast_2d(folds)
    held_out = np.concatenate([row == np.unique(row)[:, None] for row in folds])
    path, losses = _paths(x, y, held_out, mixing, penalties, TOLERANCE)
    sizes = held_out.sum(axis=1)
    deviance = np.average(losses, axis=1, weights=sizes)
    spread = np.average((losses - deviance[:, None]) ** 2, axis=1, weights=sizes)
    se = np.sqrt(spread / (len(held_out) / len(folds) - 1))
    best = int(deviance.argmin())
    if one_se:
        best = int(np.argmax(deviance <= deviance[best] + se[best]))
    return TunedLogistic(
        float(path.penalties[best]), float(path.intercepts[best]), path.weights[best], path, deviance, se
    )


def _checked(x: np.ndarray, y: np.ndarray, mixing: float) -> tuple[np.ndarray, np.ndarray]:
    x, y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
    if not 0 <= mixing <= 1:
        raise InputError(f"The elastic net's mixing must lie between 0 and 1, not {mixing}.")
    if not np.isfinite(x).all():
        raise InputError("The elastic net needs a value for every feature: drop or fill the missing ones first.")
    if not ((y == 0) | (y == 1)).all():
        raise InputError("The elastic net needs labels that are 0 or 1.")
    return x, y


def _standardised(x: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The z-scores, means and standard deviations. A constant feature becomes zeros."""
    mean, sd = x.mean(axis=0), np.where(np.ptp(x, axis=0) > 0, x.std(axis=0), np.inf)
    return (x - mean) / sd, mean, sd


def _paths(
    x: np.ndarray, y: np.ndarray, held_out: np.ndarray, mixing: float, penalties: np.ndarray | None, tolerance: float
) -> tuple[LogisticPath, np.ndarray]:
    """The path on all samples, and each fold's mean held-out deviance (penalties by folds)."""
    x, y = _checked(x, y, mixing)
    penalties = penalty_grid(x, y, mixing) if penalties is None else np.asarray(penalties, dtype=float)
    if (penalties <= 0).any() or (np.diff(penalties) > 0).any():
        raise InputError("The elastic net's penalties must be positive and decreasing.")
    training = np.vstack([np.ones(len(y), bool), ~held_out])
    if min((training @ y).min(), (training @ (1 - y)).min()) == 0:
        raise Unsuited("A training fold holds only one class: there are too few samples of the rarer one.")
    z, mean, sd = _standardised(x)
    batch = _Batch(z, y, training, mixing)
    fits, losses = [], []
    for terms in batch.descend(penalties, tolerance):
        fits.append(terms[0])
        margin = (terms[1:] @ batch.design) * (1 - 2 * y)
        loss = np.log1p(np.exp(np.clip(margin, -11.5129, 11.5129)))  # as glmnet: probabilities stop at 1e-5
        losses.append(2 * (loss * held_out).sum(axis=1) / held_out.sum(axis=1))
    fitted = np.array(fits)
    weights = fitted[:, 1:] / sd
    return LogisticPath(penalties, fitted[:, 0] - weights @ mean, weights), np.array(losses)


class _Batch:
    """Many fits to one design, each on its own samples. Term 0 is the intercept.

    Standardising within a fold only rescales that fold's penalties, so the design is shared and never copied.
    """

    def __init__(self, z: np.ndarray, y: np.ndarray, training: np.ndarray, mixing: float) -> None:
        self.design = np.vstack([np.ones(len(y)), z.T])
        self.y = y
        self.share = training / training.sum(axis=1, keepdims=True)
        variance = self.share @ (self.design**2).T - (self.share @ self.design.T) ** 2
        constant = variance < 1e-12
        self.l1 = np.where(constant, 1e30, mixing * np.sqrt(np.abs(variance)))
        self.l2 = np.where(constant, 0, (1 - mixing) * variance)
        self.l1[:, 0] = 0

    def descend(self, penalties: np.ndarray, tolerance: float) -> Iterator[np.ndarray]:
        """The terms of every fit at each penalty. Each start is extrapolated from the two solutions before it."""
        terms = np.zeros_like(self.l1)
        prevalence = self.share @ self.y
        terms[:, 0] = np.log(prevalence / (1 - prevalence))
        earlier, gaps = terms, -np.diff(np.log(penalties))
        for index, penalty in enumerate(penalties):
            reach = min(gaps[index - 1] / gaps[index - 2], 1) if index > 1 and gaps[index - 2] else 0
            start = terms + reach * (terms - earlier)
            start[:, 1:] *= start[:, 1:] * terms[:, 1:] > 0
            earlier, terms = terms, self._solve(start, penalty, tolerance)
            yield terms

    def _solve(self, solution: np.ndarray, penalty: float, tolerance: float) -> np.ndarray:
        """Take Newton steps until each fit is optimal. A step that raised the objective is halved instead."""
        rows = np.arange(len(solution))
        terms, share, l1, l2 = solution, self.share, penalty * self.l1, penalty * self.l2
        step, ceiling = np.zeros_like(terms), np.full(len(rows), np.inf)
        for _ in range(MAX_STEPS):
            eta = np.clip(terms @ self.design, -500, 500)
            odds = 1 + np.exp(eta)
            fitted = 1 - 1 / odds
            gradient = (share * (fitted - self.y)) @ self.design.T + l2 * terms
            signs = np.sign(np.where(terms != 0, terms, -gradient * (np.abs(gradient) > l1)))
            slope = (gradient + l1 * signs) * (signs != 0)
            unsolved = np.abs(slope).max(axis=1) > tolerance * penalty
            solution[rows] = terms
            if not unsolved.any():
                return solution
            if not unsolved.all():
                rows, terms, share, l1, l2, step, ceiling, eta, odds, fitted, signs, slope = (
                    part[unsolved]
                    for part in (rows, terms, share, l1, l2, step, ceiling, eta, odds, fitted, signs, slope)
                )
            objective = (share * (np.log(odds) - self.y * eta)).sum(axis=1)
            objective += (l1 * np.abs(terms) + l2 * terms**2 / 2).sum(axis=1)
            worse = objective > ceiling + 1e-13
            newton = self._newton_step(terms, slope, signs * (l1 > 0), share * fitted / odds, l2)
            terms = terms + np.where(worse[:, None], -step / 2, newton)
            step = np.where(worse[:, None], step / 2, newton)
            ceiling = np.minimum(ceiling, objective)
        raise Unsuited(f"The elastic net did not converge at penalty {penalty:.3g}: stop the path at a larger one.")

    def _newton_step(
        self, terms: np.ndarray, slope: np.ndarray, signs: np.ndarray, curvature: np.ndarray, l2: np.ndarray
    ) -> np.ndarray:
        """The step for the non-zero terms and the most pressing entrants, padded to one size across the batch."""
        urgency = np.where(terms != 0, np.inf, np.abs(slope))
        urgency[:, 0] = np.inf
        size = min((urgency > 0).sum(axis=1).max(), np.isinf(urgency).sum(axis=1).max() + MAX_ENTRANTS)
        chosen = np.arange(len(terms))[:, None], np.argpartition(-urgency, size - 1, axis=1)[:, :size]
        scaled = self.design[chosen[1]]
        scaled *= np.sqrt(curvature)[:, None, :]
        hessian = scaled @ scaled.transpose(0, 2, 1)
        hessian.reshape(len(terms), -1)[:, :: size + 1] += l2[chosen] + 1e-11
        step = np.zeros_like(terms)
        step[chosen] = _keep_signs(hessian, slope[chosen], terms[chosen], signs[chosen], urgency[chosen] > 0)
        return step


def _keep_signs(
    hessian: np.ndarray, slope: np.ndarray, terms: np.ndarray, signs: np.ndarray, free: np.ndarray
) -> np.ndarray:
    """Minimise each quadratic over its free terms. A term that would change sign stops at zero, and the rest go on."""
    step, rows = np.zeros_like(terms), np.arange(len(terms))
    moved = np.zeros_like(terms)
    while True:
        system = hessian.copy()
        system.reshape(len(rows), -1)[:, :: terms.shape[1] + 1] += ~free * 1e30  # pins the terms that are not free
        direction = -np.linalg.solve(system, slope[..., None])[..., 0] * free
        crosses = (terms + moved + direction) * signs < 0
        room = np.divide(terms + moved, -direction, out=np.ones_like(terms), where=crosses)
        length = room.min(axis=1, keepdims=True)
        stopped = crosses & (room <= length)
        step[rows] = moved = np.where(stopped, -terms, moved + length * direction)
        again = stopped.any(axis=1)
        if not again.any():
            return step
        rows, hessian, slope, terms, signs, free, moved = (
            part[again] for part in (rows, hessian, slope * (1 - length), terms, signs, free & ~stopped, moved)
        )
