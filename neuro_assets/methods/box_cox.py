"""The Box-Cox transform of many responses at once, each with its maximum-likelihood exponent."""

from dataclasses import dataclass

import numpy as np
from scipy import special
from scipy.optimize import elementwise

_EXPONENT_LIMIT = 8.0


@dataclass(frozen=True)
class BoxCox:
    """Per row: add `shift`, divide by the geometric mean `scale`, and take (y^exponent - 1) / exponent."""

    shift: np.ndarray
    scale: np.ndarray
    exponent: np.ndarray

    def apply(self, values: np.ndarray) -> np.ndarray:
        return special.boxcox((values + self.shift) / self.scale, self.exponent)

    def invert(self, transformed: np.ndarray) -> np.ndarray:
        return special.inv_boxcox(transformed, self.exponent) * self.scale - self.shift


def fit_box_cox(values: np.ndarray) -> BoxCox:
    """Fit each row; NaN is missing. A row that is not all positive is shifted so that its lowest value is 1.

    Once a row has a geometric mean of 1, the likelihood is highest where the transformed variance is lowest.
    """
    lowest = np.nanmin(values, axis=1, keepdims=True)
    shift = np.where(lowest > 0, 0, 1 - lowest)
    logs = np.log(values + shift)
    log_scale = np.nanmean(logs, axis=1, keepdims=True)
    logs, n = np.nan_to_num(logs - log_scale), np.isfinite(values).sum(axis=1)

    def log_variance(exponent: np.ndarray, rows: np.ndarray) -> np.ndarray:
        exponent = np.where(exponent == 0, 1e-12, exponent)
        powers = np.expm1(exponent[:, None] * logs[rows])
        squares = np.einsum("ij,ij->i", powers, powers) - powers.sum(axis=1) ** 2 / n[rows]
        return np.log(squares / exponent**2 + 1e-300)

    rows = np.arange(len(values))
    bracket = elementwise.bracket_minimum(
        log_variance, 1.0, xl0=0.25, xr0=2.0, xmin=-_EXPONENT_LIMIT, xmax=_EXPONENT_LIMIT, args=(rows,), maxiter=20
    )
    best = elementwise.find_minimum(log_variance, bracket.bracket, args=(rows,), tolerances={"xatol": 1e-4})
    return BoxCox(shift, np.exp(log_scale), np.where(best.success, best.x, bracket.bracket[1])[:, None])
