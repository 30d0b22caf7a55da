"""Fit the hierarchy of linear SVMs three ways: on the paper's miRNAs, on a small panel, and on all miRNAs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from neuro_assets.catalog.settings.mirna import Comparison, Settings
from neuro_assets.errors import Unsuited
from neuro_assets.methods.ensemble_ranking import rank_features
from neuro_assets.methods.forward_selection import forward_selection
from neuro_assets.methods.linear_svm import Calibration, LinearRule, calibrate, fit_linear_svm, held_out_margins
from neuro_assets.models.mirna_classifier import Node
from neuro_assets.studies.mirna.profiles import Profiles

COSTS = (0.001, 0.01, 1.0)
MAX_PER_NODE = 6
SLACK = 1.0
"""A smaller panel is preferred unless a larger one lowers the summed held-out log loss by more than this."""


@dataclass(frozen=True)
class Trial:
    """One way to fit a node, and how it did on the training samples when each was held out."""

    columns: list[int]
    cost: float
    calibration: Calibration
    errors: int
    log_loss: float
    n: int


@dataclass(frozen=True)
class Hierarchy:
    nodes: tuple[Node, ...]
    errors: int
    log_loss: float


@dataclass(frozen=True)
class Hierarchies:
    variants: dict[str, Hierarchy]
    search: pd.DataFrame
    """Each node's held-out results for every panel size."""

    @property
    def best(self) -> str:
        """The variant with the fewest held-out errors in training, then the lowest log loss."""
        return min(self.variants, key=lambda name: (self.variants[name].errors, self.variants[name].log_loss))


def fit_hierarchies(sites: Profiles, settings: Settings) -> Hierarchies:
    """Learn the filter, the rankings, the panels, the penalties and the probabilities from these samples alone."""
    features = sites.expressed(settings, known_only=True)
    if features.empty:
        raise Unsuited("No human miRNA passes the expression filter.")
    tasks, panels, penalties = {}, {}, {}
    for name, comparison in settings.hierarchy.items():
        covered, first = filled_sides(sites, comparison, 3)
        x, folds = covered.values(features, settings.floor).to_numpy(), covered.fold_numbers(settings)
        tasks[name] = x, first
        panels[name] = _panel_trials(x, first, folds, settings)
        trials = [
            _trial(list(range(len(features))), cost, held_out_margins(x, first, folds, cost), first) for cost in COSTS
        ]
        penalties[name] = min(trials, key=lambda trial: trial.log_loss)

    def build(chosen: dict[str, Trial]) -> Hierarchy:
        nodes = []
        for name, trial in chosen.items():
            x, first = tasks[name]
            rule = trial.calibration.log_odds(fit_linear_svm(x[:, trial.columns], first, trial.cost))
            nodes.append(_node(name, settings.hierarchy[name], features[trial.columns], rule))
        return Hierarchy(tuple(nodes), sum(t.errors for t in chosen.values()), sum(t.log_loss for t in chosen.values()))

    smallest = _smallest_panel(panels, settings.max_panel)
    search = pd.DataFrame(
        [
            (name, len(t.columns), features[t.columns[-1]], 1 - t.errors / t.n, t.log_loss / t.n, t is smallest[name])
            for name, trials in panels.items()
            for t in trials
        ],
        columns=["node", "size", "added", "accuracy", "log_loss", "chosen"],
    )
    return Hierarchies({"panel": build(smallest), "regularised": build(penalties)}, search)


def fit_fixed_panels(
    sites: Profiles, panels: Mapping[str, Sequence[str]], floor: float, settings: Settings
) -> tuple[Node, ...]:
    """The paper's recipe: an SVM with C = 1 on each node's given miRNAs. Its margins are not calibrated."""
    nodes = []
    for name, comparison in settings.hierarchy.items():
        covered, first = filled_sides(sites, comparison, 1)
        nodes.append(_node(name, comparison, panels[name], fit_linear_svm(covered.values(panels[name], floor), first)))
    return tuple(nodes)


def filled_sides(sites: Profiles, comparison: Comparison, patients: int) -> tuple[Profiles, np.ndarray]:
    """The samples of a node and their sides, if each side has this many patients."""
    covered, first = sites.sides(comparison)
    for group, rows in zip(comparison.groups, (first, ~first), strict=True):
        if (found := len(set(covered.patients[rows]))) < patients:
            raise Unsuited(f"The group {group} has {found} patients to train on, and needs at least {patients}.")
    return covered, first


def _node(name: str, comparison: Comparison, features: Sequence[str] | pd.Index, rule: LinearRule) -> Node:
    weights = dict(zip(features, rule.weights.tolist(), strict=True))
    return Node(name=name, first=comparison.first, second=comparison.second, weights=weights, intercept=rule.intercept)


def _trial(columns: list[int], cost: float, margins: np.ndarray, first: np.ndarray) -> Trial:
    calibration = calibrate(margins, first)
    right = (calibration.slope * margins + calibration.offset) * np.where(first, 1, -1)
    return Trial(columns, cost, calibration, int((right <= 0).sum()), float(np.logaddexp(0, -right).sum()), len(first))


def _panel_trials(x: np.ndarray, first: np.ndarray, folds: np.ndarray, settings: Settings) -> list[Trial]:
    """A trial for each panel size. Every fold chooses its own miRNAs, so the held-out margins pay for the search."""
    largest = min(MAX_PER_NODE, settings.panel_candidates, x.shape[1], settings.max_panel)

    def select(rows: np.ndarray, order: np.ndarray) -> list[int]:
        candidates = order[: settings.panel_candidates]
        return candidates[forward_selection(x[rows][:, candidates], first[rows], largest)].tolist()

    ranking = rank_features(x, first, folds, settings.seed)
    margins = np.empty((largest, len(x)))
    for fold, order in zip(np.unique(folds), ranking.fold_orders, strict=True):
        held = folds == fold
        panel = x[:, select(~held, order)]
        for size in range(1, largest + 1):
            margins[size - 1, held] = fit_linear_svm(panel[~held, :size], first[~held]).margin(panel[held, :size])
    final = select(np.ones(len(x), dtype=bool), ranking.order)
    return [_trial(final[:size], 1.0, margins[size - 1], first) for size in range(1, largest + 1)]


def _smallest_panel(trials: dict[str, list[Trial]], limit: int) -> dict[str, Trial]:
    """The fewest miRNAs in all whose log loss is within `SLACK` of the best that `limit` miRNAs reach."""

    def loss(choice: dict[str, Trial]) -> float:
        return sum(trial.log_loss for trial in choice.values())

    best_of_size: dict[int, dict[str, Trial]] = {0: {}}
    for name, options in trials.items():
        grown = [(n + len(t.columns), choice | {name: t}) for n, choice in best_of_size.items() for t in options]
        best_of_size = {n: choice for n, choice in sorted(grown, key=lambda pair: -loss(pair[1])) if n <= limit}
    lowest = min(map(loss, best_of_size.values()))
    return best_of_size[min(size for size, choice in best_of_size.items() if loss(choice) <= lowest + SLACK)]
