"""The rows of `metrics` and `claims` that the study's analyses share."""

from collections.abc import Sequence

import pandas as pd

from neuro_assets.catalog.settings.prostate import Study
from neuro_assets.evaluation.claims import Claim
from neuro_assets.evaluation.intervals import Estimate
from neuro_assets.evaluation.metrics import metric_row
from neuro_assets.warehouse.cohort import Cohort

PANEL_GENES = 2000
"""A cohort with fewer genes is a panel."""
PANEL_WARNING = (
    "These samples have only {genes:,} genes. Such panels are chosen for their link to the disease, so every AUPRC on "
    "them is optimistic, even that of random genes."
)

Row = dict[str, object]


def metric_rows(estimates: dict[str, Estimate], variant: str, cohort: str, split: str) -> list[Row]:
    where = {"study": "prostate", "model": "nepc", "variant": variant, "cohort": cohort, "split": split}
    return [metric_row(metric, estimate, **where) for metric, estimate in estimates.items()]


def judge(
    claim: Claim, cohorts: Sequence[Cohort], estimate: Estimate, study: Study, note: str = "", barred: str = ""
) -> Row:
    """The verdict on these cohorts together. There is none on a stand-in, or if `barred` gives a reason."""
    name = "+".join(cohort.name for cohort in cohorts)
    for cohort in cohorts:
        if cohort.disease and study.disease.casefold() not in cohort.disease.casefold():
            barred = f"The cohort is a stand-in: {cohort.disease}."
    if barred:
        return claim.untested(name, barred, estimate)
    reproduction = any(cohort.name in study.paper_cohorts for cohort in cohorts)
    return claim.tested(name, estimate, reproduction=reproduction, note=note)


def top_changes(markers: pd.DataFrame, study: Study) -> pd.Series:
    """The log2 fold change in training of each top marker that has one, best first."""
    top = markers.nsmallest(study.signature_size, "rank")
    return top.set_index("gene")["log2_fold_change"].dropna()
