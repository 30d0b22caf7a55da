"""Whether predicted probabilities of a two-class outcome can be taken at face value."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from neuro_assets.errors import Unsuited


@dataclass(frozen=True)
class CalibrationSlope:
    """1 is ideal. Below 1 the probabilities are too extreme, and above 1 too timid."""

    value: float
    standard_error: float


def calibration_slope(positive: NDArray[np.bool_], probability: NDArray[np.floating]) -> CalibrationSlope:
    """The slope of a logistic regression of the outcome on the predicted log odds (Cox 1958)."""
    log_odds = logit(np.clip(probability, 1e-12, 1 - 1e-12))[:, None]
    if log_odds[positive].min() >= log_odds[~positive].max() or log_odds[positive].max() <= log_odds[~positive].min():
        raise Unsuited("The classes' probabilities do not overlap, so the calibration slope is undefined.")
    fit = LogisticRegression(C=np.inf, tol=1e-10, max_iter=1000).fit(log_odds, positive)
    design = np.column_stack([log_odds, np.ones(len(log_odds))])
    information = (design.T * fit.predict_proba(log_odds).prod(axis=1)) @ design
    return CalibrationSlope(float(fit.coef_[0, 0]), float(np.sqrt(np.linalg.pinv(information)[0, 0])))
