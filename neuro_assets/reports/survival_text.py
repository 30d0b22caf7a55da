"""The sentences, figure and table with which any study reports a survival analysis."""

import pandas as pd

from neuro_assets.evaluation.survival import SurvivalAnalysis
from neuro_assets.reports.content import Figure, Listing, figure
from neuro_assets.reports.formatting import p_text
from neuro_assets.reports.plots.survival import survival_curves

ENDPOINTS = {
    "os": "overall survival",
    "pfs": "progression-free survival",
    "dfs": "disease-free survival",
    "dss": "disease-specific survival",
}
SPLITS = {"median": "At the median", "optimal_cut": "At the best cut-point"}


def endpoint_name(endpoint: str) -> str:
    return ENDPOINTS.get(endpoint, endpoint)


def headline(found: SurvivalAnalysis, score: str) -> str:
    """The continuous hazard ratio and what the cohort could have shown. `score` is the score's name in prose."""
    rows = found.effects.set_index("analysis")
    row = rows.loc["continuous"]
    opening = f"For {endpoint_name(row['endpoint'])}{_among(row)} ({row['n']:,} patients, {row['events']:,} events)"
    if pd.isna(row["hazard_ratio"]):
        return f"{opening}, {score} has no hazard ratio. {row['note']}"
    text = f"{opening}, the hazard ratio per standard deviation of {score} is {ratio_text(row)}."
    if row["ci_low"] <= 1 <= row["ci_high"]:
        limit = row["detectable_hazard_ratio"]
        text += f" No association shows, but this many events can miss a ratio of {1 / limit:.2f} to {limit:.2f}."
    if row["proportional_hazards_p"] < 0.05:
        text += f" The effect changes with time ({p_text(row['proportional_hazards_p'])}), so the ratio is an average."
    if "adjusted" in rows.index and pd.notna(rows.loc["adjusted", "hazard_ratio"]):
        adjusted = rows.loc["adjusted"]
        text += f" {adjusted['note'].partition('. ')[0].rstrip('.')}, it is {ratio_text(adjusted)}."
    return text


def ratio_text(row: pd.Series) -> str:
    return f"{row['hazard_ratio']:.2f} (95% CI {row['ci_low']:.2f} to {row['ci_high']:.2f}, {p_text(row['p_value'])})"


def curves_figure(name: str, found: SurvivalAnalysis, score: str, *, searched: bool = True) -> Figure:
    """Kaplan-Meier curves at the median and, if `searched` and there were enough events, at the optimal cut-point."""
    rows = found.effects.set_index("analysis")
    curves = found.curves if searched else found.curves[found.curves["analysis"] == "median"]
    titles = {}
    for split in curves["analysis"].unique():
        p_value, test = rows.loc[split, "p_value"], "log-rank" if split == "median" else "corrected"
        titles[split] = SPLITS[split] + (f": {test} {p_text(p_value)}" if pd.notna(p_value) else "")
    label = endpoint_name(rows["endpoint"].iloc[0]).capitalize()
    caption = f"{label} by {score}{_among(rows.iloc[0])}, with 95% bands. Ticks mark censoring."
    if "optimal_cut" in titles:
        naive = p_text(rows.loc["optimal_cut", "naive_p_value"])
        caption += f" The best cut-point was searched for, which exaggerates the gap; ignoring that gives {naive}."
    data = curves.assign(split=curves["analysis"].map(titles)).drop(columns=["cohort", "score", "analysis"])
    return figure(name, caption, survival_curves, data, label=label, legend=score[0].upper() + score[1:], panel="split")


def effects_listing(name: str, effects: pd.DataFrame) -> Listing:
    shown = ["endpoint", "subgroup", "analysis", "n", "events", "hazard_ratio", "ci_low", "ci_high", "p_value", "note"]
    caption = "Hazard ratios: per standard deviation (continuous, adjusted), or high against low (median, optimal cut)."
    return Listing(name, caption, effects.reindex(columns=shown), 8)


def _among(row: pd.Series) -> str:
    return "" if row["subgroup"] == "all" else f" in the {row['subgroup']} subgroup"
