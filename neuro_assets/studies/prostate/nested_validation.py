"""The model `nepc`, and its performance when genes, size and penalty are all chosen inside each fold."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import logit

from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.metrics import auprc_difference, metric_row, rate
from neuro_assets.evaluation.nested import by_repeat, cross_predict
from neuro_assets.evaluation.papers.prostate import BEATS_FOREST, NE_SAMPLES_HIGHER
from neuro_assets.evaluation.splits import Split, holdout, leave_groups_out
from neuro_assets.evaluation.two_classes import ordering, performance
from neuro_assets.studies.prostate.discovery import Discovery
from neuro_assets.studies.prostate.judging import Row, judge, metric_rows
from neuro_assets.studies.prostate.model_report import model_sections
from neuro_assets.studies.prostate.recipe import Recipe, best_size
from neuro_assets.studies.prostate.training import Training
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.tables.core import CLAIMS, METRICS, PREDICTIONS
from neuro_assets.warehouse.tables.prostate import NEPC_SET_SCORES, NEPC_SUBGROUPS

PAPER_TEST_SHARE = 0.25
MIN_SUBGROUP = 5


def train(discovery: Discovery) -> Result:
    training, settings = discovery.training, discovery.settings
    recipe, truth, patients = Recipe(training, settings), training.positive, training.patients
    ranking = discovery.rankings([training.rows])[0]
    fit = best_size(recipe.fit_sizes(ranking, training.rows, settings.repeats))
    model = recipe.model(fit, "nepc")

    splits = training.splits(settings.folds, settings.repeats)
    nested = nested_predictions(discovery, splits)
    variants = {name: by_repeat(nested, name) for name in nested.columns.difference(["row", "repeat", "fold"])}
    variants["random_forest"] = variants["random_forest"][:1]
    estimates = {name: performance(truth, scores, patients) for name, scores in variants.items()}
    metrics = [row for name, values in estimates.items() for row in metric_rows(values, name, training.name, "cv")]
    metrics += _paper_metrics(recipe, ranking[: settings.signature_size], splits) + _left_out_cohorts(discovery)
    apparent = performance(truth, recipe.predict(fit, training.rows), patients)
    metrics += metric_rows(apparent, "default", training.name, "apparent")

    fitted_on = [cohort for cohort in training.cohorts if cohort.name in training.matrices]
    over_forest = auprc_difference(truth, variants["default"][:1], variants["random_forest"], patients)
    claims = [
        judge(NE_SAMPLES_HIGHER, fitted_on, estimates["default"]["auc"], settings, "Out-of-fold scores."),
        judge(BEATS_FOREST, fitted_on, over_forest, settings),
    ]
    predictions = pd.concat(
        prediction_rows(training, nested[["row", "repeat", "fold"]], nested[name], name, settings.positive)
        for name in ("default", "without_liver", "random_forest")
    )
    subgroups = pd.DataFrame(
        row for name in ("default", "without_liver") for row in _subgroups(recipe, name, variants[name])
    )
    tables = {
        METRICS: metrics,
        CLAIMS: claims,
        PREDICTIONS: predictions,
        NEPC_SUBGROUPS: subgroups,
        NEPC_SET_SCORES: out_of_fold_scores(training, "default", variants["default"], "cv"),
    }
    sections = model_sections(recipe, model, len(fit.genes), pd.DataFrame(metrics), variants["default"], subgroups)
    return Result(tables, sections, [model])


def nested_predictions(discovery: Discovery, splits: Sequence[Split]) -> pd.DataFrame:
    """Out-of-fold probabilities, a column per variant. The forest, which is slow, is grown in the first repeat only."""
    recipe = Recipe(discovery.training, discovery.settings)
    rankings = discovery.rankings([split.train for split in splits])
    known = {
        split.test.tobytes(): (split, ranking) for split, ranking in zip(splits[::-1], rankings[::-1], strict=True)
    }

    def predict(train: np.ndarray, test: np.ndarray) -> dict[str, np.ndarray]:
        split, ranking = known[test.tobytes()]
        fits = recipe.fit_sizes(ranking, train)
        best, away = best_size(fits), ranking.drop(list(discovery.settings.site_genes), errors="ignore")
        is_same = away[: max(fits)].equals(ranking[: max(fits)])
        chosen = {"default": best, "without_liver": best if is_same else best_size(recipe.fit_sizes(away, train))}
        chosen |= {f"top{size}": fit for size, fit in fits.items()}
        forest = np.full(len(test), np.nan) if split.repeat else recipe.forest(best.genes, train, test)
        return {name: recipe.predict(fit, test) for name, fit in chosen.items()} | {"random_forest": forest}

    return cross_predict(predict, splits)


def prediction_rows(
    training: Training, places: pd.DataFrame, probability: pd.Series, variant: str, positive: str
) -> pd.DataFrame:
    rows = places.join(training.samples[["cohort", "sample"]], on="row").drop(columns="row")
    called = np.where(probability >= 0.5, positive, f"non-{positive}")
    return rows.assign(model="nepc", variant=variant, split="cv", predicted=called, probability=probability).dropna()


def out_of_fold_scores(training: Training, variant: str, probabilities: np.ndarray, split: str) -> pd.DataFrame:
    value = logit(probabilities.clip(1e-12, 1 - 1e-12)).mean(axis=0)
    return training.samples[["cohort", "sample"]].assign(variant=variant, split=split, basis="log_odds", value=value)


def _paper_metrics(recipe: Recipe, genes: pd.Index, splits: Sequence[Split]) -> list[Row]:
    """Genes chosen on all the samples, and then tested on some of them: by one split as in the paper, and by folds."""
    training = recipe.training
    split = holdout(training.positive, training.patients, test_share=PAPER_TEST_SHARE)
    probabilities = recipe.predict(recipe.fit(genes, split.train, recipe.settings.repeats), split.test)
    once = performance(training.positive[split.test], probabilities, training.patients[split.test])
    folded = performance(training.positive, recipe.out_of_fold(genes, splits), training.patients)
    return metric_rows(once, "paper", training.name, "apparent") + metric_rows(
        folded, "paper_folds", training.name, "apparent"
    )


def _left_out_cohorts(discovery: Discovery) -> list[Row]:
    """Each training cohort, tested on a model whose genes and weights come from the others."""
    training, recipe, rows = discovery.training, Recipe(discovery.training, discovery.settings), []
    for split in leave_groups_out(training.samples["cohort"]) if len(training.matrices) > 1 else ():
        try:
            fit = best_size(recipe.fit_sizes(discovery.rankings([split.train])[0], split.train))
            truth, patients = training.positive[split.test], training.patients[split.test]
            estimates = performance(truth, recipe.predict(fit, split.test), patients)
        except Unsuited:  # one side lacks a class; the report names the cohorts that have no such figure
            continue
        rows += metric_rows(estimates, "leave_cohort_out", training.samples["cohort"][split.test[0]], "external")
    return rows


def _subgroups(recipe: Recipe, variant: str, probabilities: np.ndarray) -> list[Row]:
    training, rows = recipe.training, []
    for variable in training.samples.columns.intersection(recipe.settings.subgroups):
        for subgroup, members in training.samples.groupby(variable).indices.items():
            if len(members) < MIN_SUBGROUP:
                continue
            truth, scores, patients = training.positive[members], probabilities[:, members], training.patients[members]
            estimates = {"false_positive_rate": rate(scores[:, ~truth] >= 0.5, patients[~truth])}
            if truth.any() and not truth.all():
                estimates |= ordering(truth, scores, patients)
            where = {"variant": variant, "variable": variable, "subgroup": subgroup, "positives": int(truth.sum())}
            rows += [metric_row(metric, estimate, **where) for metric, estimate in estimates.items()]
    return rows
