"""Lasso and ridge Cox regression along a path of penalties, with the penalty chosen by cross-validation.

On features scaled to unit variance, the fit maximises (log partial likelihood) / n less λ·Σ|β| (lasso) or λ·Σβ²/2
(ridge), so λ means what it does in glmnet. Ties are Efron's. A fold's deviance is that of all the patients less that
of the training patients (Verweij and van Houwelingen 1993), which stays stable in small folds.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import linalg, optimize

from neuro_assets.errors import Unsuited
from neuro_assets.methods.risk_sets import FollowUp, RiskSets

TOLERANCE = 1e-6
"""The largest gradient of the penalised objective that counts as zero."""
MAX_STEPS = 500
MAX_COMPONENTS = 1000


@dataclass(frozen=True)
class CoxPath:
    """The fit at each penalty, from the strongest to the weakest."""

    penalties: np.ndarray
    path: np.ndarray
    """Coefficients per unit of each feature: penalties by features."""
    deviance: np.ndarray
    """Cross-validated, per event."""
    held_out: np.ndarray
    """Each patient's centred predictor at the best penalty, from the fold that left the patient out."""

    @property
    def best(self) -> int:
        return int(self.deviance.argmin())

    @property
    def coefficients(self) -> np.ndarray:
        return self.path[self.best]


def lasso_cox(x: np.ndarray, outcome: FollowUp, folds: np.ndarray, steps: int = 100, floor: float = 0.05) -> CoxPath:
    """The path from the penalty that admits no feature down to `floor` times it. `folds` labels each patient's fold."""
    scaled, _ = _standardised(x)
    strongest = abs(RiskSets(outcome).residuals(np.zeros(len(x))) @ scaled).max() / len(x)
    if not strongest:
        raise Unsuited("no feature varies among the patients at risk")
    penalties = strongest * np.geomspace(1, floor, steps)
    return CoxPath(penalties, *_cross_validate(_lasso_path, x, outcome, folds, penalties))


def ridge_cox(x: np.ndarray, outcome: FollowUp, folds: np.ndarray, penalties: np.ndarray | None = None) -> CoxPath:
    """The ridge path, by default over four decades of penalties scaled to the number of features per patient.

    The solution lies in the span of the patients, so it is found on their principal components, however many features
    there are. The folds share that rotation and the scaling, neither of which has seen an outcome. With more than
    `MAX_COMPONENTS` of both patients and features, only about that many leading components are used. They are the ones
    that a ridge shrinks least, and time then grows in step with the patients.
    """
    scaled, scale = _standardised(x)
    if penalties is None:
        penalties = x.shape[1] / len(x) * np.geomspace(300, 0.03, 13)
    leading = _leading_axes(scaled) if min(x.shape) > MAX_COMPONENTS else None
    if leading is not None:
        scaled = scaled @ leading
    wide = scaled.shape[1] > len(x)
    variances, axes = linalg.eigh(scaled @ scaled.T if wide else scaled.T @ scaled, driver="evd")
    kept = variances > 1e-9 * variances[-1]
    axes, lengths = axes[:, kept], np.sqrt(variances[kept])
    if not kept.any():
        raise Unsuited("no feature varies among the patients")
    components = axes * lengths if wide else scaled @ axes
    path, deviance, held_out = _cross_validate(_ridge_path, components, outcome, folds, penalties)
    path = (path / lengths) @ axes.T @ scaled if wide else path @ axes.T
    return CoxPath(penalties, (path if leading is None else path @ leading.T) / scale, deviance, held_out)


def _leading_axes(x: np.ndarray) -> np.ndarray:
    """An orthonormal basis for most of the variation in the rows, from a seeded random sketch (Halko et al. 2011)."""
    single = x.astype(np.float32)
    sketch = single @ np.random.default_rng(0).standard_normal((x.shape[1], MAX_COMPONENTS), dtype=np.float32)
    return linalg.qr(single.T @ linalg.qr(sketch, mode="economic")[0], mode="economic")[0].astype(float)


def _standardised(x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Constant features get an infinite scale, which makes them and their coefficients zero."""
    scale = np.where(np.ptp(x, axis=0) > 0, x.std(axis=0, dtype=float), np.inf)
    return (x - x.mean(axis=0, dtype=float)) / scale, scale


def _cross_validate(
    solve: Callable[[np.ndarray, RiskSets, np.ndarray], np.ndarray],
    x: np.ndarray,
    outcome: FollowUp,
    folds: np.ndarray,
    penalties: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    everyone = RiskSets(outcome)
    deviance, held_out = np.zeros(len(penalties)), np.zeros((len(x), len(penalties)))
    for fold in np.unique(folds):
        train = folds != fold
        sets = RiskSets(outcome[train])
        predictors = x @ solve(x[train], sets, penalties).T
        deviance -= 2 * (everyone.log_likelihood(predictors) - sets.log_likelihood(predictors[train])) / outcome.events
        held_out[~train] = predictors[~train] - predictors[train].mean(axis=0)
    deviance[~np.isfinite(deviance)] = np.inf
    return solve(x, everyone, penalties), deviance, held_out[:, deviance.argmin()]


def _lasso_path(x: np.ndarray, sets: RiskSets, penalties: np.ndarray) -> np.ndarray:
    scaled, scale = _standardised(x)
    features = np.ascontiguousarray(scaled.T)
    path = np.zeros((len(penalties) + 1, len(features)))
    for index, penalty in enumerate(penalties):
        # Between neighbouring penalties the path is nearly straight, so the last move predicts the next.
        start = 2 * path[index] - path[max(index - 1, 0)]
        start[start * path[index] <= 0] = 0
        path[index + 1] = _lasso(features, sets, penalty * len(x), start)
    return path[1:] / scale


def _lasso(features: np.ndarray, sets: RiskSets, penalty: float, beta: np.ndarray) -> np.ndarray:
    """Newton's method on the features in the model and those whose gradient exceeds the penalty.

    With the signs fixed the objective is smooth. A step stops where a coefficient reaches zero, and is halved until
    it gains. The information matrix is kept for as long as it covers the features and the steps are short.
    """
    n = features.shape[1]
    covered, information = np.zeros(len(beta), dtype=bool), np.empty((0, 0))
    predictor = beta @ features
    for _ in range(MAX_STEPS):
        gradient = features @ sets.residuals(predictor)
        active = (beta != 0) | (abs(gradient) > penalty)
        signs = np.sign(np.where(beta != 0, beta, gradient))
        slope = (gradient - penalty * signs) * active
        if not abs(slope).max() > TOLERANCE * n:
            break
        if (active & ~covered).any():
            covered = active | (abs(gradient) > 0.97 * penalty)
            members, columns = np.flatnonzero(covered), features[covered].T
            information = sets.derivatives(columns, predictor)[1] + 1e-8 * n * np.eye(len(members))
        step = _signed_step(information, slope[members], active[members], signs[members] * (beta[members] == 0))
        current = beta[members]
        to_zero = np.divide(-current, step, out=np.full(len(step), np.inf), where=current * step < 0)
        length, move = min(1.0, to_zero.min()), columns @ step
        if length * abs(move).max() > 0.3:
            covered = np.zeros_like(covered)
            before, cost = sets.log_likelihood(predictor), penalty * signs[members] @ step
            while length > 1e-12 and not before <= sets.log_likelihood(predictor + length * move) - length * cost < 1:
                length /= 2
        beta[members] = np.where(to_zero <= length, 0, current + length * step)
        predictor = predictor + length * move
    return beta


def _signed_step(information: np.ndarray, slope: np.ndarray, free: np.ndarray, entering: np.ndarray) -> np.ndarray:
    """Newton's step in the `free` features, leaving out any that would enter against its sign in `entering`."""
    while True:
        step = np.zeros(len(slope))
        step[free] = linalg.lapack.dposv(information[free][:, free].T, slope[free], lower=True, overwrite_a=True)[1]
        if not (wrong := step * entering < 0).any():
            return step
        free = free & ~wrong


def _ridge_path(components: np.ndarray, sets: RiskSets, penalties: np.ndarray) -> np.ndarray:
    """L-BFGS from the previous solution. The components are nearly orthogonal, so rescaling them leaves few steps."""

    def loss(point: np.ndarray, penalty: float, unit: np.ndarray) -> tuple[float, np.ndarray]:
        beta = point * unit
        predictor = components @ beta
        value = penalty * beta @ beta / 2 - sets.log_likelihood(predictor)
        return value, (penalty * beta - sets.residuals(predictor) @ components) * unit

    curvature = (components**2).sum(axis=0) * sets.event.mean()
    path = [np.zeros(components.shape[1])]
    for penalty in penalties * len(components):
        unit = (curvature + penalty) ** -0.5
        options = {"gtol": 100 * TOLERANCE, "ftol": 0}
        found = optimize.minimize(loss, path[-1] / unit, (penalty, unit), "L-BFGS-B", jac=True, options=options)
        path.append(found.x * unit)
    return np.array(path[1:])
