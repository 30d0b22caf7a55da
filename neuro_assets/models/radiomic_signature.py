"""A linear support vector machine on radiomic features and clinical variables, with calibrated probabilities.

signature = sum(weight * (feature - mean))
margin = signature + sum(weight * clinical variable) + intercept
probability = 1 / (1 + exp(-(slope * margin + offset)))
"""

from typing import Literal

import numpy as np
import pandas as pd
from scipy.special import expit

from neuro_assets.catalog.extraction import Extraction
from neuro_assets.catalog.grading import Coding, Outcome
from neuro_assets.catalog.spec import Spec
from neuro_assets.models.model import Model

THRESHOLD = 0.5


def softmax(margin: np.ndarray) -> np.ndarray:
    """The paper's value, the softmax of [-margin, margin]. It ranks cases as the probability does, but is none."""
    return expit(2 * margin)


class FeatureTerm(Spec):
    weight: float
    mean: float


class ClinicalTerm(Spec):
    weight: float
    coding: Coding
    usual: tuple[float, float]
    """The range that the nomogram draws."""


class RadiomicSignature(Model):
    """`extraction` is None for a model fitted to a table of features, which then scores only such tables."""

    kind: Literal["radiomic_signature"] = "radiomic_signature"
    disease: str
    outcome: Outcome
    phase: str
    extent: str
    extraction: Extraction | None
    features: dict[str, FeatureTerm]
    clinical: dict[str, ClinicalTerm]
    usual_signature: tuple[float, float]
    intercept: float
    slope: float
    offset: float

    def signature(self, features: pd.DataFrame) -> np.ndarray:
        """For each row of a cases-by-features frame."""
        weights, means = np.array([(term.weight, term.mean) for term in self.features.values()]).T
        return (features[list(self.features)].to_numpy(float) - means) @ weights

    def predict(self, features: pd.DataFrame, clinical: pd.DataFrame) -> pd.DataFrame:
        """`predicted`, `probability`, `signature` and `softmax`. A case that lacks any input gets no call."""
        signature = self.signature(features)
        weights = np.array([term.weight for term in self.clinical.values()])
        margin = signature + clinical[list(self.clinical)].to_numpy(float) @ weights + self.intercept
        probability = expit(self.slope * margin + self.offset)
        calls = pd.Series(class_names(self.outcome, probability), features.index).where(~np.isnan(margin))
        columns = {"predicted": calls, "probability": probability, "signature": signature, "softmax": softmax(margin)}
        return pd.DataFrame(columns, features.index)

    @property
    def baseline_log_odds(self) -> float:
        """The log odds when the signature and every clinical variable are zero."""
        return self.slope * self.intercept + self.offset

    def terms(self) -> pd.DataFrame:
        """The log odds per unit of each input, in its own unit."""
        inputs: dict[str, FeatureTerm | ClinicalTerm] = {**self.features, **self.clinical}
        weights = {name: self.slope * term.weight for name, term in inputs.items()}
        intercept = self.baseline_log_odds - sum(weights[name] * term.mean for name, term in self.features.items())
        return pd.DataFrame({"term": ["(intercept)", *weights], "weight": [intercept, *weights.values()]})


def class_names(outcome: Outcome, probability: np.ndarray) -> np.ndarray:
    return np.where(probability >= THRESHOLD, outcome.positive.name, outcome.negative.name)
