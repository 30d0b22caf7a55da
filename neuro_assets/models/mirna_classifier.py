"""A classifier of miRNA profiles that declines to name a tumour unlike those it knows.

Its features are log2 shares of a sample's miRNA reads. A linear discriminant over every tumour type seen in training
serves as the gate. A sample that passes is named by a hierarchy of two-way linear rules or, without one, by that
discriminant.
"""

from collections.abc import Sequence
from typing import Literal

import numpy as np
import pandas as pd
from pydantic import BaseModel, ConfigDict

from neuro_assets.errors import Unsuited
from neuro_assets.methods.read_shares import log_shares, read_shares
from neuro_assets.models.model import Model

INDETERMINATE = "indeterminate"


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Node(Part):
    """One decision. The rule gives the log odds of the `first` classes against the `second`."""

    name: str
    first: tuple[str, ...]
    second: tuple[str, ...]
    weights: dict[str, float]
    intercept: float

    def log_odds(self, values: pd.DataFrame) -> np.ndarray:
        terms = values[list(self.weights)].to_numpy() * list(self.weights.values())
        return np.ascontiguousarray(terms).sum(axis=1) + self.intercept


def descend(nodes: Sequence[Node], values: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Each sample's class, and the product of the probabilities along its path. The first node is the root."""
    by_classes = {frozenset(node.first + node.second): node for node in nodes}
    predicted, probability = np.empty(len(values), dtype=object), np.ones(len(values))
    pending = [(nodes[0].first + nodes[0].second, np.ones(len(values), dtype=bool))]
    while pending:
        classes, rows = pending.pop()
        if len(classes) == 1:
            predicted[rows] = classes[0]
            continue
        node = by_classes[frozenset(classes)]
        log_odds = node.log_odds(values)
        probability[rows] /= 1 + np.exp(-np.abs(log_odds[rows]))
        pending += [(node.first, rows & (log_odds > 0)), (node.second, rows & (log_odds <= 0))]
    return predicted, probability


def log_odds_of(scores: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """The log odds of the `chosen` columns against the rest, which are infinite if there is no rest."""
    return np.logaddexp.reduce(scores[:, chosen], axis=1) - np.logaddexp.reduce(scores[:, ~chosen], axis=1)


def nearest_distance(x: np.ndarray, means: np.ndarray, spread: np.ndarray) -> np.ndarray:
    """The root mean square distance, in standard deviations, from each row of `x` to the closest row of `means`."""
    return np.sqrt(np.min([(((x - mean) / spread) ** 2).mean(axis=1) for mean in means], axis=0))


class Gate(Part):
    """The discriminant, with a row for each of `types`, and the two limits that a sample must meet."""

    features: tuple[str, ...]
    types: tuple[str, ...]
    accepted: tuple[str, ...]
    weights: tuple[tuple[float, ...], ...]
    intercepts: tuple[float, ...]
    means: tuple[tuple[float, ...], ...]
    """A row for each accepted type."""
    spread: tuple[float, ...]
    min_log_odds: float | None
    """Of the accepted types against the others, if training had others."""
    max_distance: float

    def judge(self, values: pd.DataFrame, absent: Sequence[str] = ()) -> pd.DataFrame:
        """The likeliest type and its probability, both measures, and the reason if the sample is turned away."""
        x = np.ascontiguousarray(values[list(self.features)])
        scores = np.einsum("sf,tf->st", x, np.array(self.weights)) + self.intercepts
        measured = ~np.isin(self.features, absent)
        distance = nearest_distance(x[:, measured], np.array(self.means)[:, measured], np.array(self.spread)[measured])
        log_odds = log_odds_of(scores, np.isin(self.types, self.accepted))
        reason = np.full(len(x), "", dtype=object)
        reason[distance > self.max_distance] = "unlike the tumours that the model knows"
        if self.min_log_odds is not None:
            reason[log_odds < self.min_log_odds] = "too much like a tumour of another type"
        return pd.DataFrame(
            {
                "predicted": np.array(self.types, dtype=object)[scores.argmax(axis=1)],
                "probability": np.exp(scores.max(axis=1) - np.logaddexp.reduce(scores, axis=1)),
                "log_odds": log_odds,
                "distance": distance,
                "reason": reason,
            },
            index=values.index,
        )


class MirnaClassifier(Model):
    kind: Literal["mirna_classifier"] = "mirna_classifier"
    modality: str = "mirna"
    recipe: str
    descriptions: dict[str, str]
    floor: float
    mean_profile: dict[str, float]
    """Every feature's mean in the accepted types, which stands in for a miRNA that a table lacks."""
    required: tuple[str, ...]
    """No mean can stand in for these: a small panel's miRNAs, and those that make up much of the total."""
    nodes: tuple[Node, ...]
    gate: Gate
    min_coverage: float
    min_reads: float

    def terms(self) -> pd.DataFrame:
        """Terms are `node: miRNA`, or `type: miRNA` without a hierarchy."""
        gate = self.gate
        rules = [(node.name, node.weights, node.intercept) for node in self.nodes] or [
            (name, dict(zip(gate.features, weights, strict=True)), intercept)
            for name, weights, intercept in zip(gate.types, gate.weights, gate.intercepts, strict=True)
        ]
        return rule_terms(rules)

    def classify(self, counts: pd.DataFrame, *, raw: bool = True) -> pd.DataFrame:
        """Name each column of `counts` (miRNAs by samples). Depth is checked only in `raw` counts."""
        absent = [name for name in self.mean_profile if name not in counts.index]
        coverage = 1 - len(absent) / len(self.mean_profile)
        if coverage < self.min_coverage:
            raise Unsuited(
                f"Too few miRNAs for {self.name}: the table has {coverage:.0%} of the model's "
                f"{len(self.mean_profile)}, and a call needs {self.min_coverage:.0%}. "
                "Supply the whole table of mature miRNAs, with the rows that have no reads."
            )
        if lacking := [name for name in self.required if name in absent]:
            raise Unsuited(f"{self.name} needs {', '.join(lacking)}. Supply the whole table of mature miRNAs.")

        reads = np.ascontiguousarray(counts.T, dtype=float)
        values = pd.DataFrame(log_shares(read_shares(reads), self.floor), counts.columns, counts.index)
        values = values.reindex(columns=list(self.mean_profile)).fillna({n: self.mean_profile[n] for n in absent})
        calls = self.gate.judge(values, absent)
        if self.nodes:
            calls["predicted"], calls["probability"] = descend(self.nodes, values)
        if raw:
            calls.loc[reads.sum(axis=1) < self.min_reads, "reason"] = f"fewer than {self.min_reads:,.0f} miRNA reads"
        passed = calls.reason == ""
        return pd.DataFrame(
            {
                "predicted": calls.predicted.where(passed, INDETERMINATE),
                "probability": calls.probability.where(passed),
                "coverage": coverage,
                "note": calls.predicted.map(lambda name: self.descriptions.get(name, "")).where(passed, calls.reason),
            }
        ).rename_axis("sample")


def rule_terms(rules: Sequence[tuple[str, dict[str, float], float]]) -> pd.DataFrame:
    """`term` and `weight` rows for named rules, each given with its weights and its intercept."""
    rows = [
        (f"{name}: {term}", weight)
        for name, weights, intercept in rules
        for term, weight in (weights | {"intercept": intercept}).items()
    ]
    return pd.DataFrame(rows, columns=["term", "weight"])
