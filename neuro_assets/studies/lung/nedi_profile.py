"""Making a score readable: each sample against known tissues, and beside the neuroendocrine markers."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from neuro_assets.catalog.settings.lung import Landmarks, Scope
from neuro_assets.errors import Unsuited
from neuro_assets.reports.content import Figure, Listing, Section, figure
from neuro_assets.reports.plots.basic import boxes
from neuro_assets.reports.plots.landmarks import against_landmarks
from neuro_assets.studies.lung.claim_scope import stands_in
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.cohort import Cohort
from neuro_assets.warehouse.tables.lung_index import NEDI_LANDMARKS

SHIPPED_LANDMARKS = Path(__file__).parents[2] / "shipped" / "nedi_landmarks.csv"
LEVELS = {"q05": 0.05, "q25": 0.25, "q50": 0.5, "q75": 0.75, "q95": 0.95}
CAUTION = (
    "NEDI is a continuous resemblance to small-cell lung cancer, not a diagnosis. A sample above its cohort's median "
    "is not thereby NE-positive: half of any cohort is there, and normal lung scores slightly above adenocarcinoma."
)


def landmarks(samples: pd.DataFrame, scores: pd.DataFrame, settings: Landmarks) -> Result:
    scored = scores[scores["score"] == "nedi"].merge(samples, on=["cohort", "sample"])
    rows = []
    for tissue in settings.tissues:
        own = scored[(scored["cohort"] == tissue.cohort) & (scored["label"] == tissue.label)]
        if len(own):
            row = {
                "tissue": tissue.name,
                "cohort": tissue.cohort,
                "n": len(own),
                "model_hash": own["model_hash"].iloc[0],
            }
            rows.append(row | {name: round(own["value"].quantile(level), 4) for name, level in LEVELS.items()})
    return Result({NEDI_LANDMARKS: rows})


def profile(
    cohort: Cohort, scores: pd.DataFrame, known: pd.DataFrame, markers: Sequence[str], scope: Scope, reason: str
) -> Result:
    """`scores` holds the cohort's rows of the `scores` table, and `known` the workspace's landmarks."""
    if scores.empty:
        raise Unsuited(reason)
    model, coverage = scores["model_hash"].iloc[0], scores["coverage"].median()
    if known.empty:
        known = pd.read_csv(SHIPPED_LANDMARKS, dtype={"model_hash": str})
    known = known[known["model_hash"] == model]
    table = cohort.samples[["label"]].join(scores.pivot(index="sample", columns="score", values="value"), how="inner")
    table = table.join(cohort.expression.reindex([gene for gene in markers if gene in cohort.expression.index]).T)
    name = "nedi" if "nedi" in table else "nedi_in_cohort"
    table = table.sort_values(name, ascending=False, kind="stable").rename_axis("sample").reset_index()
    groups = table["label"].fillna("unlabelled" if table["label"].notna().any() else cohort.name)

    text = (
        f"NEDI was computed for {len(table):,} sample{'s' * (len(table) > 1)} on {coverage:.0%} of the model's genes "
        f"(model {model})."
    )
    items: list[Figure | Listing]
    if name == "nedi":
        text += " On this scale the training samples span 0 to 1, and tumours can fall outside that."
        items = [_against(table.assign(group=groups), known)]
        if len(known):
            table["in_the_range_of"] = table["nedi"].map(lambda value: _ranges(value, known), na_action="ignore")
    else:
        why = "its values are relative to other samples" if cohort.centred else "that is too few for the frozen scale"
        text += f" Because {why}, the cohort gets only `nedi_in_cohort`,"
        text += " which runs from 0 in its lowest sample to 1 in its highest."
        data = table.assign(group=groups)[["sample", "group", name]]
        items = [
            figure("nedi", "NEDI within the cohort.", boxes, data, group="group", value=name, label="NEDI in cohort")
        ]
    if stands_in(cohort, scope) and len(cohort.tumours):
        text += f" The index was made for lung cancer, and this cohort is {cohort.disease}."
    caption = f"Each sample, highest first, beside the neuroendocrine markers ({cohort.scale} scale)."
    items.append(Listing("nedi_samples", caption, table.dropna(axis="columns", how="all"), 10))
    return Result(sections=[Section("Neuroendocrine index", [text, CAUTION], items, order=10)])


def _ranges(value: float, known: pd.DataFrame) -> str:
    """The known tissues whose central 90% holds a score, or else where it falls among them."""
    if (inside := known[(known["q05"] <= value) & (value <= known["q95"])]).size:
        return ", ".join(inside["tissue"])
    lower, higher = known[known["q95"] < value].nlargest(1, "q95"), known[known["q05"] > value].nsmallest(1, "q05")
    return ", ".join([*("above " + lower["tissue"]), *("below " + higher["tissue"])])


def _against(table: pd.DataFrame, known: pd.DataFrame) -> Figure:
    dots = table[["group", "sample", "nedi"]].dropna().rename(columns={"nedi": "value"})
    dots["group"] += dots.groupby("group")["value"].transform(lambda values: f" ({len(values)})")
    ranges = known.assign(group="Reference: " + known["tissue"]).rename(columns={"q50": "value"})
    caption = "NEDI of each sample."
    if len(known):
        caption += (
            " Grey bars give the median, quartiles and central 90% of known tissues. Scores shift from one "
            "platform to another, so they are a guide and not a threshold."
        )
    data = pd.concat([dots, ranges[["group", "value", "q05", "q25", "q75", "q95"]]]) if len(known) else dots
    return figure("nedi", caption, against_landmarks, data, label="NEDI")
