"""Calls as rows of `predictions` and `metrics`, and as figures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product

import numpy as np
import pandas as pd

from neuro_assets.catalog.settings.mirna import Settings
from neuro_assets.evaluation.intervals import Estimate, bootstrap
from neuro_assets.evaluation.metrics import metric_row, rate
from neuro_assets.models.mirna_classifier import Node
from neuro_assets.reports.content import Figure, figure
from neuro_assets.reports.plots.classifier import confusion, node_scatter
from neuro_assets.studies.mirna.profiles import Profiles, short
from neuro_assets.studies.result import Rows
from neuro_assets.warehouse.schema import Table
from neuro_assets.warehouse.tables.core import METRICS, PREDICTIONS


@dataclass
class Ledger:
    """Collects one model's predictions and metrics on one cohort."""

    model: str
    cohort: str
    predictions: list[pd.DataFrame] = field(default_factory=list)
    metrics: list[dict[str, object]] = field(default_factory=list)

    def measure(self, metric: str, estimate: Estimate, variant: str, split: str) -> Estimate:
        where = {"study": "mirna", "model": self.model, "cohort": self.cohort, "variant": variant, "split": split}
        self.metrics.append(metric_row(metric, estimate, **where))
        return estimate

    def keep(self, calls: pd.DataFrame, column: str, variant: str, split: str) -> None:
        """`calls` has `sample`, the call in `column` and, if there is one, `<column> probability`."""
        rows = calls.filter(["sample", "repeat", "fold"])
        rows = rows.assign(predicted=calls[column], probability=calls.get(f"{column} probability", np.nan))
        self.predictions.append(rows.assign(model=self.model, variant=variant, cohort=self.cohort, split=split))

    def judge(self, calls: pd.DataFrame, column: str, variant: str, split: str) -> Estimate:
        """Keep calls that have a `label` and a `patient`, and give their accuracy."""
        self.keep(calls, column, variant, split)
        if (name := f"{column} probability") in calls:
            by_patient = calls.groupby("patient")[name].mean()
            mean = bootstrap(lambda weights: weights @ by_patient.to_numpy() / len(by_patient), by_patient.index)
            self.measure("mean_probability", mean, variant, split)
        return self.measure("accuracy", rate(calls[column] == calls["label"], calls["patient"]), variant, split)

    def judge_gate(self, calls: pd.DataFrame, variant: str, split: str) -> Estimate:
        """The share of known types that the gate lets through, and the accuracy if the rest count as wrong."""
        kept = ~calls["turned_away"]
        right = rate(kept & (calls["default"] == calls["label"]), calls["patient"])
        self.measure("accuracy_with_gate", right, variant, split)
        return self.measure("kept", rate(kept, calls["patient"]), variant, split)

    @property
    def tables(self) -> dict[Table, Rows]:
        return {PREDICTIONS: pd.concat(self.predictions), METRICS: self.metrics}


def confusion_figure(
    name: str, caption: str, panels: Mapping[str, tuple[pd.DataFrame, str]], order: Sequence[str]
) -> Figure:
    """Each panel is a table of calls and the column to show. Counts are averaged over repeats."""
    parts = []
    for title, (calls, column) in panels.items():
        counts = calls.groupby(["label", column]).size() / (calls["repeat"].nunique() if "repeat" in calls else 1)
        truths = [label for label in order if label in set(calls["label"])]
        cells = product(truths, dict.fromkeys([*truths, *sorted(set(calls[column]))]))
        parts += [(title, truth, call, counts.get((truth, call), 0.0)) for truth, call in cells]
    return figure(name, caption, confusion, pd.DataFrame(parts, columns=["panel", "truth", "call", "count"]))


def node_figure(
    name: str, caption: str, nodes: Sequence[Node], sites: Profiles, held_out: Sequence[str], settings: Settings
) -> Figure:
    """Each node's first miRNA against each of its next two, or against the node's own score if it has no other."""
    parts = []
    for node in nodes:
        comparison = settings.hierarchy[node.name]
        covered, first = sites.sides(comparison)
        values = covered.values(list(node.weights), settings.floor)
        score = node.log_odds(values)
        (x_name, x), *others = [(f"{short(gene)} (log2 share)", column) for gene, column in values.items()]
        for y_name, y in others[:2] or [("The node's score", score)]:
            rows = pd.DataFrame(
                {"x": x, "y": y, "group": np.where(first, *comparison.groups), "wrong": (score > 0) != first}
            )
            rows = rows.assign(node=node.name, pair=f"{node.name} {y_name}", x_name=x_name, y_name=y_name)
            parts.append(rows.assign(held_out=rows.index.isin(held_out)).iloc[np.argsort(~first, kind="stable")])
    return figure(name, caption, node_scatter, pd.concat(parts).reset_index(names="sample"))
