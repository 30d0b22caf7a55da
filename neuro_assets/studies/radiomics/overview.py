"""The study's own page: each cohort's model beside tumour size."""

import pandas as pd

from neuro_assets.reports.content import Listing, Section
from neuro_assets.reports.estimates import with_interval
from neuro_assets.studies.radiomics.report import DEPARTURES
from neuro_assets.studies.result import Result

COLUMNS = {("default", "cv"): "nested AUC", ("default", "holdout"): "hold-out AUC", ("size", "cv"): "size alone"}


def overview(cohorts: pd.DataFrame, metrics: pd.DataFrame, disease: str) -> Result:
    text = (
        f"The paper grades one disease, {disease}, from CT. Its model cannot be rebuilt from the text, so none is "
        "shipped: the recipe is fitted to each cohort. A cohort of another disease shows only that the recipe works."
    )
    diseases = cohorts.set_index("cohort")["disease"]
    rows = []
    for (cohort, model), areas in metrics[metrics["metric"] == "auc"].groupby(["cohort", "model"]):
        cells = areas.set_index(["variant", "split"])[["value", "ci_low", "ci_high"]]
        found = {title: with_interval(*cells.loc[key]) for key, title in COLUMNS.items() if key in cells.index}
        rows.append(
            {"cohort": cohort, "disease": diseases[cohort], "model": model, "patients": areas["n"].max(), **found}
        )
    caption = (
        "Each cohort's saved model, with DeLong's 95% intervals. Its own page has the nomogram and the calculator."
    )
    items = [Listing("radiomics_models", caption, pd.DataFrame(rows), 100)] if rows else []
    return Result(sections=[Section("Models", text, items, departures=DEPARTURES)])
