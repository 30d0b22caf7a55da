"""Cox's proportional-hazards regression, with Efron's ties and optional strata.

Newton's method maximises the sum over events of x_i·β - log Σ_{j at risk} exp(x_j·β), within each stratum. Intervals
and p-values are Wald's. Results agree with `coxph`, `cox.zph` and `survfit` of R's survival package.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import special

from neuro_assets.errors import InputError, Unsuited
from neuro_assets.methods.risk_sets import FollowUp, RiskSets, product_limit

Z_95 = float(special.ndtri(0.975))
MAX_STEPS = 40

Strata = list[tuple[np.ndarray, RiskSets]]


@dataclass(frozen=True)
class CoxFit:
    """A fitted model. `terms` has a row for each column of the design, as made by `wald_table`."""

    terms: pd.DataFrame
    covariance: np.ndarray
    log_likelihood: float
    null_log_likelihood: float
    n: int
    events: int

    @property
    def coefficients(self) -> pd.Series:
        return self.terms["log_hr"]

    @property
    def p_value(self) -> float:
        """The likelihood-ratio test of all the terms together."""
        return float(special.chdtrc(len(self.terms), max(0.0, 2 * (self.log_likelihood - self.null_log_likelihood))))


def wald_table(log_hr: np.ndarray, se: np.ndarray, index: ArrayLike | None = None) -> pd.DataFrame:
    """Columns `log_hr, se, hazard_ratio, ci_low, ci_high, p_value`; the 95% interval is the hazard ratio's."""
    with np.errstate(over="ignore"):
        ratios = {"hazard_ratio": np.exp(log_hr), "ci_low": np.exp(log_hr - Z_95 * se)}
        ratios["ci_high"] = np.exp(log_hr + Z_95 * se)
    return pd.DataFrame({"log_hr": log_hr, "se": se, **ratios, "p_value": 2 * special.ndtr(-abs(log_hr / se))}, index)


def fit_cox(design: pd.DataFrame, outcome: FollowUp, strata: ArrayLike | None = None) -> CoxFit:
    """Fit the numeric columns of `design`. Raises `Unsuited` when the data do not determine a hazard ratio."""
    x, scale = _standardised(design, outcome)
    groups = _strata(outcome, strata)
    beta = np.zeros(x.shape[1])
    null = likelihood = _log_likelihood(groups, x @ beta)
    for iteration in range(MAX_STEPS):
        parts = [sets.derivatives(x[rows], x[rows] @ beta) for rows, sets in groups]
        score, information = (np.sum(part, axis=0) for part in zip(*parts, strict=True))
        if not np.isfinite(information).all() or np.linalg.eigvalsh(information)[0] < 1e-9:
            if iteration == 0:
                raise Unsuited(f"the effects of {', '.join(map(str, design))} cannot be told apart in these patients")
            break
        step = np.linalg.solve(information, score)
        if abs(step).max() < 1e-9:
            covariance = np.linalg.inv(information) / np.outer(scale, scale)
            terms = wald_table(beta / scale, np.sqrt(np.diag(covariance)), design.columns)
            return CoxFit(terms, covariance, likelihood, null, len(outcome), outcome.events)
        while not likelihood - 1e-9 <= (reached := _log_likelihood(groups, x @ (beta + step))) < np.inf:
            step /= 2
        beta, likelihood = beta + step, reached
    culprit = design.columns[abs(beta).argmax()]
    raise Unsuited(
        f"the hazard ratio of {culprit} is unbounded, as it separates the patients with events from the rest"
    )


def proportional_hazards(
    fit: CoxFit, design: pd.DataFrame, outcome: FollowUp, strata: ArrayLike | None = None
) -> pd.DataFrame:
    """Test whether each effect drifts with time: `chi_square, df, p_value` by term, and for all as `global`.

    This is the score test for adding x·g(t), where g is one minus the Kaplan-Meier curve (Grambsch and Therneau 1994).
    """
    x, scale = _standardised(design, outcome)
    predictor, size = x @ (fit.coefficients.to_numpy() * scale), x.shape[1]
    middle = product_limit(outcome, outcome.time[outcome.event], before=True).mean()
    score, blocks = np.zeros(size), np.zeros((3, size, size))
    for rows, sets in _strata(outcome, strata):
        clock = middle - product_limit(outcome, sets.times, before=True)
        parts = [sets.derivatives(x[rows], predictor[rows], clock**power) for power in range(3)]
        score += parts[1][0]
        blocks += [information for _, information in parts]
    variance = blocks[2] - blocks[1] @ np.linalg.solve(blocks[0], blocks[1])
    testable = np.linalg.eigvalsh(variance)[0] > 1e-10
    statistics = [*score**2 / np.diag(variance), score @ np.linalg.solve(variance, score)] if testable else np.nan
    tests = pd.DataFrame({"chi_square": statistics, "df": [1] * size + [size]}, [*design.columns, "global"])
    return tests.assign(p_value=special.chdtrc(tests["df"], tests["chi_square"]))


def baseline_hazard(predictor: np.ndarray, outcome: FollowUp, at: ArrayLike) -> np.ndarray:
    """The cumulative hazard H at a predictor of zero, so that survival is exp(-H·exp(predictor)).

    It is unknown (NaN) at times past the longest follow-up.
    """
    sets, times = RiskSets(outcome), np.asarray(at, dtype=float)
    hazard = np.concatenate([[0.0], np.cumsum(1 / sets.sums(np.exp(predictor))[::-1])])
    return np.where(times <= outcome.time.max(), hazard[np.searchsorted(sets.times[::-1], times, "right")], np.nan)


def _standardised(design: pd.DataFrame, outcome: FollowUp) -> tuple[np.ndarray, np.ndarray]:
    x = design.to_numpy(dtype=float)
    if len(x) != len(outcome) or not np.isfinite(x).all():
        raise InputError("A Cox model needs a known value of every variable for every patient.")
    if not outcome.events:
        raise Unsuited("no patient had the event")
    if (constant := np.ptp(x, axis=0) == 0).any():
        raise Unsuited(f"{design.columns[constant][0]} is the same in every patient")
    return (x - x.mean(axis=0)) / x.std(axis=0), x.std(axis=0)


def _strata(outcome: FollowUp, strata: ArrayLike | None) -> Strata:
    """The rows and risk sets of each stratum that has an event. Missing labels form a stratum of their own."""
    codes = np.zeros(len(outcome)) if strata is None else pd.factorize(np.asarray(strata))[0]
    members = (np.flatnonzero(codes == code) for code in np.unique(codes[outcome.event]))
    return [(rows, RiskSets(outcome[rows])) for rows in members]


def _log_likelihood(groups: Strata, predictor: np.ndarray) -> float:
    return float(sum(sets.log_likelihood(predictor[rows]) for rows, sets in groups))
