"""What NEDI has to beat: the canonical markers, and its own weights shuffled over the genes."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from neuro_assets.evaluation.baselines import chance_range, random_signatures
from neuro_assets.evaluation.intervals import Estimate
from neuro_assets.evaluation.metrics import auc, auc_value
from neuro_assets.methods.ranks import average_ranks
from neuro_assets.methods.spearman import unit_ranks
from neuro_assets.models.rank_index import RankIndex
from neuro_assets.reports.content import Listing

SHUFFLES = 200
PREDICTORS = {
    "default": "NEDI",
    "markers": "Neuroendocrine markers",
    "random_weights": "Shuffled weights (central 95%)",
    "cd274": "CD274",
    "t_cell_inflamed": "T-cell-inflamed profile",
}


def percentiles(expression: pd.DataFrame) -> pd.DataFrame:
    """Each gene's place among its sample's genes, from 0 to 1, as samples x genes."""
    ranks = average_ranks(expression.to_numpy().T)
    ranks /= (~np.isnan(ranks)).sum(axis=1, keepdims=True).clip(1)
    return pd.DataFrame(ranks, index=expression.columns, columns=expression.index, copy=False)


def baseline_estimates(
    model: RankIndex,
    expression: pd.DataFrame,
    positive: np.ndarray,
    patients: np.ndarray,
    markers: Sequence[str],
    observed: float,
) -> dict[str, Estimate]:
    """The AUC of each baseline, by variant name. Neither learns anything from the labels."""
    places = percentiles(expression)
    estimates = {}
    if measured := [marker for marker in markers if marker in places]:
        estimates["markers"] = auc(positive, places[measured].mean(axis="columns").fillna(0.5), patients)
    weights = model.terms().set_index("term")["weight"]
    shared = weights.index.intersection(places.columns)
    ranks = unit_ranks(weights[shared].to_numpy()).astype(np.float32)
    shuffled = ranks[random_signatures(len(shared), len(shared), SHUFFLES)] @ places[shared].fillna(0.5).to_numpy().T
    chance = [auc_value(positive, scores) for scores in shuffled]
    return estimates | {"random_weights": chance_range(chance, len(set(patients)), observed)}


def auc_listing(name: str, caption: str, metrics: pd.DataFrame, by: Sequence[str] = ()) -> Listing:
    """Rows of `metrics` under names for readers, after the columns `by`."""
    rows = metrics.assign(predictor=metrics["variant"].map(PREDICTORS), AUC=metrics["value"])
    return Listing(name, caption, rows[[*by, "predictor", "AUC", "ci_low", "ci_high", "n"]], 30)
