"""The paper's prognostic claims, tested on its own recipe and genes, never on our default."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from neuro_assets.evaluation.claims import Claim
from neuro_assets.evaluation.intervals import Estimate
from neuro_assets.evaluation.papers import lung_prognosis as paper
from neuro_assets.studies.lung.claim_scope import Judge
from neuro_assets.studies.lung.risk_models import NOMOGRAM, REFIT, RISK

Test = tuple[Claim, str, str, str]
"""A claim, and the model, variant and metric that measure it."""

ANYWHERE: list[Test] = [
    (paper.RISK_PREDICTS, RISK, "paper", "c_index"),
    (paper.STAGE_PREDICTS, NOMOGRAM, "stage", "c_index"),
    (paper.NOMOGRAM_CALIBRATED, NOMOGRAM, "paper", "calibration_slope"),
    (paper.NOMOGRAM_BEATS_STAGE, NOMOGRAM, "paper", "c_index_gain"),
]
TESTS: dict[str, list[Test]] = {
    "cv": [
        *ANYWHERE,
        (paper.NOMOGRAM_ACCURATE, NOMOGRAM, "paper", "c_index"),
        (paper.NOMOGRAM_AUC, NOMOGRAM, "paper", "mean_auc"),
    ],
    "external": [
        *ANYWHERE,
        (paper.NOMOGRAM_TRANSFERS, NOMOGRAM, "paper", "c_index"),
        (paper.NINE_GENES_PREDICT, RISK, "published_genes", "c_index"),
    ],
}


def estimate_of(metrics: pd.DataFrame, model: str, variant: str, metric: str) -> Estimate | None:
    """From the rows of one cohort and split. A refit on shared genes answers for its variant."""
    variants = metrics["variant"].str.removesuffix(REFIT)
    rows = metrics[(metrics["model"] == model) & (variants == variant) & (metrics["metric"] == metric)]
    return next((Estimate(row.value, row.ci_low, row.ci_high, row.n) for row in rows.itertuples()), None)


def risk_claims(
    metrics: pd.DataFrame, failures: dict[str, str], judge: Judge, patients: pd.Index
) -> Iterator[dict[str, object]]:
    split = metrics["split"].iloc[0]
    for claim, model, variant, metric in TESTS[split]:
        if (estimate := estimate_of(metrics, model, variant, metric)) is None:
            yield claim.untested(
                judge.cohort.name, failures.get(variant, "The cohort lacks the stages or the follow-up.")
            )
            continue
        notes = {
            "Nested cross-validation, where the paper used its training data.": split == "cv",
            "The paper's recipe, with the genes that it picks here.": variant == "paper",
            "The weights are fitted here.": variant == "published_genes",
            "Refitted on the genes that this cohort has.": (metrics["variant"] == variant + REFIT).any(),
        }
        # Only the paper's recipe uses NEDI.
        judged = judge if variant == "paper" else replace(judge, substitution="")
        yield judged(claim, estimate, patients, " ".join(note for note, applies in notes.items() if applies))
