"""A logistic model on the log2 values of a few marker genes, with a rank-based score for data in other units."""

from collections.abc import Iterable
from typing import Literal

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import expit

from neuro_assets.errors import Unsuited
from neuro_assets.models.model import Model

MIN_COVERAGE = 0.9
MIN_COVERAGE_RANK = 0.5
MIN_COVERAGE_IN_COHORT = 0.15
MIN_GENES_TO_RANK = 10
MIN_GENES_FOR_LEVEL = 50
DECLARED_SLACK = 1.0
"""How far, in log2, a sample's level may lie outside the training samples' when its unit is declared to be theirs."""


def sample_levels(expression: pd.DataFrame, profile: pd.Series) -> np.ndarray:
    """Each sample's median distance from the profile over expressed genes, or NaN if too few are measured.

    A change of unit moves all genes together, and biology moves few, so this tells units apart.
    """
    shared = profile.index[profile >= profile.median()].intersection(expression.index)
    distance = expression.loc[shared].sub(profile[shared], axis=0)
    return distance.median().where(distance.count() >= MIN_GENES_FOR_LEVEL).to_numpy(float)


class MarkerLogistic(Model):
    """Weights per log2 unit, with each marker's training mean and SD, and the training set's mean profile."""

    kind: Literal["marker_logistic"] = "marker_logistic"
    modality: str = "expression"
    positive: str
    unit: str
    intercept: float
    genes: tuple[str, ...]
    weights: tuple[float, ...]
    sds: tuple[float, ...]
    profile: dict[str, float]
    levels: tuple[float, float] | None
    """The range of `sample_levels` in training."""

    @property
    def by_rank(self) -> str:
        return f"{self.name}_rank"

    @property
    def in_cohort(self) -> str:
        return f"{self.name}_in_cohort"

    def terms(self) -> pd.DataFrame:
        return pd.DataFrame({"term": ["(intercept)", *self.genes], "weight": [self.intercept, *self.weights]})

    def coverage(self, measured: np.ndarray) -> np.ndarray:
        """The share of the model's standardised weight that is on measured markers (samples by markers)."""
        importance = np.abs(self.weights) * self.sds
        return 1 - ~measured @ importance / (importance.sum() or 1)

    def score(self, expression: pd.DataFrame, *, unit: str = "", centred: bool = False) -> pd.DataFrame:
        """Score genes x samples in log2, giving the probability, `predicted`, the `_rank` score and `coverage`.

        The probability and the call are only for samples in the model's unit. With no `unit` declared, a sample must
        lie within the training samples' levels. Data `centred` per gene, or with under half of the model's weight,
        get only the `_in_cohort` score, which depends on the other samples.
        """
        markers = expression.reindex(self.genes).to_numpy(float).T
        coverage = self.coverage(~np.isnan(markers))
        self._require(coverage.max(), MIN_COVERAGE_IN_COHORT)
        scores = pd.DataFrame(np.nan, expression.columns.rename("sample"), [self.name, self.by_rank])
        if not centred:
            comparable = (coverage >= MIN_COVERAGE) & self._in_unit(expression, unit)
            scores[self.name] = np.where(comparable, expit(self._log_odds(markers)), np.nan)
            shared = expression.loc[expression.index.intersection(list(self.profile))]
            ranked = self._rank_scores(shared.to_numpy().T, shared.index)
            scores[self.by_rank] = np.where(coverage >= MIN_COVERAGE_RANK, ranked, np.nan)
        if scores.isna().all(axis=None):
            if len(scores) < 2:
                raise Unsuited(f"These data allow only {self.in_cohort}, which compares samples: give at least two.")
            relative = pd.DataFrame(markers).pipe(lambda values: (values - values.mean()) / values.std())
            total = relative.fillna(0).to_numpy() @ np.multiply(self.weights, self.sds)
            scores[self.in_cohort] = np.where(coverage >= MIN_COVERAGE_IN_COHORT, total, np.nan)
        calls = pd.Series(np.where(scores[self.name] >= 0.5, self.positive, f"non-{self.positive}"), scores.index)
        scores.insert(1, "predicted", calls.where(scores[self.name].notna()))
        return scores.assign(coverage=coverage.round(6))

    def score_cells(self, counts: sparse.csr_array, genes: pd.Index) -> pd.DataFrame:
        """The `_rank` score and `coverage` of each row of cells x genes. A listed gene without a count ranks lowest."""
        coverage = float(self.coverage(pd.Index(self.genes).isin(genes)))
        self._require(coverage, MIN_COVERAGE_RANK)
        shared = np.flatnonzero(genes.isin(list(self.profile)))
        blocks = (counts[start : start + 500][:, shared].toarray() for start in range(0, counts.shape[0], 500))
        scores = self._rank_scores((cell for block in blocks for cell in block), genes[shared])
        return pd.DataFrame({self.by_rank: scores, "coverage": round(coverage, 6)})

    def _require(self, coverage: float, least: float) -> None:
        if coverage < least:
            raise Unsuited(
                f"Too few genes for {self.name}: the data have {max(coverage, 0):.0%} of the model's weight, and a "
                f"score needs at least {least:.0%}. Its genes are {', '.join(self.genes)}."
            )

    def _log_odds(self, markers: np.ndarray) -> np.ndarray:
        """A marker that was not measured counts as average in training, never as zero."""
        means = [self.profile[gene] for gene in self.genes]
        return (np.where(np.isnan(markers), means, markers) * self.weights).sum(axis=1) + self.intercept

    def _in_unit(self, expression: pd.DataFrame, unit: str) -> np.ndarray:
        if unit and self.unit and unit.casefold() != self.unit.casefold():
            return np.zeros(expression.shape[1], bool)
        declared = bool(unit and self.unit)
        if self.levels is None:
            return np.full(expression.shape[1], declared)
        level, slack = sample_levels(expression, pd.Series(self.profile)), DECLARED_SLACK * declared
        return np.where(
            np.isnan(level), declared, (level >= self.levels[0] - slack) & (level <= self.levels[1] + slack)
        )

    def _rank_scores(self, samples: Iterable[np.ndarray], genes: pd.Index) -> np.ndarray:
        """The log-odds after each value is replaced by the profile's value of the same rank. Ties share their mean."""
        profile = np.array([self.profile[gene] for gene in genes])
        order, positions = profile.argsort(), genes.get_indexer(self.genes)
        all_totals = np.append(0, profile[order].cumsum())
        mapped, can_rank = [], []
        for sample in samples:
            measured = ~np.isnan(sample)
            totals = all_totals if measured.all() else np.append(0, profile[order[measured[order]]].cumsum())
            ordered, own = np.sort(sample[measured]), np.where(positions >= 0, sample[positions], np.nan)
            below, through = ordered.searchsorted(own, "left"), ordered.searchsorted(own, "right")
            mapped.append((totals[through] - totals[below]) / np.where(np.isnan(own), np.nan, through - below))
            can_rank.append(len(ordered) >= MIN_GENES_TO_RANK and ordered[0] < ordered[-1])
        return np.where(can_rank, self._log_odds(np.array(mapped)), np.nan)
