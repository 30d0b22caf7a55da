"""What the cohorts' own pages found, gathered on the study's page."""

import pandas as pd

from neuro_assets.reports.content import Listing, Section
from neuro_assets.studies.prostate.marker_sets import CANONICAL
from neuro_assets.studies.prostate.validation import REFIT
from neuro_assets.studies.result import Result

_ESTIMATE = ["ci_low", "ci_high", "n"]
_TERMS = {
    "default": "`default` is the saved model.",
    REFIT: f"`{REFIT}` is the model refitted on the training samples, with only the genes that the cohort has.",
    "apparent": "A figure is apparent if the cohort shares patients with one that the genes were chosen on.",
    "false_positive_rate": "False positives are counted among primary tumours.",
    "paper_standardised": "`paper_standardised` scales the genes within the cohort, as the paper does.",
}


def overview(metrics: pd.DataFrame, effects: pd.DataFrame, left_out: dict[str, str]) -> Result:
    shown = metrics["variant"].isin(["default", REFIT, "paper_standardised", CANONICAL])
    table = metrics[shown & metrics["metric"].isin(["auprc", "false_positive_rate"])]
    table = table.sort_values(["metric", "cohort"], kind="stable")
    used = {*table["variant"], *table["split"], *table["metric"]}
    text = [
        " ".join(meaning for term, meaning in _TERMS.items() if term in used)
        if len(table)
        else "No other cohort holds both classes or primary tumours.",
        *(f"{cohort} has no score. {reason}" for cohort, reason in left_out.items()),
    ]
    columns = ["metric", "cohort", "variant", "split", "value", *_ESTIMATE]
    items = [Listing("nepc_other_cohorts", "The model beside the canonical markers.", table[columns], 24)]
    sections = [Section("In other cohorts", text, items if len(table) else [], order=25)]

    ratios = effects[(effects["analysis"] == "continuous") & effects["score"].isin(["nepc", f"nepc_{REFIT}"])]
    if len(ratios):
        columns = ["cohort", "endpoint", "score", "hazard_ratio", *_ESTIMATE, "events", "p_value"]
        listing = Listing(
            "nepc_survival", "Hazard ratios per SD, stratified by Gleason group where it is known.", ratios[columns]
        )
        finding = (
            f"In {(ratios['ci_low'] > 1).sum()} of {len(ratios)} analyses, the interval shows earlier events with a "
            "higher score. Each cohort's page has its curves, and the other marker sets."
        )
        sections.append(Section("Survival", finding, [listing], order=30))
    return Result(sections=sections)
