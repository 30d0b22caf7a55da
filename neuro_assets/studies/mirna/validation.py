"""Nested validation of the site model: over folds, over lanes, and on tumour types that it never saw."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from sklearn.linear_model import RidgeClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from neuro_assets.catalog.settings.mirna import Settings
from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.baselines import chance_range, random_signatures
from neuro_assets.evaluation.intervals import Estimate
from neuro_assets.evaluation.nested import cross_predict
from neuro_assets.evaluation.splits import Split, folds, leave_groups_out
from neuro_assets.methods.linear_svm import held_out_margins
from neuro_assets.models.mirna_classifier import Gate, Node, descend
from neuro_assets.studies.mirna.gate import fit_gate
from neuro_assets.studies.mirna.hierarchy import fit_hierarchies
from neuro_assets.studies.mirna.profiles import Profiles

Columns = dict[str, np.ndarray]


def outer_folds(tumours: Profiles, settings: Settings) -> list[Split]:
    return folds(
        tumours.labels, tumours.patients, k=settings.validation_folds, repeats=settings.repeats, seed=settings.seed
    )


def lane_splits(tumours: Profiles) -> list[Split]:
    """A split for each lane. It tests only the tumours whose type has at least three patients on other lanes."""
    lanes, splits = tumours.variable("lane"), []
    for split in leave_groups_out(lanes.fillna(""), tumours.patients):
        patients = tumours.samples.iloc[split.train].groupby("label")["patient"].nunique()
        known = patients.index[patients >= 3]
        test = split.test[np.isin(tumours.labels[split.test], known) & lanes.iloc[split.test].notna().to_numpy()]
        if len(test) and len(known) > 1:
            splits.append(replace(split, test=test))
    return splits


def plain_baselines(train: Profiles, test: Profiles, settings: Settings) -> Columns:
    """The commonest type, and ridge regression on the expressed miRNAs."""
    features = train.expressed(settings, known_only=True)
    ridge = make_pipeline(StandardScaler(), RidgeClassifier())
    ridge.fit(train.values(features, settings.floor).to_numpy(), train.labels)
    return {
        "commonest": np.full(len(test), pd.Series(train.labels).mode()[0]),
        "ridge": ridge.predict(test.values(features, settings.floor).to_numpy()),
    }


def gate_columns(gate: Gate, test: Profiles, settings: Settings) -> Columns:
    judged = gate.judge(test.values(list(gate.features), settings.floor))
    return {
        "turned_away": (judged["reason"] != "").to_numpy(),
        "log_odds_margin": judged["log_odds"].to_numpy() - (np.nan if gate.min_log_odds is None else gate.min_log_odds),
        "relative_distance": judged["distance"].to_numpy() / gate.max_distance,
    }


def site_calls(nodes: Sequence[Node], test: Profiles, floor: float) -> tuple[np.ndarray, np.ndarray]:
    return descend(nodes, test.values(sorted({name for node in nodes for name in node.weights}), floor))


@dataclass(frozen=True)
class SiteValidation:
    """`tumours` holds all that may be learned from: the sites' tumours, and the foreign ones that teach the gate."""

    tumours: Profiles
    settings: Settings

    @property
    def sites(self) -> Profiles:
        return self.tumours.of(self.settings.sites)

    def predict(self, splits: Sequence[Split]) -> pd.DataFrame:
        """A row per tested site tumour and repeat, with each variant's call and the gate's decision."""
        sites, settings = self.sites, self.settings

        def recipe(train_rows: np.ndarray, test_rows: np.ndarray) -> Columns:
            train, test = sites[train_rows], sites[test_rows]
            fitted = fit_hierarchies(train, settings)
            columns = plain_baselines(train, test, settings)
            for variant, hierarchy in (fitted.variants | {"default": fitted.variants[fitted.best]}).items():
                columns[variant], columns[f"{variant} probability"] = site_calls(hierarchy.nodes, test, settings.floor)
            gate = fit_gate(self._without(test), settings, settings.sites)
            return columns | gate_columns(gate, test, settings) | test.identity

        return cross_predict(recipe, splits)

    def predict_lanes(self) -> pd.DataFrame | None:
        """The same with each lane left out, except lanes without which a node cannot be fitted."""
        parts = []
        for split in lane_splits(self.sites):
            with suppress(Unsuited):
                parts.append(self.predict([split]))
        return pd.concat(parts) if parts else None

    def foreign(self, foreign: Profiles, nodes: Sequence[Node]) -> pd.DataFrame:
        """Each foreign tumour, before a gate that was trained without its type."""
        parts = []
        for label in np.unique(foreign.labels):
            test = foreign.of([label])
            gate = fit_gate(self._without(test), self.settings, self.settings.sites)
            site, probability = site_calls(nodes, test, self.settings.floor)
            columns = {"default": site, "default probability": probability, "repeat": 0}
            parts.append(pd.DataFrame(test.identity | gate_columns(gate, test, self.settings) | columns))
        return pd.concat(parts, ignore_index=True)

    def random_panels(self, nodes: Sequence[Node], observed: float) -> Estimate:
        """The accuracy of panels of the same size, drawn from the expressed miRNAs, over the first repeat's folds."""
        sites, settings = self.sites, self.settings
        x = sites.values(sites.expressed(settings, known_only=True), settings.floor).to_numpy()
        numbers = sites.fold_numbers(settings.model_copy(update={"folds": settings.validation_folds}))
        right = np.ones((settings.random_panels, len(sites)), dtype=bool)
        for place, node in enumerate(nodes):
            rows = np.isin(sites.labels, node.first + node.second)
            first = np.isin(sites.labels[rows], node.first)
            panels = random_signatures(x.shape[1], len(node.weights), settings.random_panels, settings.seed + place)
            right[:, rows] &= [(held_out_margins(x[rows][:, p], first, numbers[rows]) > 0) == first for p in panels]
        return chance_range(right.mean(axis=1), len(set(sites.patients)), observed)

    def _without(self, test: Profiles) -> Profiles:
        return self.tumours[~np.isin(self.tumours.patients, test.patients)]
