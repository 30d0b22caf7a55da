"""The patients and genes from which a prognostic model learns."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from neuro_assets.catalog.settings.lung import Scope
from neuro_assets.catalog.settings.lung_prognosis import PrognosisSettings
from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.splits import fold_numbers
from neuro_assets.evaluation.survival import MIN_KNOWN
from neuro_assets.methods.risk_sets import FollowUp, follow_up
from neuro_assets.studies.lung.claim_scope import Judge, in_scope
from neuro_assets.warehouse.cohort import Cohort

MAD_TO_SD = 1.4826
MIN_TRAINING_EVENTS = 30


@dataclass(frozen=True)
class Training:
    """Patients with `days`, `event`, `stage` and `nedi`, and their `expression` (genes x the same samples)."""

    judge: Judge
    patients: pd.DataFrame
    expression: pd.DataFrame
    settings: PrognosisSettings

    def rows(self, rows: np.ndarray) -> "Training":
        return replace(self, patients=self.patients.iloc[rows], expression=self.expression.iloc[:, rows])

    def sharing(self, genes: pd.Index) -> "Training":
        return replace(self, expression=self.expression[self.expression.index.isin(genes)])

    @property
    def cohort(self) -> Cohort:
        return self.judge.cohort

    @cached_property
    def outcome(self) -> FollowUp:
        return follow_up(self.patients["days"], self.patients["event"])

    @cached_property
    def variable_genes(self) -> pd.Index:
        """The genes that pass the filter on median absolute deviation."""
        passed = _deviations(self.expression.to_numpy()) > self.settings.min_mad
        if not passed.any():
            raise Unsuited(f"No gene has a median absolute deviation above {self.settings.min_mad:g}.")
        return self.expression.index[passed]

    @cached_property
    def network_genes(self) -> pd.Index:
        """The most variable of those, ranked on log2(per million + 1), which is nearest to the paper's TPM.

        In a finer unit, such as counts, the noise of barely expressed genes would fill the list.
        """
        genes, values = self.variable_genes, self.expression.to_numpy()
        if self.cohort.scale == "log2":
            linear = np.maximum(np.exp2(values) - 1, 0)
            values = np.log2(1 + linear * (1e6 / np.maximum(linear.sum(axis=0), 1)))
        spread = _deviations(values[self.expression.index.get_indexer(genes)])
        return genes[np.argsort(-spread, kind="stable")[: self.settings.network_genes]]

    @cached_property
    def inner_folds(self) -> np.ndarray:
        numbers: np.ndarray = fold_numbers(self.outcome.event, k=self.settings.inner_folds, seed=self.settings.seed)[0]
        return numbers

    def values(self, genes: pd.Index) -> pd.DataFrame:
        """Patients x genes."""
        return self.expression.loc[genes].T


def followed_patients(cohort: Cohort, nedi: pd.Series, endpoint: str, scope: Scope) -> pd.DataFrame:
    """The patients on whom all the models are compared. If most have a stage, those without one are left out."""
    patients = in_scope(cohort.survival(endpoint), scope).assign(nedi=nedi).dropna(subset="nedi")
    staged = patients["stage"].notna()
    patients = patients[staged] if staged.mean() >= MIN_KNOWN else patients.assign(stage=None)
    return patients.astype({"stage": "category"})


def training_set(judge: Judge, nedi: pd.Series, settings: PrognosisSettings) -> Training:
    """Genes with a missing value are left out."""
    cohort = judge.cohort
    patients = followed_patients(cohort, nedi, settings.endpoint, judge.scope)
    if (events := int(patients["event"].sum())) < MIN_TRAINING_EVENTS:
        raise Unsuited(f"Training needs at least {MIN_TRAINING_EVENTS} events, and {cohort.name} has {events}.")
    return Training(judge, patients, cohort.expression[patients.index].dropna(), settings)


def _deviations(values: np.ndarray) -> np.ndarray:
    """The median absolute deviation of each row, scaled to match a standard deviation."""
    values = np.ascontiguousarray(values)
    return MAD_TO_SD * _medians(np.abs(values - _medians(values)[:, None]))


def _medians(values: np.ndarray) -> np.ndarray:
    """Of each row. A full sort is vectorised in NumPy, and several times faster than `np.median`."""
    ordered, n = np.sort(values, axis=1), values.shape[1]
    return (ordered[:, (n - 1) // 2] + ordered[:, n // 2]) / 2
