"""Drug response predicted from expression by ridge regression, after pRRophetic (Geeleher 2014), for all drugs at once.

Cell lines and tumours are merged by ComBat, and the 80% most variable genes are kept. Each drug's log IC50 is Box-Cox
transformed and regressed on the standardised genes, with the penalty of Cule and De Iorio (2013).

pRRophetic repeats all of this on the lines that were screened with one drug. Here the genes are merged, filtered and
scaled once, on all lines, and one eigendecomposition of the lines' kernel serves every drug. The ridge solution on a
drug's own lines is exact; its penalty is pRRophetic's only when every line was screened, and otherwise close to it.
"""

from dataclasses import dataclass

import numpy as np
from scipy import linalg

from neuro_assets.errors import Unsuited
from neuro_assets.methods.box_cox import fit_box_cox
from neuro_assets.methods.combat import combat

MIN_SAMPLES = 10
MIN_LINES = 20
MIN_GENES = 100


@dataclass(frozen=True)
class DrugPredictions:
    """Log IC50, where lower is more sensitive. A drug screened on fewer than `MIN_LINES` lines has NaN."""

    predicted: np.ndarray
    """Drugs by tumours. Through ComBat and the gene filter, a tumour's value depends on the others."""
    held_out: np.ndarray
    """Drugs by lines, each from the fold that left it out. Scaling, transform and penalty are fitted in the fold."""
    n_genes: int


def predict_drugs(
    lines: np.ndarray, responses: np.ndarray, tumours: np.ndarray, folds: int = 5, seed: int = 0
) -> DrugPredictions:
    """`lines` and `tumours` are the same genes by samples, complete. `responses` is drugs by lines; NaN is missing."""
    if tumours.shape[1] < MIN_SAMPLES or lines.shape[1] < MIN_LINES:
        raise Unsuited(f"Drug prediction needs {MIN_SAMPLES} tumours and {MIN_LINES} screened cell lines.")
    lines, tumours = merge_platforms(lines, tumours)
    responses = np.where(np.isfinite(responses).sum(axis=1, keepdims=True) >= MIN_LINES, responses, np.nan)
    fold_of = np.random.default_rng(seed).permutation(lines.shape[1]) % folds
    held_out = np.empty(responses.shape)
    for fold in range(folds):
        left_out = fold_of == fold
        held_out[:, left_out] = ridge_predictions(lines[:, ~left_out], responses[:, ~left_out], lines[:, left_out])
    return DrugPredictions(ridge_predictions(lines, responses, tumours), held_out, len(lines))


def merge_platforms(lines: np.ndarray, tumours: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Both matrices after ComBat, on the 80% most variable of the genes that vary in both."""
    varies = (np.ptp(lines, axis=1) > 0) & (np.ptp(tumours, axis=1) > 0)
    if varies.sum() < MIN_GENES:
        raise Unsuited(f"Drug prediction needs {MIN_GENES} genes shared with the cell lines, and has {varies.sum()}.")
    lines, tumours = combat([lines[varies], tumours[varies]])
    kept = np.sort(np.argsort(-np.hstack([lines, tumours]).var(axis=1), kind="stable")[: int(0.8 * len(lines))])
    return lines[kept], tumours[kept]


def ridge_predictions(train: np.ndarray, responses: np.ndarray, test: np.ndarray) -> np.ndarray:
    """Drugs by test samples, held within each drug's measured range, beyond which the transform may have no inverse."""
    centre = train.mean(axis=1, keepdims=True)
    train = train - centre
    length = np.linalg.norm(train, axis=1, keepdims=True)
    length[length < 1e-5] = np.inf
    train /= length
    kernel, test_kernel = (train.T @ train).astype(float), (train.T @ ((test - centre) / length)).astype(float)

    predicted = np.full((len(responses), test.shape[1]), np.nan)
    usable = (np.isfinite(responses).sum(axis=1) >= MIN_SAMPLES) & (
        np.fmax.reduce(responses, axis=1) > np.fmin.reduce(responses, axis=1)
    )
    if usable.any():
        transform = fit_box_cox(responses[usable])
        y = transform.apply(responses[usable])
        intercepts, duals = _fit(kernel, y)
        limits = np.nanmin(y, axis=1, keepdims=True), np.nanmax(y, axis=1, keepdims=True)
        predicted[usable] = transform.invert(np.clip(intercepts[:, None] + duals @ test_kernel, *limits))
    return predicted


def automatic_penalties(eigenvalues: np.ndarray, vectors: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Cule and De Iorio's penalty for each row of `y`, given the kernel's eigenvalues in descending order.

    With r components, k_r = r s²_r / Σ a², where a are their coefficients and s²_r the residual variance. Among the
    r that reach 90% of the variance, the one with Σ e² / (e + k_r)² nearest to r is taken. A line that was not
    screened counts as having the mean response.
    """
    centred = np.nan_to_num(y - np.nanmean(y, axis=1, keepdims=True))
    r = np.arange(1, np.searchsorted(np.cumsum(eigenvalues), 0.9 * eigenvalues.sum()) + 2)
    energy = (centred @ vectors[:, : len(r)]) ** 2
    residual = np.maximum((centred**2).sum(axis=1, keepdims=True) - energy.cumsum(axis=1), 0) / (len(vectors) - r)
    candidates = np.clip(r * residual / (energy / eigenvalues[: len(r)]).cumsum(axis=1), 1e-6, 1e9)
    grid = np.geomspace(candidates.min(), candidates.max(), 2000)
    freedom = np.interp(candidates, grid, ((eigenvalues / (eigenvalues + grid[:, None])) ** 2).sum(axis=1))
    return candidates[np.arange(len(y)), np.abs(freedom - r).argmin(axis=1)]


def _fit(kernel: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each drug's unpenalised intercept, and its dual coefficients, which are 0 for lines that it lacks.

    With G the inverse of (kernel + penalty) on all lines, the solution on the screened lines is G (y - c), where c,
    on the others, solves a system of their number. Where most lines are missing, the direct solve is the smaller.
    """
    eigenvalues, vectors = linalg.eigh(kernel, driver="evd", check_finite=False)
    eigenvalues, vectors = np.maximum(eigenvalues[::-1], 0), np.ascontiguousarray(vectors[:, ::-1])
    penalties, screened = automatic_penalties(eigenvalues, vectors, y), np.isfinite(y)
    targets = np.stack([np.nan_to_num(y), screened], axis=1)
    direct = screened.mean(axis=1) < 0.6
    root = (eigenvalues + penalties[:, None]) ** -0.5

    rotated = (targets.reshape(-1, len(kernel)) @ vectors).reshape(targets.shape) * root[:, None]
    for drug in np.flatnonzero(~direct & ~screened.all(axis=1)):
        absent = vectors[~screened[drug]] * root[drug]
        rotated[drug] -= _solve(absent @ absent.T, rotated[drug] @ absent.T) @ absent
    solved = ((rotated * root[:, None]).reshape(-1, len(kernel)) @ vectors.T).reshape(targets.shape)
    for drug in np.flatnonzero(direct):
        own = np.flatnonzero(screened[drug])
        system = kernel[own].take(own, axis=1)
        system.flat[:: len(own) + 1] += penalties[drug]
        solved[drug][:, own] = _solve(system, targets[drug][:, own])

    of_y, of_ones = (solved * screened[:, None]).transpose(1, 0, 2)
    intercepts = of_y.sum(axis=1) / of_ones.sum(axis=1)
    return intercepts, of_y - intercepts[:, None] * of_ones


def _solve(positive_definite: np.ndarray, rows: np.ndarray) -> np.ndarray:
    factor = linalg.cho_factor(positive_definite.T, lower=True, overwrite_a=True, check_finite=False)
    return linalg.cho_solve(factor, rows.T, check_finite=False).T
