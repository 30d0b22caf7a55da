"""The figures of the prognostic models, for the training cohort and for each validation cohort."""

import numpy as np
import pandas as pd

from neuro_assets.methods.nomogram import nomogram_scales, round_ticks
from neuro_assets.models.cox_nomogram import DAYS_PER_YEAR, CoxNomogram
from neuro_assets.reports.content import Figure, figure
from neuro_assets.reports.plots.basic import lines
from neuro_assets.reports.plots.calibration import calibration
from neuro_assets.reports.plots.forest import forest
from neuro_assets.reports.plots.nomogram import nomogram
from neuro_assets.studies.lung.risk_models import NOMOGRAM, REFIT, RISK

NAMES = {
    (NOMOGRAM, "default"): "Nomogram",
    (NOMOGRAM, "paper"): "Nomogram, paper's recipe",
    (NOMOGRAM, "published_genes"): "Nomogram, paper's genes",
    (NOMOGRAM, "stage"): "Stage alone",
    (RISK, "default"): "Risk score",
    (RISK, "paper"): "Risk score, paper's recipe",
    (RISK, "published_genes"): "Risk score, paper's genes",
    (RISK, "random"): "Random genes",
    (RISK, "nedi"): "NEDI alone",
}
SPLITS = {"cv": "nested cross-validation", "external": "external", "apparent": "training data"}
SURVIVAL_TICKS = (0.95, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1)


def named(rows: pd.DataFrame) -> pd.DataFrame:
    """Rows that have a `model` and a `variant`, with a `name` for readers and in the order of those names."""
    keys = list(zip(rows["model"], rows["variant"].str.removesuffix(REFIT), strict=True))
    names = [
        NAMES[key] + " (refit)" * variant.endswith(REFIT) for key, variant in zip(keys, rows["variant"], strict=True)
    ]
    return rows.assign(name=names).iloc[np.argsort([list(NAMES).index(key) for key in keys], kind="stable")]


def c_index_figure(metrics: pd.DataFrame) -> Figure:
    rows = metrics[metrics["metric"] == "c_index"]
    rows = pd.concat([named(rows[rows["split"] == split]) for split in SPLITS if (rows["split"] == split).any()])
    rows["heading"] = rows["cohort"] + ", " + rows["split"].map(SPLITS)
    caption = "C-index with its 95% interval; 0.5 is chance."
    if (rows["variant"] == "random").any():
        caption += " Random genes are as many as the paper's recipe keeps, and their interval holds 95% of the draws."
    data = rows[["heading", "name", "value", "ci_low", "ci_high", "n"]]
    return figure(
        "c_index",
        caption,
        forest,
        data,
        name="name",
        value="value",
        label="C-index",
        null=0.5,
        log=False,
        heading="heading",
    )


def accuracy_figures(metrics: pd.DataFrame, calibrated: pd.DataFrame, caveat: str) -> list[Figure]:
    """The AUC over time and the calibration, from the rows of one cohort and split, where there are any."""
    figures = []
    areas = metrics[(metrics["metric"] == "auc") & metrics["variant"].str.match("default|stage|nedi")]
    if areas["horizon_days"].nunique() > 1:
        data = named(areas).assign(years=areas["horizon_days"] / DAYS_PER_YEAR)
        data = data[["name", "years", "value", "ci_low", "ci_high"]]
        caption = f"AUC for an event by each time; 0.5 is chance. {caveat}"
        options = {"x": "years", "y": "value", "x_label": "Years", "y_label": "AUC", "hue": "name", "level": 0.5}
        figures.append(Figure("auc_over_time", caption, data.reset_index(drop=True), lines, options))
    if len(calibrated):
        data = named(calibrated[calibrated["variant"].str.match("default|paper")])
        data["horizon"] = (data["horizon_days"] / DAYS_PER_YEAR).map("{:g}-year".format)
        data = data[["name", "horizon", "n", "predicted", "observed", "ci_low", "ci_high"]]
        caption = f"Calibration, in groups of similar prediction, with 95% intervals. {caveat}"
        figures.append(figure("calibration", caption, calibration, data, label="survival", hue="horizon", panel="name"))
    return figures


def nomogram_figure(name: str, caption: str, model: CoxNomogram, scores: pd.Series) -> Figure:
    """The risk score's scale covers the training patients' `scores`."""
    stages = pd.Series(model.stages)
    terms = {
        "Stage": {"/".join(group.index): float(weight) for weight, group in stages.groupby(stages, sort=False)},
        "Risk score": {f"{tick:g}": model.risk_weight * tick for tick in round_ticks(scores.min(), scores.max())},
    }
    outcomes = {
        f"{years:g}-year survival": {f"{chance:g}": np.log(-np.log(chance) / hazard) for chance in SURVIVAL_TICKS}
        for years, hazard in model.baseline.items()
        if hazard
    }
    return figure(name, caption, nomogram, nomogram_scales(terms, outcomes))


def cox_terms_figure(terms: pd.DataFrame) -> Figure:
    data = terms.assign(heading=terms["analysis"].str.capitalize())
    caption = "Clinical variables, NEDI and the out-of-fold risk score, each alone and then together."
    data = data[["heading", "term", "hazard_ratio", "ci_low", "ci_high", "p_value", "proportional_hazards_p"]]
    return figure(
        "cox_terms", caption, forest, data, name="term", value="hazard_ratio", label="Hazard ratio", heading="heading"
    )
