"""From each recipe's signature to its risk score and nomogram, and their predictions beside the baselines'."""

from collections.abc import Collection, Iterable
from typing import Any

import numpy as np
import pandas as pd
from pydantic import BaseModel

from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.covariates import pooled_levels
from neuro_assets.methods.cox import baseline_hazard, fit_cox
from neuro_assets.models.cox_nomogram import DAYS_PER_YEAR, CoxNomogram
from neuro_assets.models.cox_risk import Basis, CoxRisk
from neuro_assets.studies.lung.risk_recipes import RECIPES
from neuro_assets.studies.lung.risk_training import Training

RISK, NOMOGRAM = "nedi_risk", "nedi_nomogram"
REFIT = "_refit"
"""Ends the name of a variant that was trained again on the genes that a validation cohort has."""
VARIANT_WORDS = {"default": "the default recipe", "paper": "the paper's recipe", "published_genes": "the paper's genes"}
VARIANTS_FILE = "variants.json"


class RiskModels(BaseModel):
    """By variant. The nomogram `stage` is the baseline, which gives the genes no weight."""

    risks: dict[str, CoxRisk]
    nomograms: dict[str, CoxNomogram]
    nedi_log_hr: float
    failures: dict[str, str]
    """Why a variant, or its nomogram, is missing."""

    def failure_notes(self) -> list[str]:
        return [
            f"Not every model could be built from {VARIANT_WORDS[name]}. {reason}"
            for name, reason in self.failures.items()
        ]

    def replacing(self, variants: Collection[str], other: "RiskModels") -> "RiskModels":
        """These models, with `variants` as `other` has or lacks them."""
        fields = {}
        for field in ("risks", "nomograms", "failures"):
            fields[field] = {name: value for name, value in getattr(self, field).items() if name not in variants}
            fields[field] |= {name: value for name, value in getattr(other, field).items() if name in variants}
        return self.model_copy(update=fields)

    def predict(self, patients: pd.DataFrame, expression: pd.DataFrame, basis: Basis = "frozen") -> pd.DataFrame:
        """Rows of `model, variant, sample, risk`; a nomogram's also have the survival at each year of its baseline."""
        scores = {name: model.score(expression, basis).iloc[:, 0] for name, model in self.risks.items()}
        scores["nedi"] = self.nedi_log_hr * patients["nedi"]
        parts = {(RISK, name): score.to_frame("risk") for name, score in scores.items()}
        for name, nomogram in self.nomograms.items():
            predictor = nomogram.predictor(scores.get(name, scores["default"]), patients["stage"])
            parts[NOMOGRAM, name] = nomogram.survival(predictor).assign(risk=predictor)
        return pd.concat(parts, names=["model", "variant", "sample"]).reset_index().dropna(subset="risk")


def fit_models(training: Training, variants: Iterable[str] = tuple(RECIPES)) -> RiskModels:
    """Fit each variant. Only a failure of the default's risk score ends the others."""
    risks, nomograms, failures = {}, {}, {}
    for variant in variants:
        try:
            signature = RECIPES[variant](training)
            risks[variant] = _risk_model(training, signature.weights)
            if variant == "default":
                nomograms["stage"] = _nomogram(training, risks[variant], None)
            nomograms[variant] = _nomogram(training, risks[variant], signature.scores)
        except Unsuited as reason:
            if "default" not in risks:
                raise
            failures[variant] = str(reason)
    nedi = fit_cox(training.patients[["nedi"]], training.outcome).coefficients["nedi"]
    return RiskModels(risks=risks, nomograms=nomograms, nedi_log_hr=nedi, failures=failures)


def _origin(training: Training) -> dict[str, Any]:
    return {"study": "lung", "trained_on": (training.cohort.name,), "simulated": training.cohort.simulated}


def _rounded(values: np.ndarray) -> tuple[float, ...]:
    """Six digits keep the model's file small."""
    return tuple(float(f"{value:.6g}") for value in values.tolist())


def _risk_model(training: Training, weights: pd.Series) -> CoxRisk:
    values = training.values(weights.index).to_numpy()
    return CoxRisk(
        **_origin(training),
        name=RISK,
        unit=training.cohort.unit if training.cohort.scale == "log2" else "",
        genes=tuple(weights.index),
        weights=_rounded(weights.to_numpy()),
        means=_rounded(values.mean(axis=0, dtype=float)),
        deviations=_rounded(values.std(axis=0, dtype=float)),
        min_coverage=training.settings.min_coverage,
    )


def _nomogram(training: Training, risk: CoxRisk, scores: np.ndarray | None) -> CoxNomogram:
    stage, outcome = training.patients["stage"], training.outcome
    levels = pooled_levels(stage, outcome.event)
    if len(set(levels.values())) < 2:
        raise Unsuited("A nomogram needs at least two stages with enough events in the training cohort.")
    design = pd.get_dummies(stage.astype(object).map(levels), drop_first=True, dtype=float)
    if scores is not None:
        design["risk"] = scores
    weights, years = fit_cox(design, outcome).coefficients, training.settings.horizon_years
    hazards = baseline_hazard((design @ weights).to_numpy(), outcome, np.multiply(years, DAYS_PER_YEAR))
    return CoxNomogram(
        **_origin(training),
        name=NOMOGRAM,
        risk=risk,
        risk_weight=weights.get("risk", 0.0),
        stages={level: weights.get(group, 0.0) for level, group in levels.items()},
        baseline={year: hazard for year, hazard in zip(years, hazards, strict=True) if not np.isnan(hazard)},
    )
