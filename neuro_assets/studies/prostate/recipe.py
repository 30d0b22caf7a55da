"""Fitting the elastic net on a list of genes, or on the best-sized top of a ranking."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier

from neuro_assets.catalog.settings.prostate import Method
from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.nested import by_repeat, cross_predict
from neuro_assets.evaluation.splits import Split, fold_numbers
from neuro_assets.methods.elastic_net import TunedLogistic, penalty_grid, tune_logistic
from neuro_assets.models.marker_logistic import MarkerLogistic, sample_levels
from neuro_assets.studies.prostate.training import Training

MIN_GENES = 2
PENALTIES = 20


@dataclass(frozen=True)
class Fit:
    genes: pd.Index
    """The candidates. The penalty may leave some of them without a weight."""
    tuned: TunedLogistic


@dataclass(frozen=True)
class Recipe:
    training: Training
    settings: Method

    def measured(self, genes: Iterable[str]) -> pd.Index:
        """Those of `genes` that training has, in their order."""
        listed = pd.Index(list(genes)).unique()
        return listed[listed.isin(self.training.expression.index)]

    def fit(self, genes: pd.Index, rows: np.ndarray, repeats: int = 1) -> Fit:
        """The penalty is the largest within one standard error of the best, in folds of these rows alone."""
        if len(genes) < MIN_GENES:
            raise Unsuited(f"A model needs at least {MIN_GENES} measured genes, and there are {len(genes)}.")
        x, y, mixing = self.training.values(genes)[rows], self.training.positive[rows], self.settings.mixing
        inner = fold_numbers(y, self.training.patients[rows], k=self.settings.folds, repeats=repeats, seed=1)
        return Fit(genes, tune_logistic(x, y, inner, mixing, penalty_grid(x, y, mixing, PENALTIES)))

    def fit_sizes(self, ranking: pd.Index, rows: np.ndarray, repeats: int = 1) -> dict[int, Fit]:
        """A fit on the top of `ranking` for each of the study's sizes, as far as it reaches."""
        sizes = sorted({min(size, len(ranking)) for size in self.settings.sizes})
        return {size: self.fit(ranking[:size], rows, repeats) for size in sizes}

    def predict(self, fit: Fit, rows: np.ndarray) -> np.ndarray:
        return fit.tuned.probability(self.training.values(fit.genes)[rows])

    def forest(self, genes: pd.Index, train: np.ndarray, test: np.ndarray) -> np.ndarray:
        x = self.training.values(genes)
        forest = RandomForestClassifier(self.settings.trees, random_state=0).fit(
            x[train], self.training.positive[train]
        )
        return forest.predict_proba(x[test])[:, 1]

    def out_of_fold(self, genes: pd.Index, splits: Sequence[Split]) -> np.ndarray:
        """Repeats by samples, for genes that were chosen without these samples."""
        predictions = cross_predict(lambda train, test: {"p": self.predict(self.fit(genes, train), test)}, splits)
        return by_repeat(predictions, "p")

    def model(self, fit: Fit, name: str) -> MarkerLogistic:
        """A fit on all the training samples, frozen."""
        expression, used = self.training.expression, fit.tuned.weights != 0
        profile = pd.Series(expression.to_numpy().mean(axis=1, dtype=float), expression.index).round(4)
        levels = sample_levels(expression, profile)
        return MarkerLogistic(
            name=name,
            study="prostate",
            trained_on=tuple(cohort.name for cohort in self.training.cohorts),
            positive=self.settings.positive,
            unit=self.training.unit,
            intercept=round(fit.tuned.intercept, 8),
            genes=tuple(fit.genes[used]),
            weights=tuple(fit.tuned.weights[used].round(10)),
            sds=tuple(self.training.values(fit.genes[used]).std(axis=0).round(6)),
            profile=profile.to_dict(),
            levels=None if np.isnan(levels).any() else (round(levels.min() - 0.01, 4), round(levels.max() + 0.01, 4)),
        )


def best_size(fits: dict[int, Fit]) -> Fit:
    """The fit whose genes reach the lowest cross-validated deviance; of equals, the smallest."""
    return min(fits.values(), key=lambda fit: fit.tuned.deviance.min())
