"""One model's scores on one cohort, and what they can be judged by."""

from dataclasses import dataclass, field

import pandas as pd
from scipy.special import logit

from neuro_assets.evaluation.intervals import Estimate
from neuro_assets.evaluation.metrics import rate
from neuro_assets.evaluation.two_classes import ordering, performance
from neuro_assets.models.marker_logistic import MIN_COVERAGE, MarkerLogistic
from neuro_assets.warehouse.cohort import Cohort


@dataclass
class Scored:
    """One model on the cohort. `basis` is the best score that most of the samples have."""

    model: MarkerLogistic
    cohort: Cohort
    scores: pd.DataFrame = field(init=False)

    def __post_init__(self) -> None:
        unit = self.cohort.unit if self.cohort.scale == "log2" else self.cohort.scale
        self.scores = self.model.score(self.cohort.expression, unit=unit, centred=self.cohort.centred)

    @property
    def basis(self) -> str:
        if self.scores[self.model.name].notna().mean() >= MIN_COVERAGE:
            return "log_odds"
        return "in_cohort" if self.model.in_cohort in self.scores else "rank"

    @property
    def column(self) -> str:
        return self.model.name if self.basis == "log_odds" else f"{self.model.name}_{self.basis}"

    @property
    def values(self) -> pd.Series:
        values = self.scores[self.column].dropna()
        return logit(values.clip(1e-12, 1 - 1e-12)) if self.basis == "log_odds" else values

    def estimates(self, samples: pd.DataFrame, primaries: pd.DataFrame) -> dict[str, Estimate]:
        values, estimates = self.scores[self.column].dropna(), {}
        samples, primaries = (rows[rows.index.isin(values.index)] for rows in (samples, primaries))
        if samples["positive"].nunique() == 2:
            measure = performance if self.basis == "log_odds" else ordering
            truth, patients = samples["positive"].to_numpy(bool), samples["patient"].to_numpy()
            estimates = measure(truth, values[samples.index].to_numpy(), patients)
        if self.basis == "log_odds" and len(primaries):
            estimates["false_positive_rate"] = rate(values[primaries.index] >= 0.5, primaries["patient"])
        return estimates


def score_rows(model: MarkerLogistic, scores: pd.DataFrame) -> pd.DataFrame:
    """Rows of the table `scores`."""
    rows = scores.drop(columns="predicted").reset_index().melt(["sample", "coverage"], var_name="score")
    return rows.dropna(subset="value").assign(model_hash=model.digest)
