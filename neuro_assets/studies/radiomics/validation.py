"""Predictions of every variant and baseline: on its training data, on a hold-out, and by nested cross-validation."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from neuro_assets.catalog.settings.radiomics import Recipe, Settings, Validation
from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.nested import cross_predict
from neuro_assets.evaluation.splits import Split, fold_numbers, folds, holdout
from neuro_assets.methods.linear_svm import calibrate, fit_calibrated_svm
from neuro_assets.models.radiomic_signature import softmax
from neuro_assets.studies.radiomics.patients import FeatureSet, Patients
from neuro_assets.studies.radiomics.recipe import Fit, fit_recipe

SOFTMAX = "paper_softmax"
BASELINES = ("size", "clinical")
Learner = Callable[[np.ndarray, np.ndarray], dict[str, np.ndarray]]
"""From training and test rows to each variant's probabilities for the test rows."""


@dataclass(frozen=True)
class Validated:
    predictions: pd.DataFrame
    """Columns `variant, split, repeat, fold, sample, probability`."""
    fits: dict[FeatureSet, Fit]
    """To all patients."""


def make_splits(positive: pd.Series, settings: Validation) -> dict[str, list[Split]]:
    """Over all patients, so that every variant is tested on the same ones."""
    everyone = np.arange(len(positive))
    return {
        "apparent": [Split(everyone, everyone)],
        "holdout": [holdout(positive, test_share=settings.holdout_share, seed=settings.seed)],
        "cv": folds(positive, k=settings.folds, repeats=settings.repeats, seed=settings.seed),
    }


def filled(values: pd.DataFrame, train: np.ndarray) -> np.ndarray:
    """With the training rows' median wherever a value is missing."""
    return values.fillna(values.iloc[train].median()).to_numpy(float)


def validate(patients: Patients, settings: Settings) -> Validated:
    """Selection, penalty, scaling, filling and calibration are all learned from each split's training patients."""
    splits = make_splits(patients.positive, settings.validation)
    fits: dict[FeatureSet, Fit] = {}
    learners = [
        (table.index, _signature_learner(patients, name, settings, fits)) for name, table in patients.features.items()
    ]
    samples = patients.features[patients.chosen].index
    learners.append((samples, _baseline_learner(patients, samples, settings.recipe)))

    parts = []
    for samples, learner in learners:
        rows = samples.get_indexer(patients.positive.index)
        for kind, of_kind in splits.items():
            within = [_within(split, rows, patients.positive.to_numpy()) for split in of_kind]
            wide = cross_predict(learner, within)
            wide.insert(0, "sample", samples[wide.pop("row")])
            parts.append(wide.melt(["sample", "repeat", "fold"], var_name="variant", value_name="probability"))
            parts[-1]["split"] = kind
    return Validated(pd.concat([part for part in parts if len(part)], ignore_index=True), fits)


def _within(split: Split, rows: np.ndarray, positive: np.ndarray) -> Split:
    """The split among the patients that have a set of features. `rows` is their row in it, and -1 for the others."""
    train, test = (side[rows[side] >= 0] for side in (split.train, split.test))
    if min(positive[train].sum(), (~positive[train]).sum()) < 3:
        raise Unsuited("A phase has too few patients of one class in a training split. Leave that phase out.")
    return Split(rows[train], rows[test], split.repeat, split.fold)


def _signature_learner(
    patients: Patients, name: FeatureSet, settings: Settings, fits: dict[FeatureSet, Fit]
) -> Learner:
    """The fit to all patients is also kept, in `fits`."""
    table = patients.features[name]
    x, positive = table.to_numpy(float), patients.positive[table.index].to_numpy()
    clinical = patients.clinical.loc[table.index]

    def learn(train: np.ndarray, test: np.ndarray) -> dict[str, np.ndarray]:
        groups = {group: filled(clinical[variables], train) for group, variables in patients.groups.items()}
        known = {group: values[train] for group, values in groups.items()}
        fit = fit_recipe(x[train], positive[train], known, settings.recipe, settings.validation.seed)
        if len(train) == len(x):
            fits[name] = fit
        probabilities = {}
        for group, machine in fit.machines.items():
            design = np.hstack([x[:, fit.selected], groups[group]])[test]
            probabilities[variant := patients.variant(name, group)] = machine.probability(design)
            if variant == "default":
                probabilities[SOFTMAX] = softmax(machine.rule.margin(design))
        return probabilities

    return learn


def _baseline_learner(patients: Patients, samples: pd.Index, recipe: Recipe) -> Learner:
    """Size alone, through a logistic curve, and the clinical variables alone, through the same kind of machine."""
    positive, clinical, size = patients.positive[samples].to_numpy(), patients.clinical.loc[samples], patients.size

    def learn(train: np.ndarray, test: np.ndarray) -> dict[str, np.ndarray]:
        probabilities = {}
        if size is not None:
            sizes = filled(size[samples].to_frame(), train)[:, 0]
            if sizes[train][positive[train]].mean() < sizes[train][~positive[train]].mean():
                sizes = -sizes  # the curve only rises, and the positive class may be the smaller tumours
            probabilities["size"] = calibrate(sizes[train], positive[train]).probability(sizes[test])
        if set(clinical) - {"size"}:
            x, inner = filled(clinical, train), fold_numbers(positive[train], k=recipe.inner_folds)[0]
            machine = fit_calibrated_svm(x[train], positive[train], inner, recipe.cost)
            probabilities["clinical"] = machine.probability(x[test])
        return probabilities

    return learn
