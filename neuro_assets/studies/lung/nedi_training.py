"""Training NEDI: one-class logistic regression on small-cell lines, validated by leaving each line out."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from neuro_assets.catalog.settings.lung import Training, Validation
from neuro_assets.errors import InputError
from neuro_assets.evaluation.metrics import auc, metric_row
from neuro_assets.evaluation.nested import cross_predict
from neuro_assets.evaluation.papers.lung_index import LINES_SEPARATE
from neuro_assets.evaluation.splits import folds
from neuro_assets.methods.one_class import one_class_weights
from neuro_assets.methods.spearman import spearman, unit_ranks
from neuro_assets.models.rank_index import RankIndex
from neuro_assets.reports.content import Listing, Section, figure
from neuro_assets.reports.plots.basic import boxes
from neuro_assets.studies.lung.nedi_baselines import auc_listing, baseline_estimates
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.cohort import Cohort
from neuro_assets.warehouse.tables.core import CLAIMS, METRICS

MIN_PER_CLASS = 3
MIN_GENES = 100
LEAVE_ONE_OUT_UP_TO = 300
"""Beyond this many samples, ten folds stand in for leaving one out, whose cost grows with the fourth power."""


def fit_index(name: str, cohort: str, expression: pd.DataFrame, positive: np.ndarray, settings: Training) -> RankIndex:
    """Fit on genes x samples with no missing value, and freeze 0 and 1 at the lowest and highest training sample."""
    values = expression.to_numpy(np.float64).T
    mean = values.mean(axis=0)
    # Six digits keep the file small, and keep the last bits of a BLAS out of it.
    weights, profile = ([float(f"{x:.6g}") for x in vector] for vector in (_weights(values, positive, settings), mean))
    correlations = spearman(values, np.array([weights]))
    return RankIndex(
        name=name,
        study="lung",
        trained_on=(cohort,),
        genes=tuple(expression.index),
        weights=tuple(weights),
        mean_profile=tuple(profile),
        zero=round(float(correlations.min()), 10),
        one=round(float(correlations.max()), 10),
        min_coverage=settings.min_coverage,
        min_coverage_in_cohort=settings.min_coverage_in_cohort,
    )


def _weights(values: np.ndarray, positive: np.ndarray, settings: Training) -> np.ndarray:
    return one_class_weights(values[positive] - values.mean(axis=0), settings.penalty)


def held_out_scores(values: np.ndarray, positive: np.ndarray, patients: np.ndarray, settings: Training) -> np.ndarray:
    """Each sample's index from a model that was centred, fitted and scaled without it."""
    ranks = np.array([unit_ranks(row) for row in values])

    def recipe(train: np.ndarray, test: np.ndarray) -> dict[str, np.ndarray]:
        correlations = ranks @ unit_ranks(_weights(values[train], positive[train], settings))
        return {"nedi": (correlations[test] - correlations[train].min()) / np.ptp(correlations[train])}

    k = len(values) if len(values) <= LEAVE_ONE_OUT_UP_TO else 10
    return cross_predict(recipe, folds(positive, patients, k=k))["nedi"].to_numpy()


def training_set(cohort: Cohort, others: Sequence[Cohort], settings: Training) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The labelled samples and their expression on the shared genes. A missing value takes its gene's mean."""
    if cohort.centred:
        raise InputError(f"{cohort.name} is centred per gene, so NEDI cannot be trained on it.")
    samples = cohort.samples[cohort.samples["label"].isin([*settings.positive, *settings.background])]
    for labels in (settings.positive, settings.background):
        if samples.loc[samples["label"].isin(labels), "patient"].nunique() < MIN_PER_CLASS:
            found = ", ".join(sorted(cohort.samples["label"].dropna().unique())[:20]) or "none"
            raise InputError(
                f"NEDI needs at least {MIN_PER_CLASS} samples labelled {' or '.join(labels)} in {cohort.name}. "
                f"Its labels are: {found}."
            )
    expression = cohort.expression[samples.index]
    usable = expression.notna().mean(axis="columns") >= 0.8
    for other in others:
        usable &= expression.index.isin(other.expression.index)
    if usable.sum() < MIN_GENES:
        raise InputError(f"NEDI needs at least {MIN_GENES} shared genes, and {cohort.name} has {usable.sum()}.")
    expression = expression[usable]
    return samples, expression.mask(expression.isna(), expression.mean(axis="columns"), axis="index")


def train(cohort: Cohort, others: Sequence[Cohort], settings: Training, validation: Validation) -> Result:
    samples, expression = training_set(cohort, others, settings)
    positive, patients = samples["label"].isin(settings.positive).to_numpy(), samples["patient"].to_numpy()
    model = fit_index("nedi", cohort.name, expression, positive, settings)
    held_out = held_out_scores(expression.to_numpy(np.float64).T, positive, patients, settings)

    estimate = auc(positive, held_out, patients)
    apparent = auc(positive, model.score(expression)["nedi"], patients)
    baselines = baseline_estimates(model, expression, positive, patients, validation.markers, estimate.value)
    where = {"study": "lung", "model": "nedi", "cohort": cohort.name}
    metrics = [
        metric_row("auc", estimate, variant="default", split="cv", **where),
        metric_row("auc", apparent, variant="default", split="apparent", **where),
        *(metric_row("auc", value, variant=name, split="cv", **where) for name, value in baselines.items()),
    ]
    reproduction = cohort.name in validation.paper_cohorts
    note = "Held-out scores." + ("" if reproduction else f" {cohort.title or cohort.name} stand in for CCLE.")

    scores = samples[["label"]].assign(nedi=held_out).reset_index().sort_values("label", kind="stable")
    terms = model.terms().rename(columns={"term": "gene"}).sort_values("weight", ascending=False, kind="stable")
    positives, background = " or ".join(settings.positive), " or ".join(settings.background)
    section = Section(
        "The index",
        f"NEDI was trained on {positive.sum()} {positives} samples of {cohort.name}, centred together with "
        f"{(~positive).sum()} {background} samples, over {len(expression):,} genes. Scored by models that never saw "
        f"them, the two groups separate with an AUC of {estimate}.",
        [
            figure(
                "held_out_nedi",
                "Held-out NEDI of the training samples.",
                boxes,
                scores,
                group="label",
                value="nedi",
                label="NEDI",
            ),
            auc_listing(
                "nedi_metrics",
                "AUC of held-out scores, and of the baselines.",
                pd.DataFrame(metrics).query("split == 'cv'"),
            ),
            Listing("nedi_weights", "The genes with the highest weights.", terms, 8),
        ],
        methods=(
            f"The neuroendocrine differentiation index (NEDI) is the Spearman correlation of a sample with the "
            f"weights of a one-class logistic regression (ridge penalty {settings.penalty:g}) fitted to "
            f"{positive.sum()} {positives} samples over {len(expression):,} genes, scaled so that the training "
            "samples span 0 to 1."
        ),
        departures=[
            "The paper rescales NEDI to 0-1 within each cohort; that is `nedi_in_cohort`, and `nedi` is frozen.",
            *(
                []
                if reproduction
                else [f"The training cohort is {cohort.title or cohort.name}, where the paper used CCLE."]
            ),
        ],
        order=10,
    )
    claims = [LINES_SEPARATE.tested(cohort.name, estimate, reproduction=reproduction, note=note)]
    return Result({METRICS: metrics, CLAIMS: claims}, [section], [model])
