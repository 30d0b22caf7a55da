"""An index that is a sample's Spearman correlation with a weight per gene, such as NEDI."""

from typing import Literal

import numpy as np
import pandas as pd

from neuro_assets.errors import Unsuited
from neuro_assets.ingest.scale import CENTRED_BELOW
from neuro_assets.methods.spearman import spearman
from neuro_assets.models.model import Model


class RankIndex(Model):
    """The weights, the training set's mean profile, and the correlations that 0 and 1 stand for."""

    kind: Literal["rank_index"] = "rank_index"
    modality: str = "expression"
    genes: tuple[str, ...]
    weights: tuple[float, ...]
    mean_profile: tuple[float, ...]
    zero: float
    one: float
    min_coverage: float
    min_coverage_in_cohort: float

    @property
    def in_cohort(self) -> str:
        return f"{self.name}_in_cohort"

    def terms(self) -> pd.DataFrame:
        return pd.DataFrame({"term": self.genes, "weight": self.weights})

    def score(self, expression: pd.DataFrame, *, centred: bool = False) -> pd.DataFrame:
        """Score genes x samples on any monotone scale, giving the index, its `_in_cohort` twin and `coverage`.

        The index is linear in the correlation, frozen at training and never clipped. It is NaN for data `centred` per
        gene, and for a sample below `min_coverage`. The twin is the min-max over these samples, and is NaN for one
        sample alone or below `min_coverage_in_cohort`.
        """
        rows = expression.index.get_indexer(self.genes)
        shared = rows >= 0
        values = expression.to_numpy()[rows[shared]].T
        coverage = (~np.isnan(values)).sum(axis=1) / len(self.genes)
        if coverage.max() < self.min_coverage_in_cohort:
            raise Unsuited(
                f"Too few genes for {self.name}: the data have {coverage.max():.0%} of the model's "
                f"{len(self.genes):,} genes, and a score needs at least {self.min_coverage_in_cohort:.0%}."
            )
        correlation, typical = spearman(values, np.array([self.weights, self.mean_profile])[:, shared]).T
        correlation[coverage < self.min_coverage_in_cohort] = np.nan
        if np.isnan(correlation).all():
            raise Unsuited(f"No sample can be ranked for {self.name}: each has one value for all genes.")
        if not centred and np.nanmedian(typical) < CENTRED_BELOW:
            raise Unsuited(
                f"The values look centred per gene: their correlation with a typical profile is "
                f"{np.nanmedian(typical):.2f}, where abundances give over {CENTRED_BELOW}. "
                "Supply uncentred values, or declare the scale as `centred` for a score within the cohort."
            )
        low, high = np.nanmin(correlation), np.nanmax(correlation)
        comparable = (coverage >= self.min_coverage) & (not centred)
        return pd.DataFrame(
            {
                self.name: np.where(comparable, (correlation - self.zero) / (self.one - self.zero), np.nan),
                self.in_cohort: (correlation - low) / (high - low) if high > low else np.nan,
                "coverage": coverage,
            },
            index=expression.columns.rename("sample"),
        )
