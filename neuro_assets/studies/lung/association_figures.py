"""The figures of NEDI against a cohort's clinical variables and markers."""

import pandas as pd

from neuro_assets.evaluation.associations import MIN_GROUP, ORDERED
from neuro_assets.reports.content import Figure, figure
from neuro_assets.reports.plots.basic import boxes, scatter
from neuro_assets.reports.plots.tracks import tracks
from neuro_assets.reports.short_labels import shortened

PAIRED = "paired_tissue"
MAX_TRACKS, MAX_PANELS = 12, 6
PAPERS_VARIABLES = ("tki", "smoking", "subtype", "stage", "sex", "age")
WORDS = {"t": "T category", "n": "N category", "m": "M category", PAIRED: "tumour or paired normal"}
LABEL = "NEDI in cohort"


def words(variable: str) -> str:
    return WORDS.get(variable, variable.replace("_", " "))


def association_figures(
    nedi: pd.Series, clinical: pd.DataFrame, expression: pd.DataFrame, pairs: pd.DataFrame
) -> list[Figure]:
    """`clinical` has the variables with the strongest evidence first. The paper's own are drawn before the rest."""
    figures = []
    names = sorted(clinical, key=lambda name: not any(word in name.split("_") for word in PAPERS_VARIABLES))
    clinical = clinical[[name for name in names if name != nedi.name]]
    if clinical.shape[1] >= 5:
        caption = "Clinical and molecular features in order of NEDI. White is unknown."
        overview = clinical.iloc[:, :MAX_TRACKS].assign(nedi=nedi).rename(columns=words)
        ordered = [words(name) for name in ORDERED]
        figures.append(figure("nedi_features", caption, tracks, overview, value="nedi", label=LABEL, ordered=ordered))

    levels = clinical.select_dtypes(exclude="number").iloc[:, : MAX_PANELS - bool(len(pairs))]
    panels = [_panel(values.dropna().sort_values(kind="stable"), nedi) for _, values in levels.items()]
    if len(pairs):
        panels.append(pairs.melt(var_name="value", value_name="nedi").assign(variable=words(PAIRED)))
    if panels:
        caption = f"NEDI by group, with medians and quartiles. Groups of fewer than {MIN_GROUP} are left out."
        data = pd.concat(panel.assign(value=shortened(list(panel["value"]), 13)) for panel in panels)
        figures.append(
            figure("nedi_by_group", caption, boxes, data, group="value", value="nedi", label=LABEL, panel="variable")
        )

    numbers = expression.join(clinical.select_dtypes("number")).iloc[:, :MAX_PANELS]
    if numbers.shape[1]:
        caption = "NEDI against each marker's expression or variable's value, with a least-squares line."
        data = pd.concat([_panel(values, nedi) for _, values in numbers.items()], ignore_index=True)
        options = {"x": "value", "y": "nedi", "x_label": "", "y_label": LABEL, "panel": "variable", "trend": True}
        columns = 4 if numbers.shape[1] == 4 else 3
        figures.append(Figure("nedi_by_value", caption, data, scatter, options | {"columns": columns}))
    return figures


def _panel(values: pd.Series, nedi: pd.Series) -> pd.DataFrame:
    return values.to_frame("value").join(nedi).assign(variable=words(str(values.name))).reset_index(names="sample")
