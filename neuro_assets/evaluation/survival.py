"""Whether a score goes with survival: the one analysis that every study uses.

The headline is the continuous Cox model. The split at the median is for drawing, and the optimal cut-point is for
comparison with papers that report one.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.covariates import encode
from neuro_assets.evaluation.intervals import Estimate
from neuro_assets.methods.cox import fit_cox, proportional_hazards
from neuro_assets.methods.detectable_effect import detectable_hazard_ratio
from neuro_assets.methods.kaplan_meier import kaplan_meier, log_rank_p
from neuro_assets.methods.optimal_cut import optimal_cut
from neuro_assets.methods.risk_sets import FollowUp, follow_up

MIN_EVENTS = 5
EVENTS_PER_TERM = 10
EVENTS_FOR_SEARCH = 20
MIN_KNOWN = 0.5
"""A covariate is left out if it is known for less than this share of the patients."""

Row = dict[str, Any]


@dataclass(frozen=True)
class SurvivalAnalysis:
    """Rows of the `survival_effects` and `survival_curves` tables."""

    effects: pd.DataFrame
    curves: pd.DataFrame

    def hazard_ratio(self, analysis: str = "continuous") -> Estimate:
        row = self.effects.set_index("analysis").loc[analysis]
        if pd.isna(row["hazard_ratio"]):
            raise Unsuited(row["note"])
        return Estimate(row["hazard_ratio"], row["ci_low"], row["ci_high"], int(row["n"]), row["p_value"])


def analyse_survival(
    patients: pd.DataFrame,
    values: pd.Series,
    *,
    cohort: str,
    score: str,
    endpoint: str,
    subgroup: str = "all",
    strata: str | None = "label",
    covariates: Sequence[str] = (),
) -> SurvivalAnalysis:
    """Relate the `values` of a score, by sample, to the `days` and `event` of `patients`, as `Cohort.survival` gives.

    `strata` and `covariates` name columns of `patients`, and those that it lacks are passed over. An analysis that the
    data cannot support gets a row with the reason in `note`.
    """
    patients = patients[values.reindex(patients.index).notna()]
    values, outcome = values[patients.index].astype(float), follow_up(patients["days"], patients["event"])
    if values.nunique() < 2:
        raise Unsuited(f"Fewer than two patients with {endpoint} have different values of {score}.")
    layers = patients[strata].fillna("") if strata in patients else pd.Series("", patients.index)
    per_sd = (values / (_spread_within(values, layers) or 1.0)).to_frame(score)
    curves = []

    def split(analysis: str, cut: float) -> Row:
        groups = np.where(values > cut, "high", "low")
        curves.append(kaplan_meier(outcome, groups).assign(analysis=analysis))
        return _two_groups(groups, outcome) | {"cut": cut}

    def searched() -> Row:
        _require(outcome, EVENTS_FOR_SEARCH, "A search for a cut-point")
        best = optimal_cut(values, outcome)
        row = split("optimal_cut", best.value)
        note = "The search inflates the ratio; p is corrected."
        corrected = {"p_value": best.p_value, "naive_p_value": row["p_value"], "note": note}
        return {key: row[key] for key in ("hazard_ratio", "cut") if key in row} | corrected

    analyses = {
        "continuous": lambda: _cox(per_sd, outcome, layers),
        "adjusted": lambda: _adjusted(
            per_sd, outcome, layers, patients.reindex(columns=list(dict.fromkeys(covariates)))
        ),
        "median": lambda: split("median", _median_cut(values)),
        "optimal_cut": searched,
    }
    rows = []
    for analysis, run in analyses.items():
        if analysis == "adjusted" and not covariates:
            continue
        row: Row = {"analysis": analysis, "n": len(outcome), "events": outcome.events}
        row |= dict.fromkeys(["hazard_ratio", "ci_low", "ci_high", "p_value"], np.nan)
        try:
            rows.append(row | run())
        except Unsuited as reason:
            rows.append(row | {"note": str(reason)})
    keys = {"cohort": cohort, "score": score, "endpoint": endpoint, "subgroup": subgroup}
    return SurvivalAnalysis(pd.DataFrame(rows).assign(**keys), pd.concat(curves, ignore_index=True).assign(**keys))


def _require(outcome: FollowUp, events: int, purpose: str) -> None:
    if outcome.events < events:
        raise Unsuited(f"{purpose} needs at least {events} events, and there are {outcome.events}.")


def _spread_within(values: pd.Series, layers: pd.Series) -> float:
    """The standard deviation within strata, as a stratified model makes no comparison between them."""
    deviations = values - values.groupby(layers).transform("mean")
    return float(np.sqrt((deviations**2).sum() / max(1, len(values) - layers.nunique())))


def _median_cut(values: pd.Series) -> float:
    """The median, or the value just below it if more than half of the patients share the highest value."""
    return float(min(values.median(), values[values < values.max()].max()))


def _cox(design: pd.DataFrame, outcome: FollowUp, layers: pd.Series, note: str = "") -> Row:
    """The effect of the design's first column."""
    _require(outcome, MIN_EVENTS, "A hazard ratio")
    fit = fit_cox(design, outcome, layers)
    stratified = f"Stratified by {layers.name} ({layers.nunique()} groups)." if layers.nunique() > 1 else ""
    return fit.terms.iloc[0].to_dict() | {
        "n": fit.n,
        "events": fit.events,
        "detectable_hazard_ratio": detectable_hazard_ratio(fit.events),
        "proportional_hazards_p": proportional_hazards(fit, design, outcome, layers)["p_value"].iloc[0],
        "note": f"{note} {stratified}".strip() or None,
    }


def _adjusted(per_sd: pd.DataFrame, outcome: FollowUp, layers: pd.Series, clinical: pd.DataFrame) -> Row:
    """Among the patients whose covariates are all known."""
    known = clinical.loc[:, clinical.notna().mean() >= MIN_KNOWN]
    complete = known.notna().all(axis=1).to_numpy()
    outcome = outcome[complete]
    encoded = {name: encode(known.loc[complete, name], outcome.event) for name in known}
    used = [name for name, columns in encoded.items() if columns.shape[1]]
    if not used:
        raise Unsuited(f"None of {', '.join(clinical)} is recorded and varies in enough patients to adjust for.")
    design = pd.concat([per_sd[complete], *encoded.values()], axis=1)
    _require(outcome, EVENTS_PER_TERM * design.shape[1], f"Adjusting for {', '.join(used)}")
    return _cox(design, outcome, layers[complete], f"Adjusted for {', '.join(used)}.")


def _two_groups(groups: np.ndarray, outcome: FollowUp) -> Row:
    """High against low, unstratified like the curves. The log-rank test stands even if the ratio is unbounded."""
    _require(outcome, MIN_EVENTS, "A log-rank test")
    test = {"p_value": log_rank_p(outcome, groups)}
    try:
        return fit_cox(pd.DataFrame({"the high group": groups == "high"}), outcome).terms.iloc[0].to_dict() | test
    except Unsuited as reason:
        return test | {"note": str(reason)}
