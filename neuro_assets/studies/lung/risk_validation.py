"""Nested cross-validation of the prognostic models, and the metrics of any set of their predictions."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.baselines import chance_range, random_signatures
from neuro_assets.evaluation.intervals import Estimate
from neuro_assets.evaluation.metrics import metric_row
from neuro_assets.evaluation.splits import Split, folds
from neuro_assets.evaluation.survival import MIN_EVENTS
from neuro_assets.methods.concordance import Concordance, c_index, mean_concordance, time_auc
from neuro_assets.methods.cox import fit_cox
from neuro_assets.methods.risk_sets import FollowUp, follow_up
from neuro_assets.methods.survival_calibration import survival_calibration
from neuro_assets.models.cox_nomogram import DAYS_PER_YEAR
from neuro_assets.studies.lung.risk_models import NOMOGRAM, fit_models
from neuro_assets.studies.lung.risk_training import Training

MEAN_AUC_YEARS = (1, 2, 3, 4)
PATIENTS_PER_GROUP, MAX_GROUPS = 40, 5


def outer_splits(training: Training) -> list[Split]:
    settings = training.settings
    return folds(training.outcome.event, k=settings.folds, repeats=settings.repeats, seed=settings.seed)


def cross_validate(training: Training) -> pd.DataFrame:
    """Out-of-fold predictions, with `repeat` and `fold`. The filter, network, screen and penalty are learned in each.

    Where the paper's recipe finds no gene, it predicts what is left: one risk for all, and a nomogram of stage alone.
    The paper's own genes are not here, as they were chosen with all of its patients in view.
    """
    parts = []
    for split in outer_splits(training):
        models, test = fit_models(training.rows(split.train), ("default", "paper")), training.rows(split.test)
        predicted = models.predict(test.patients, test.expression)
        stand_ins = []
        if "paper" not in models.risks:
            stand_ins.append(predicted[predicted["variant"] == "nedi"].assign(variant="paper", risk=0.0))
        if "paper" not in models.nomograms:
            stand_ins.append(predicted[predicted["variant"] == "stage"].assign(variant="paper"))
        parts.append(pd.concat([predicted, *stand_ins]).assign(repeat=split.repeat, fold=split.fold))
    return pd.concat(parts, ignore_index=True)


def random_baseline(training: Training, size: int, observed: float) -> Estimate:
    """The C-index of random sets of `size` variable genes, each in a Cox model on the first repeat's folds."""
    settings, outcome, genes = training.settings, training.outcome, training.variable_genes
    splits, reached = [split for split in outer_splits(training) if split.repeat == 0], []
    for chosen in random_signatures(len(genes), size, settings.random_signatures, settings.seed):
        values = training.values(genes[chosen])
        risk, fold = np.zeros((2, len(outcome)))
        for split in splits:
            fold[split.test] = split.fold
            with suppress(Unsuited):
                weights = fit_cox(values.iloc[split.train], outcome[split.train]).coefficients
                risk[split.test] = values.to_numpy()[split.test] @ weights.to_numpy()
        reached.append(c_index(risk, outcome, fold).value)
    return chance_range(reached, len(outcome), observed)


@dataclass(frozen=True)
class _Predictor:
    """One variant's predictions: each repeat's rows, in the order of `outcome`."""

    repeats: list[pd.DataFrame]
    outcome: FollowUp

    def c_index(self) -> Concordance:
        return mean_concordance([c_index(rows["risk"], self.outcome, rows["fold"]) for rows in self.repeats])

    def auc(self, years: float) -> Concordance:
        days = years * DAYS_PER_YEAR
        cases, controls = self.outcome.event & (self.outcome.time <= days), self.outcome.time > days
        if min(cases.sum(), controls.sum()) < MIN_EVENTS:
            raise Unsuited("Too few patients on one side of the horizon.")
        return mean_concordance([time_auc(rows["risk"], self.outcome, days, rows["fold"]) for rows in self.repeats])

    def mean_auc(self) -> Concordance:
        return mean_concordance([self.auc(years) for years in MEAN_AUC_YEARS])

    def mean(self, column: str | float) -> np.ndarray:
        return np.mean([rows[column] for rows in self.repeats], axis=0)

    def slope(self) -> Estimate:
        """The coefficient of the predictor in a Cox model: below 1 if its predictions are too extreme."""
        fits = [fit_cox(rows[["risk"]], self.outcome, rows["fold"]).terms.iloc[0] for rows in self.repeats]
        value, se = pd.DataFrame(fits)[["log_hr", "se"]].mean()
        return _interval(value, se, self.outcome)


def assess(
    predictions: pd.DataFrame, patients: pd.DataFrame, horizons: Sequence[float], *, cohort: str, split: str
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Rows of `metrics` and of `survival_calibration`. Patients are compared only within a fold, under one model.

    A metric that the follow-up cannot support is left out, and so is a variant that some fold could not fit.
    """
    if "fold" not in predictions:
        predictions = predictions.assign(repeat=0, fold=0)
    predictors = {}
    for key, rows in predictions.groupby(["model", "variant"]):
        if len(rows[["repeat", "fold"]].drop_duplicates()) == len(predictions[["repeat", "fold"]].drop_duplicates()):
            repeats = [part.sort_values("sample") for _, part in rows.groupby("repeat")]
            followed = patients.loc[repeats[0]["sample"]]
            predictors[key] = _Predictor(repeats, follow_up(followed["days"], followed["event"]))

    metrics, calibration = [], []
    for (model, variant), predictor in predictors.items():
        keys = {"model": model, "variant": variant, "cohort": cohort, "split": split}
        stage = predictors.get((NOMOGRAM, "stage")) if model == NOMOGRAM and variant != "stage" else None
        for metric, years, estimate in _metrics(predictor, stage, horizons):
            metrics.append(metric_row(metric, estimate, study="lung", horizon_days=years * DAYS_PER_YEAR, **keys))
        groups = int(np.clip(len(predictor.outcome) // PATIENTS_PER_GROUP, 1, MAX_GROUPS))
        for years in horizons if stage else ():
            if years in predictions and not np.isnan(chances := predictor.mean(years)).any():
                table = survival_calibration(chances, predictor.outcome, years * DAYS_PER_YEAR, groups)
                calibration += table.assign(horizon_days=years * DAYS_PER_YEAR, **keys).to_dict("records")
    return pd.DataFrame(metrics), pd.DataFrame(calibration)


def _metrics(
    predictor: _Predictor, stage: _Predictor | None, horizons: Sequence[float]
) -> Iterator[tuple[str, float, Estimate]]:
    outcome = predictor.outcome
    with suppress(Unsuited):
        yield "c_index", np.nan, _share(predictor.c_index(), outcome)
    for years in sorted({*horizons, *range(1, int(max(horizons)) + 1)}):
        with suppress(Unsuited):
            yield "auc", years, _share(predictor.auc(years), outcome)
    with suppress(Unsuited):
        yield "mean_auc", max(MEAN_AUC_YEARS), _share(predictor.mean_auc(), outcome)
    if stage and len(stage.outcome) == len(outcome):
        with suppress(Unsuited):
            gain = predictor.c_index() - stage.c_index()
            yield "c_index_gain", np.nan, _interval(gain.value, gain.se, outcome)
        with suppress(Unsuited):
            yield "calibration_slope", np.nan, predictor.slope()


def _interval(value: float, se: float, outcome: FollowUp) -> Estimate:
    """Student's, on the number of events: with few of them the standard error is itself uncertain."""
    half = float(special.stdtrit(outcome.events - 1, 0.975)) * se
    return Estimate(value, value - half, value + half, len(outcome))


def _share(found: Concordance, outcome: FollowUp) -> Estimate:
    """An interval on the logit scale, so that it stays between 0 and 1. At either end there is none."""
    if not 0 < found.value < 1:
        return Estimate(found.value, np.nan, np.nan, len(outcome))
    logit = _interval(special.logit(found.value), found.se / (found.value * (1 - found.value)), outcome)
    return Estimate(found.value, float(special.expit(logit.ci_low)), float(special.expit(logit.ci_high)), logit.n)
