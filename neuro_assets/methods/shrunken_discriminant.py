"""Linear discriminant analysis for more features than samples.

Classes share the covariance (1 - s) S + s diag(S), where S is the pooled within-class covariance and s the shrinkage
(after Friedman 1989). Priors are equal. One eigendecomposition, of the smaller Gram matrix, serves every shrinkage.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Discriminant:
    """Each array has a row for each class, in the features' own units."""

    weights: Floats
    intercepts: Floats
    means: Floats
    spread: Floats
    """The pooled within-class standard deviation of each feature."""

    def scores(self, x: Floats) -> Floats:
        """Samples by classes: log likelihoods, up to a constant for each sample."""
        return x @ self.weights.T + self.intercepts


def fit_discriminants(x: Floats, codes: NDArray[np.intp], shrinkages: Sequence[float]) -> list[Discriminant]:
    """One fit for each shrinkage in (0, 1]. `codes` numbers the classes from 0, and each class must occur.

    A tenth of the median variance is added to every feature's, so that one that is nearly constant within the
    classes cannot dominate.
    """
    member = codes == np.arange(codes.max() + 1)[:, None]
    means = member @ x / member.sum(axis=1, keepdims=True)
    residuals = (x - means[codes]) / np.sqrt(max(len(x) - len(means), 1))
    variance = (residuals**2).sum(axis=0)
    spread = np.sqrt(variance + max(np.median(variance) / 10, 1e-12))
    unit, centre = residuals / spread, means.mean(axis=0)
    targets = (means - centre) / spread

    # The rows of `axes` are the principal axes of the residuals, each as long as the root of its eigenvalue.
    if len(x) < x.shape[1]:
        eigenvalues, vectors = np.linalg.eigh(unit @ unit.T)
        axes = vectors.T @ unit
    else:
        eigenvalues, vectors = np.linalg.eigh(unit.T @ unit)
        axes = (vectors * np.sqrt(np.maximum(eigenvalues, 0))).T
    along = targets @ axes.T

    fits = []
    for shrinkage in shrinkages:
        damping = (1 - shrinkage) / (shrinkage + (1 - shrinkage) * eigenvalues)
        weights = (targets - (along * damping) @ axes) / shrinkage / spread
        fits.append(Discriminant(weights, -(weights * (means + centre)).sum(axis=1) / 2, means, spread))
    return fits


@dataclass(frozen=True)
class Sharpness:
    factor: float
    """Multiply scores by this before the softmax."""
    log_loss: float


def fit_sharpness(scores: Floats, codes: NDArray[np.intp]) -> Sharpness:
    """Temperature scaling of held-out scores (samples by classes).

    As in Platt's method, 1 / (n + 2) of each target is spread over the classes, so that the factor stays finite when
    every sample is classified correctly.
    """
    doubt = 1 / (len(codes) + 2)
    target = np.full(scores.shape, doubt / scores.shape[1])
    target[np.arange(len(codes)), codes] += 1 - doubt

    def loss(log_factor: float) -> float:
        return -float((target * log_softmax(scores * np.exp(log_factor), axis=1)).sum()) / len(codes)

    best = minimize_scalar(loss, bounds=(-14, 0), method="bounded", options={"xatol": 1e-3})
    return Sharpness(float(np.exp(best.x)), float(best.fun))
