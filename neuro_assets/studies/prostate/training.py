"""The labelled samples that markers are found in and models are fitted on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from neuro_assets.errors import InputError, Unsuited
from neuro_assets.evaluation.splits import Split, folds
from neuro_assets.studies.overlap import with_found_overlaps
from neuro_assets.warehouse.cohort import CANCER, Cohort

MIN_PATIENTS_PER_CLASS = 8


@dataclass(frozen=True)
class Training:
    """One or more cohorts in one unit."""

    matrices: Mapping[str, pd.DataFrame]
    """Each cohort's genes by labelled samples, in log2."""
    samples: pd.DataFrame
    """`cohort`, `sample`, `patient`, `positive` and the clinical variables, in the order of the matrices' columns."""
    cohorts: Sequence[Cohort]
    """Every cohort that the genes are chosen on, summary tables included."""
    notes: Sequence[str] = ()

    def __post_init__(self) -> None:
        counts = self.samples.groupby("positive")["patient"].nunique().reindex([True, False], fill_value=0)
        if counts.min() < MIN_PATIENTS_PER_CLASS:
            raise Unsuited(
                f"Training needs {MIN_PATIENTS_PER_CLASS} patients in each class, and has {counts.iloc[0]} positive "
                f"and {counts.iloc[1]} negative. Check the setting `positive` against the cohorts' labels."
            )

    @property
    def name(self) -> str:
        """What the pooled samples are called where a table has one cohort column."""
        return "+".join(self.matrices)

    @property
    def unit(self) -> str:
        return next(cohort.unit for cohort in self.cohorts if cohort.name in self.matrices)

    @cached_property
    def expression(self) -> pd.DataFrame:
        """The genes that every sample has, by samples."""
        return pd.concat(self.matrices.values(), axis=1, join="inner", ignore_index=True).dropna().sort_index()

    @cached_property
    def positive(self) -> np.ndarray:
        return self.samples["positive"].to_numpy(bool)

    @cached_property
    def patients(self) -> np.ndarray:
        return pd.factorize(self.samples["cohort"] + "/" + self.samples["patient"], sort=True)[0]

    @cached_property
    def rows(self) -> np.ndarray:
        return np.arange(len(self.samples))

    def values(self, genes: pd.Index) -> np.ndarray:
        """Samples by these genes."""
        return self.expression.to_numpy()[self.expression.index.get_indexer(genes)].T.astype(float)

    def splits(self, k: int, repeats: int) -> list[Split]:
        return folds(self.positive, self.patients, k=k, repeats=repeats)


def labelled(cohort: Cohort, positive: str) -> pd.DataFrame:
    """The cancers and cell lines that have a label, with `positive` added."""
    samples = cohort.samples[cohort.samples["label"].notna() & cohort.samples["kind"].isin([*CANCER, "cell_line"])]
    return samples.assign(positive=samples["label"].str.casefold() == positive.casefold())


def assemble(cohorts: Sequence[Cohort], positive: str) -> Training:
    """Pool the cohorts, counting each patient once.

    A summary table that overlaps a cohort of samples is dropped, as it would carry every test fold into the choice of
    genes.
    """
    used: list[Cohort] = []
    notes = []
    for cohort in sorted(cohorts, key=lambda cohort: cohort.modality != "expression"):
        checked = with_found_overlaps(cohort, used) if cohort.modality == "expression" else cohort
        if checked.external_to(*used):
            used.append(cohort)
        else:
            notes.append(f"{cohort.name} is not used: it shares patients with another training cohort.")
    measured = [cohort for cohort in used if cohort.modality == "expression"]
    if not measured:
        raise InputError("`training` needs an expression cohort: a summary table can rank genes, but not fit a model.")
    if len({cohort.unit.casefold() for cohort in measured}) > 1 or any(cohort.scale != "log2" for cohort in measured):
        described = ", ".join(f"{cohort.name} is {cohort.scale} {cohort.unit}".strip() for cohort in measured)
        raise InputError(f"Training cohorts must be abundances in one unit, but {described}. Change `training`.")
    samples = {cohort.name: labelled(cohort, positive) for cohort in measured}
    matrices = {cohort.name: cohort.expression[samples[cohort.name].index] for cohort in measured}
    pooled = pd.concat(rows.reset_index().assign(cohort=name) for name, rows in samples.items())
    return Training(matrices, pooled.reset_index(drop=True), used, notes)
