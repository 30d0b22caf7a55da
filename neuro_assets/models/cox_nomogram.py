"""Survival from stage and a gene risk score."""

from typing import Literal

import numpy as np
import pandas as pd

from neuro_assets.models.cox_risk import CoxRisk
from neuro_assets.models.model import Model

DAYS_PER_YEAR = 365.25


class CoxNomogram(Model):
    """A Cox model whose predictor is a stage's log hazard ratio plus `risk_weight` times the score of `risk`."""

    kind: Literal["cox_nomogram"] = "cox_nomogram"
    modality: str = "expression"
    risk: CoxRisk
    risk_weight: float
    stages: dict[str, float]
    baseline: dict[float, float]
    """The cumulative hazard at a predictor of zero, by year. Years past the training follow-up are absent."""

    def terms(self) -> pd.DataFrame:
        weights = {f"stage {stage}": weight for stage, weight in self.stages.items()} | {
            self.risk.name: self.risk_weight
        }
        return pd.DataFrame(weights.items(), columns=["term", "weight"])

    def predictor(self, risk: pd.Series, stage: pd.Series) -> pd.Series:
        """The log hazard ratio. It is NaN for a stage that is unknown, or that no training patient had."""
        return stage.astype(object).map(self.stages).astype(float) + self.risk_weight * risk

    def survival(self, predictor: pd.Series) -> pd.DataFrame:
        """The chance of being free of the event, with a column for each year of `baseline`."""
        chances = {years: np.exp(-hazard * np.exp(predictor)) for years, hazard in self.baseline.items()}
        return pd.DataFrame(chances, predictor.index)
