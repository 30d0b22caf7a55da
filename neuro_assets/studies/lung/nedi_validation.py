"""How well NEDI tells histologies apart, in each cohort and over all of them."""

from collections.abc import Sequence

import pandas as pd

from neuro_assets.catalog.settings.lung import Validation
from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.metrics import auc, metric_row
from neuro_assets.evaluation.papers.lung_index import TUMOURS_SEPARATE
from neuro_assets.models.rank_index import RankIndex
from neuro_assets.reports.content import Figure, Listing, Section, figure
from neuro_assets.reports.plots.basic import boxes
from neuro_assets.studies.lung.claim_scope import overlap_note, training_note
from neuro_assets.studies.lung.nedi_baselines import auc_listing, baseline_estimates
from neuro_assets.studies.overlap import with_found_overlaps
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.cohort import Cohort
from neuro_assets.warehouse.tables.core import CLAIMS, METRICS


def validate(
    cohort: Cohort, scores: pd.Series, model: RankIndex, training: Sequence[Cohort], settings: Validation
) -> Result:
    """The AUC of `scores` for neuroendocrine against other cancers, where the cohort has both."""
    samples = cohort.samples.join(scores.rename("nedi"), how="inner")
    samples = samples[samples["label"].isin([*settings.neuroendocrine, *settings.other])]
    positive, patients = samples["label"].isin(settings.neuroendocrine).to_numpy(), samples["patient"].to_numpy()
    if positive.all() or not positive.any() or cohort.name in model.trained_on:
        return Result()
    external = with_found_overlaps(cohort, training).external_to(*training)
    estimate = auc(positive, samples["nedi"], patients)
    expression = cohort.expression[samples.index]
    estimates = {"default": estimate} | baseline_estimates(
        model, expression, positive, patients, settings.markers, estimate.value
    )
    where = {"study": "lung", "model": "nedi", "cohort": cohort.name, "split": "external" if external else "apparent"}
    metrics = [metric_row("auc", value, variant=name, **where) for name, value in estimates.items()]
    if (samples["kind"] == "cell_line").any() or not external:
        claim = TUMOURS_SEPARATE.untested(
            cohort.name, "These are cell lines, or overlap the training cohort.", estimate
        )
    else:
        note = (training_note(model.trained_on, settings.paper_cohorts) + overlap_note(cohort)).strip()
        claim = TUMOURS_SEPARATE.tested(
            cohort.name, estimate, reproduction=cohort.name in settings.paper_cohorts, note=note
        )
    section = Section(
        "NEDI against histology",
        f"For the {positive.sum()} neuroendocrine cancers against the {(~positive).sum()} others, NEDI has an AUC "
        f"of {estimate}, where 0.5 is chance.",
        [auc_listing("nedi_validation", "AUC beside the baselines.", pd.DataFrame(metrics))],
        order=12,
    )
    return Result({METRICS: metrics, CLAIMS: [claim]}, [section])


def overview(samples: pd.DataFrame, scores: pd.DataFrame, metrics: pd.DataFrame, left_out: dict[str, str]) -> Result:
    """Scores by histology in each cohort that has more than one, and the external validation."""
    rows = scores[scores["score"] == "nedi_in_cohort"].merge(samples, on=["cohort", "sample"]).dropna(subset="label")
    rows = rows[rows.groupby("cohort")["label"].transform("nunique") > 1]
    if rows.empty:
        raise Unsuited("No scored cohort has more than one histology.")
    rows = rows.assign(median=rows.groupby(["cohort", "label"])["value"].transform("median"))
    rows = rows.sort_values(["cohort", "median"], kind="stable")[["cohort", "label", "sample", "value"]]
    caption = "NEDI by histology, rescaled within each cohort, so that heights compare only within a panel."
    text = [f"{cohort} has no score. {reason}" for cohort, reason in left_out.items() if len(left_out) <= 3]
    items: list[Figure | Listing] = [
        figure(
            "nedi_by_histology",
            caption,
            boxes,
            rows,
            group="label",
            value="value",
            label="NEDI in cohort",
            panel="cohort",
        ),
    ]
    if len(metrics):
        caption = "AUC for neuroendocrine against other lung cancers, beside the baselines."
        items.append(auc_listing("nedi_external", caption, metrics, ["cohort", "split"]))
    if len(left_out) > 3:
        unscored = pd.DataFrame(left_out.items(), columns=["cohort", "reason"])
        items.append(Listing("nedi_unscored", "Cohorts with no score.", unscored, 5))
    return Result(sections=[Section("NEDI across cohorts", text, items, order=12)])
