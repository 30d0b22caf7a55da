"""The paper's recipe on one set of training patients: Mann-Whitney preselection, the lasso, then linear SVMs."""

from dataclasses import dataclass

import numpy as np
from scipy.stats import mannwhitneyu

from neuro_assets.catalog.settings.radiomics import Recipe
from neuro_assets.evaluation.splits import fold_numbers
from neuro_assets.methods.elastic_net import logistic_path, penalty_grid, tune_logistic
from neuro_assets.methods.linear_svm import CalibratedSvm, calibrate, fit_linear_svm

PENALTIES = 15
SMALLEST_PENALTY = 0.1
"""As a share of the penalty that leaves the lasso empty."""


@dataclass(frozen=True)
class Fit:
    """The columns of the signature, and for each group a machine on those columns followed by its clinical ones."""

    selected: np.ndarray
    machines: dict[str, CalibratedSvm]


def preselect(x: np.ndarray, positive: np.ndarray, recipe: Recipe) -> np.ndarray:
    """The columns that pass the Mann-Whitney test, best first. If none does, the best one stands in."""
    p_values = np.nan_to_num(mannwhitneyu(x[positive], x[~positive], method="asymptotic").pvalue, nan=1.0)
    order = np.argsort(p_values, kind="stable")
    return order[: np.clip((p_values < recipe.p_value).sum(), 1, recipe.max_candidates)]


def _kept(candidates: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return candidates[weights != 0] if weights.any() else candidates[:1]


def fit_recipe(
    x: np.ndarray, positive: np.ndarray, groups: dict[str, np.ndarray], recipe: Recipe, seed: int = 0
) -> Fit:
    """`groups` holds each model's clinical columns. All of them share the signature's features, as in the paper.

    Margins of the patients that the features were selected on are too confident. So each machine is calibrated on
    inner folds that repeat the selection, at the same penalty, without the patients they test.
    """
    fold = fold_numbers(positive, k=recipe.inner_folds, seed=seed)[0]
    candidates = preselect(x, positive, recipe)
    grid = penalty_grid(x[:, candidates], positive, count=PENALTIES, ratio=SMALLEST_PENALTY)
    lasso = tune_logistic(x[:, candidates], positive, fold, penalties=grid)
    selected = _kept(candidates, lasso.weights)

    margins = {group: np.empty(len(x)) for group in groups}
    for held in fold == np.unique(fold)[:, None]:
        known, labels = x[~held], positive[~held]
        passed = preselect(known, labels, recipe)
        path = logistic_path(known[:, passed], labels, penalties=grid[grid >= lasso.penalty])
        signature = x[:, _kept(passed, path.weights[-1])]
        for group, clinical in groups.items():
            design = np.hstack([signature, clinical])
            rule = fit_linear_svm(design[~held], labels, recipe.cost)
            margins[group][held] = rule.margin(design[held])
    machines = {
        group: CalibratedSvm(
            fit_linear_svm(np.hstack([x[:, selected], clinical]), positive, recipe.cost),
            calibrate(margins[group], positive),
        )
        for group, clinical in groups.items()
    }
    return Fit(selected, machines)
