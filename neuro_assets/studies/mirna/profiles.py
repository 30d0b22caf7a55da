"""Samples with their read shares: what every miRNA analysis starts from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from neuro_assets.catalog.settings.mirna import Comparison, Settings
from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.splits import fold_numbers
from neuro_assets.methods.read_shares import expressed, log_shares, read_shares
from neuro_assets.warehouse.cohort import Cohort


@dataclass(frozen=True)
class Profiles:
    """`samples` and `shares` have the same rows, and `features` has a row for each column of `shares`."""

    samples: pd.DataFrame
    """With `patient`, `label` and any clinical variable."""
    shares: pd.DataFrame
    features: pd.DataFrame
    """With the flags `star` and `known`, which means that miRBase has the name."""

    @classmethod
    def from_counts(cls, samples: pd.DataFrame, counts: pd.DataFrame, features: pd.DataFrame) -> Self:
        """`counts` is features by samples."""
        shares = read_shares(np.ascontiguousarray(counts[samples.index].T, dtype=float))
        return cls(samples, pd.DataFrame(shares, samples.index, counts.index), features.loc[counts.index])

    def __len__(self) -> int:
        return len(self.samples)

    def __getitem__(self, rows: np.ndarray | pd.Series) -> Self:
        """The samples at these positions, or where this mask is true."""
        rows = np.asarray(rows)
        return replace(self, samples=self.samples.iloc[rows], shares=self.shares.iloc[rows])

    @property
    def labels(self) -> np.ndarray:
        return self.samples["label"].fillna("").to_numpy(dtype=str)

    @property
    def patients(self) -> np.ndarray:
        return self.samples["patient"].to_numpy()

    @property
    def identity(self) -> dict[str, np.ndarray]:
        """The columns that say whose prediction a row is."""
        return {"sample": self.samples.index.to_numpy(), "patient": self.patients, "label": self.labels}

    def variable(self, name: str) -> pd.Series:
        """A clinical variable, which is all missing if the cohort does not have it."""
        return self.samples.get(name, pd.Series(None, self.samples.index, dtype=object))

    def of(self, labels: Sequence[str]) -> Self:
        return self[np.isin(self.labels, labels)]

    def in_set(self, name: str) -> Self:
        return self[self.samples["sample_set"] == name]

    def sides(self, comparison: Comparison) -> tuple[Self, np.ndarray]:
        """The samples that a comparison covers, and whether each is in its first group."""
        within = self.of(comparison.within) if comparison.within else self
        covered = within[within.variable(comparison.variable).isin(comparison.first + comparison.second)]
        return covered, covered.variable(comparison.variable).isin(comparison.first).to_numpy()

    def expressed(self, settings: Settings, *, known_only: bool = False) -> pd.Index:
        """The features that pass the paper's filter on these samples, without the STAR strands.

        Models take `known_only`, because a name that miRBase lacks cannot be found in another laboratory's table.
        """
        high = expressed(self.shares.to_numpy(), self.labels, settings.filter_quantile, settings.filter_prevalence)
        return self.shares.columns[high & ~self.features["star"] & (self.features["known"] | (not known_only))]

    def values(self, features: Sequence[str] | pd.Index, floor: float) -> pd.DataFrame:
        """log2 shares, samples by features."""
        return pd.DataFrame(log_shares(self.shares[features].to_numpy(), floor), self.shares.index, features)

    def fold_numbers(self, settings: Settings, strata: np.ndarray | None = None) -> np.ndarray:
        """Each sample's fold for the choices made in training, stratified by label unless `strata` are given."""
        strata = self.labels if strata is None else strata
        return fold_numbers(strata, self.patients, k=settings.folds, seed=settings.seed)[0]


def mirna_profiles(cohort: Cohort, names: pd.DataFrame, *details: pd.DataFrame) -> Profiles:
    """`names` is the cohort's part of `mirna_names`. `details` are its parts of tables with a row per sample."""
    samples = cohort.samples
    for table in details:
        columns = table.set_index("sample").drop(columns="cohort")
        samples = samples.drop(columns=columns.columns, errors="ignore").join(columns)
    features = names.set_index("gene").assign(known=lambda rows: rows["accession"].notna())
    return Profiles.from_counts(samples, cohort.expression, features[["star", "known"]].astype(bool))


def cistron_profiles(samples: pd.DataFrame, totals: pd.DataFrame) -> Profiles:
    """`totals` is the cohort's part of `mirna_cistrons`. If that is empty, the profiles have no features."""
    counts = totals.pivot(index="cistron", columns="sample", values="value").reindex(columns=samples.index)
    return Profiles.from_counts(samples, counts, pd.DataFrame({"star": False, "known": True}, counts.index))


def usable_sites(profiles: Profiles, cohort: Cohort, settings: Settings) -> Profiles:
    """One tumour of the hierarchy's sites for each patient, without the outliers."""
    sites = profiles[profiles.samples["sample_set"].notna() & profiles.samples.index.isin(cohort.tumours.index)]
    if not len(sites):
        raise Unsuited(f"No tumour is labelled {', '.join(settings.sites)}.")
    return sites


def learnable(profiles: Profiles, settings: Settings) -> Profiles:
    """The labelled samples that are not outliers, of the types with enough patients."""
    kept = profiles[~profiles.samples["outlier"].astype(bool)]
    patients = kept.samples.groupby("label")["patient"].nunique()
    return kept.of(patients.index[patients >= settings.min_patients])


def short(name: str) -> str:
    """A miRNA's name as reports print it."""
    return name.removeprefix("hsa-")
