"""Kaplan-Meier curves by group, with numbers at risk and the log-rank test, through lifelines.

The 95% bands are Greenwood's on the log(-log) scale, as `survfit(conf.type = "log-log")` gives in R.
"""

import numpy as np
import pandas as pd
from lifelines import KaplanMeierFitter
from lifelines.statistics import multivariate_logrank_test
from numpy.typing import ArrayLike

from neuro_assets.errors import Unsuited
from neuro_assets.methods.risk_sets import FollowUp


def kaplan_meier(outcome: FollowUp, groups: ArrayLike) -> pd.DataFrame:
    """A row for time zero and each observed time of each group.

    Columns: `group, days, survival, ci_low, ci_high, at_risk, events, censored`. `at_risk` counts the patients followed
    for at least `days`, so the number at risk at any time is that of the first row at or after it.
    """
    labels, curves = np.asarray(groups), []
    for group in np.unique(labels):
        members = outcome[labels == group]
        fitted = KaplanMeierFitter().fit(members.time, members.event)
        counts, band = fitted.event_table, fitted.confidence_interval_.to_numpy()
        columns = {
            "group": group,
            "days": counts.index.to_numpy(),
            "survival": fitted.survival_function_.to_numpy()[:, 0],
            "ci_low": band[:, 0],
            "ci_high": band[:, 1],
            "at_risk": counts["at_risk"].to_numpy(dtype=int),
            "events": counts["observed"].to_numpy(dtype=int),
            "censored": counts["censored"].to_numpy(dtype=int),
        }
        curves.append(pd.DataFrame(columns))
    return pd.concat(curves, ignore_index=True)


def log_rank_p(outcome: FollowUp, groups: ArrayLike) -> float:
    """The p-value of the log-rank test that all the groups share one survival curve."""
    labels = np.asarray(groups)
    if not outcome.events or len(np.unique(labels)) < 2:
        raise Unsuited("a log-rank test needs two groups and at least one event")
    return float(multivariate_logrank_test(outcome.time, labels, outcome.event).p_value)
