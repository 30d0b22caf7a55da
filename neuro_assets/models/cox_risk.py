"""A risk score that is linear in log2 expression: the log hazard ratio against the average training patient."""

from typing import Literal

import numpy as np
import pandas as pd

from neuro_assets.errors import Unsuited
from neuro_assets.methods.ranks import rank
from neuro_assets.models.model import Model

Basis = Literal["frozen", "rank", "in_cohort"]


class CoxRisk(Model):
    """Each gene's weight, with its mean and standard deviation in the training cohort, which was measured in `unit`."""

    kind: Literal["cox_risk"] = "cox_risk"
    modality: str = "expression"
    unit: str
    genes: tuple[str, ...]
    weights: tuple[float, ...]
    means: tuple[float, ...]
    deviations: tuple[float, ...]
    min_coverage: float

    def terms(self) -> pd.DataFrame:
        return pd.DataFrame({"term": self.genes, "weight": self.weights})

    def basis_for(self, unit: str, *, centred: bool) -> Basis:
        """The best way to score such data that makes no false comparison with the training cohort."""
        if centred:
            return "in_cohort"
        return "frozen" if unit and unit.casefold() == self.unit.casefold() else "rank"

    def score_name(self, basis: Basis) -> str:
        return self.name if basis == "frozen" else f"{self.name}_{basis}"

    def score(self, expression: pd.DataFrame, basis: Basis = "frozen") -> pd.DataFrame:
        """Score genes x samples, giving the column `score_name(basis)` and `coverage`.

        `frozen` needs the model's unit. `rank` first gives each gene the training mean that has its rank within the
        sample, and orders the samples of any one unit. `in_cohort` standardises each gene over these samples. A missing
        gene counts as average, and a sample below `min_coverage` gets NaN.
        """
        rows = expression.index.get_indexer(self.genes)
        values = expression.to_numpy()[rows[rows >= 0]].astype(float)
        weights, means, deviations = np.array([self.weights, self.means, self.deviations])[:, rows >= 0]
        known = ~np.isnan(values)
        coverage = known.sum(axis=0) / len(self.genes)
        if coverage.max() < self.min_coverage:
            raise Unsuited(
                f"Too few genes for {self.name}: the data have {coverage.max():.0%} of the model's "
                f"{len(self.genes):,} genes, and a score needs at least {self.min_coverage:.0%}."
            )
        if basis == "in_cohort":
            if values.shape[1] < 2:
                raise Unsuited(f"{self.score_name(basis)} compares samples with each other, and there is only one.")
            genes = pd.DataFrame(values.T)
            values = ((genes - genes.mean()) / genes.std(ddof=0)).to_numpy().T * deviations[:, None] + means[:, None]
        elif basis == "rank":
            for sample, has in zip(values.T, known.T, strict=True):
                if has.any():
                    sample[has] = np.interp(rank(sample[has]), np.arange(1, has.sum() + 1), np.sort(means[has]))
        risk = np.where(coverage >= self.min_coverage, weights @ np.nan_to_num(values - means[:, None]), np.nan)
        return pd.DataFrame({self.score_name(basis): risk, "coverage": coverage}, expression.columns.rename("sample"))
