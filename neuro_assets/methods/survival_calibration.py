"""Predicted against observed survival at one time, in groups of similar prediction."""

import numpy as np
import pandas as pd

from neuro_assets.methods.kaplan_meier import kaplan_meier
from neuro_assets.methods.risk_sets import FollowUp


def survival_calibration(predicted: np.ndarray, outcome: FollowUp, horizon: float, groups: int) -> pd.DataFrame:
    """Columns `group, n, predicted, observed, ci_low, ci_high`, from the lowest predicted survival to the highest.

    Groups are quantiles of `predicted`, and `observed` is their Kaplan-Meier estimate. A group whose last patient was
    censored before `horizon` is left out, as its survival then is unknown.
    """
    labels = np.searchsorted(np.quantile(predicted, np.arange(1, groups) / groups), predicted) + 1
    rows = []
    for group, curve in kaplan_meier(outcome, labels).groupby("group"):
        reached, members = curve[curve["days"] <= horizon].iloc[-1], predicted[labels == group]
        if curve["days"].max() >= horizon or reached["survival"] == 0:
            rows.append((group, len(members), members.mean(), *reached[["survival", "ci_low", "ci_high"]]))
    return pd.DataFrame(rows, columns=["group", "n", "predicted", "observed", "ci_low", "ci_high"])
