"""A cohort's tumours, split at the median index, and relating any feature to that index."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.stats import mannwhitneyu

from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.intervals import Estimate, correlation, mean_difference
from neuro_assets.methods.fdr import benjamini_hochberg
from neuro_assets.methods.moderated_t import ModeratedT, moderated_t
from neuro_assets.studies.lung.claim_scope import Judge, in_scope
from neuro_assets.warehouse.cohort import Cohort

HALF_NAMES = ("NEDI low", "NEDI high")
NEDI_LABEL = "NEDI in cohort"


@dataclass
class Halves:
    """`nedi` has one sample per patient, in ascending order."""

    judge: Judge
    nedi: pd.Series
    description: str
    tests_claims: bool = True

    def __post_init__(self) -> None:
        self.nedi = self.nedi.sort_values(kind="stable")
        self.high = self.nedi > self.nedi.median()
        self.name = self.high.map(dict(enumerate(HALF_NAMES)).get)
        if self.high.sum() < 2:
            raise Unsuited(f"Too few {self.description} have a NEDI above the median.")

    def __str__(self) -> str:
        return f"{len(self.nedi)} {self.description}"

    @property
    def cohort(self) -> Cohort:
        return self.judge.cohort

    @cached_property
    def expression(self) -> pd.DataFrame:
        """The genes that vary among these samples."""
        values = self.cohort.expression[self.nedi.index]
        return values[np.fmax.reduce(values.to_numpy(), axis=1) > np.fmin.reduce(values.to_numpy(), axis=1)]

    @cached_property
    def differential(self) -> ModeratedT:
        return moderated_t(self.expression, self.high)

    @property
    def t(self) -> pd.Series:
        return pd.Series(self.differential.t, self.expression.index).dropna()

    def correlate(self, features: pd.DataFrame, *, ranks: bool = False) -> pd.DataFrame:
        """The `CORRELATION` columns for each feature of samples by features that has enough values that vary."""
        nedi, high = self.nedi.to_numpy(), self.high.to_numpy()
        values, rows = features.reindex(self.nedi.index).to_numpy(float).T, {}
        for position, feature in enumerate(values):
            with suppress(Unsuited):
                r, welch = correlation(nedi, feature, ranks=ranks), mean_difference(feature[high], feature[~high])
                rows[position] = r.n, r.value, r.ci_low, r.ci_high, r.p_value, welch.p_value
        values, columns = values[list(rows)], ["n", "correlation", "ci_low", "ci_high", "p_value", "p_low_high"]
        table = pd.DataFrame(list(rows.values()), features.columns[list(rows)], columns, dtype=float)
        if ranks and rows:
            table["p_low_high"] = mannwhitneyu(values[:, high], values[:, ~high], axis=1, nan_policy="omit").pvalue
        return table.assign(
            fdr=benjamini_hochberg(table["p_value"]),
            mean_low=np.nanmean(values[:, ~high], axis=1),
            mean_high=np.nanmean(values[:, high], axis=1),
        )

    def long(self, features: pd.DataFrame) -> pd.DataFrame:
        """`sample`, `half`, `nedi`, `feature` and `value`, for drawing."""
        wide = features.reindex(self.nedi.index).set_index([self.nedi.index, self.name, self.nedi])
        wide = wide.rename_axis(index=["sample", "half", "nedi"], columns=None)
        return wide.melt(var_name="feature", ignore_index=False).dropna().reset_index()


def split(judge: Judge, nedi: pd.Series, fewest: int, among: pd.Index | None = None) -> Halves:
    """The tumours of the study's histology or, in a cohort with too few, all tumours. `among` limits the samples."""
    tumours = judge.cohort.tumours
    tumours = tumours[tumours.index.isin(nedi.index if among is None else nedi.index.intersection(among))]
    if len(tumours) < fewest:
        raise Unsuited(f"Needs {fewest} patients' tumours with these data, and has {len(tumours)}.")
    tumours = in_scope(tumours, judge.scope, fewest)
    labels, tests_claims = sorted(tumours["label"].dropna().unique()), not judge.objection(tumours.index)
    mixed = "tumours of mixed histology" if len(labels) > 1 else "tumours"
    return Halves(judge, nedi[tumours.index], f"{' or '.join(labels)} tumours" if tests_claims else mixed, tests_claims)


def estimate_in(row: pd.Series, value: str = "correlation") -> Estimate:
    """The estimate in a table's row."""
    return Estimate(row[value], row["ci_low"], row["ci_high"], int(row["n"]), row["p_value"])


def beyond_chance(observed: float, null: np.ndarray, n: int) -> Estimate:
    """How far a statistic lies above its null's median, with the limits that the null's central 95% gives."""
    low, middle, high = observed - np.quantile(null, [0.975, 0.5, 0.025])
    return Estimate(middle, low, high, n, (1 + (null >= observed).sum()) / (1 + len(null)))
