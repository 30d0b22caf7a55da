"""From differential expression to a ranking of the network's genes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import special

from neuro_assets.catalog.settings.prostate import Method
from neuro_assets.errors import InputError
from neuro_assets.evaluation.intervals import resampling_weights
from neuro_assets.methods.fdr import benjamini_hochberg
from neuro_assets.methods.moderated_t import moderated_t
from neuro_assets.methods.ukin import BLOCK, Network, best_first, degree_matched_null, diffuse, guided_walk
from neuro_assets.studies.prostate.training import Training

Differential = dict[str, pd.DataFrame]
"""By cohort: `log2_fold_change`, `p_value` and `fdr`, indexed by gene."""


def compare_groups(expression: pd.DataFrame, in_group: np.ndarray, patients: np.ndarray) -> pd.DataFrame:
    """The moderated t-test of each gene. A patient's samples of one group are averaged first."""
    units = pd.factorize(patients)[0] * 2 + in_group
    if len(np.unique(units)) < len(units):
        expression = expression.T.groupby(units).mean().T
        in_group = expression.columns.to_numpy() % 2 == 1
    test = moderated_t(expression.to_numpy(), in_group)
    columns = {"log2_fold_change": test.log_fold_change, "p_value": test.p_value, "fdr": test.fdr}
    return pd.DataFrame(columns, index=expression.index).dropna()


@dataclass(frozen=True)
class Discovery:
    """Everything that the choice of genes rests on. It can be repeated on any subset of the training samples."""

    training: Training
    statistics: pd.DataFrame
    """Rows of `summary_statistics`."""
    network: Network
    settings: Method

    @cached_property
    def summaries(self) -> Differential:
        used = self.statistics[self.statistics["cohort"].isin([cohort.name for cohort in self.training.cohorts])]
        return {name: rows.drop(columns="cohort").set_index("gene") for name, rows in used.groupby("cohort")}

    @cached_property
    def seeds(self) -> np.ndarray:
        seeds = self.network.genes.isin(self.settings.seeds).astype(float)
        if not seeds.any():
            raise InputError(
                f"The network has none of the seeds {', '.join(self.settings.seeds)}. Use current symbols."
            )
        return seeds

    @cached_property
    def fluid(self) -> np.ndarray:
        return diffuse(self.network, self.seeds, self.settings.gamma)

    def differential(self, rows: np.ndarray, patients: np.ndarray | None = None) -> Differential:
        """The summary tables, and a test of each cohort in which these training rows hold both classes."""
        patients = self.training.patients[rows] if patients is None else patients
        tables, start = dict(self.summaries), 0
        for cohort, matrix in self.training.matrices.items():
            inside = (rows >= start) & (rows < start + matrix.shape[1])
            positive = self.training.positive[rows[inside]]
            if min(positive.sum(), (~positive).sum()) >= 2:
                tables[cohort] = compare_groups(matrix.iloc[:, rows[inside] - start], positive, patients[inside])
            start += matrix.shape[1]
        return tables

    def weights(self, tables: Differential) -> np.ndarray:
        """For a gene that passes the cut-offs in any cohort, its mean absolute change over those that measured it."""
        total, measured, passes = np.zeros((3, len(self.network.genes)))
        for table in tables.values():
            table = table.reindex(self.network.genes)
            change = table["log2_fold_change"].abs().to_numpy()
            total, measured = total + np.nan_to_num(change), measured + ~np.isnan(change)
            passes += (table["fdr"].to_numpy() < self.settings.max_fdr) & (change > self.settings.min_log2_fold_change)
        return np.where(passes > 0, total / np.maximum(measured, 1), 0)

    def rankings(self, row_sets: Sequence[np.ndarray]) -> list[pd.Index]:
        """For each set of training rows, the genes that a model could use, best first."""
        orders = self._orders([self.weights(self.differential(rows)) for rows in row_sets])
        usable = self.network.genes.isin(self.training.expression.index)
        return [self.network.genes[order[usable[order]]] for order in orders]

    def markers(self, tables: Differential) -> pd.DataFrame:
        """Every gene of the network, best first, with its evidence."""
        network, settings, weights = self.network, self.settings, self.weights(tables)
        scores = guided_walk(network, self.fluid, weights, settings.alpha)
        null = degree_matched_null(
            network, self.seeds, weights, scores, settings.null_draws, settings.alpha, settings.gamma
        )
        pooled = pd.concat(tables.values()).groupby(level=0)["log2_fold_change"].mean()
        ranks = self._resampled_ranks()
        columns = {
            "gene": network.genes,
            "score": scores,
            "seed": self.seeds > 0,
            "weight": weights,
            "log2_fold_change": pooled.reindex(network.genes).to_numpy(),
            "degree": network.degree,
            "in_training": network.genes.isin(self.training.expression.index),
            "stability": (ranks <= settings.signature_size).mean(axis=0),
            "rank_low": np.quantile(ranks, 0.025, axis=0, method="lower"),
            "rank_high": np.quantile(ranks, 0.975, axis=0, method="higher"),
            "null_score": null.expected,
            "null_p_value": null.p_value,
        }
        return pd.DataFrame(columns).iloc[best_first(scores)].assign(rank=1 + np.arange(len(scores)))

    def _orders(self, weights: list[np.ndarray]) -> list[np.ndarray]:
        blocks = (np.column_stack(weights[start : start + BLOCK]) for start in range(0, len(weights), BLOCK))
        walks = (guided_walk(self.network, self.fluid, block, self.settings.alpha, tolerance=1e-8) for block in blocks)
        return [order for scores in walks for order in best_first(scores).T]

    def _resampled_ranks(self) -> np.ndarray:
        """Resamples by genes. Patients are drawn with replacement; a summary table is redrawn from its own errors."""
        rng, weights = np.random.default_rng(0), []
        for counts in resampling_weights(self.training.patients, self.settings.resamples)[1:].astype(int):
            rows = np.repeat(self.training.rows, counts)
            copy = np.arange(len(rows)) - np.searchsorted(rows, rows)
            tables = self.differential(rows, self.training.patients[rows] + copy * len(counts))
            weights.append(
                self.weights(tables | {name: _redrawn(table, rng) for name, table in self.summaries.items()})
            )
        return 1 + np.argsort(self._orders(weights), axis=1)


def _redrawn(table: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """Add to each change the normal error that its p-value implies. A table without p-values stays fixed."""
    if table["p_value"].isna().any():
        return table
    z = -special.ndtri(table["p_value"].clip(1e-300, 0.9).to_numpy() / 2)
    drawn = z + rng.normal(size=len(z))
    change, fdr = table["log2_fold_change"] * drawn / z, benjamini_hochberg(2 * special.ndtr(-np.abs(drawn)))
    return pd.DataFrame({"log2_fold_change": change, "fdr": fdr})
