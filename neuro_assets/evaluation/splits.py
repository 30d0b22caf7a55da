"""Seeded splits that keep a patient's samples together."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from neuro_assets.errors import Unsuited


@dataclass(frozen=True)
class Split:
    """Row numbers to learn from and to test on."""

    train: np.ndarray
    test: np.ndarray
    repeat: int = 0
    fold: int = 0


def _deal(strata: ArrayLike, patients: ArrayLike | None, seed: tuple[int, int]) -> np.ndarray:
    """Each sample's place in a queue of patients, shuffled within strata. A patient's first sample sets its stratum."""
    stratum = pd.factorize(np.asarray(strata), sort=True)[0]
    patient = np.arange(len(stratum)) if patients is None else pd.factorize(np.asarray(patients), sort=True)[0]
    first = np.unique(patient, return_index=True)[1]
    queue = np.lexsort((np.random.default_rng(seed).random(len(first)), stratum[first]))
    return queue.argsort()[patient]


def _split(test: np.ndarray, repeat: int = 0, fold: int = 0) -> Split:
    return Split(np.flatnonzero(~test), np.flatnonzero(test), repeat, fold)


def folds(
    strata: ArrayLike, patients: ArrayLike | None = None, *, k: int = 10, repeats: int = 1, seed: int = 0
) -> list[Split]:
    """Stratified k-fold splits, `repeats` times over. With fewer than k patients, each is left out in turn."""
    splits = []
    for repeat in range(repeats):
        fold = _deal(strata, patients, (seed, repeat)) % k
        if len(np.unique(fold)) < 2:
            raise Unsuited("Cross-validation needs at least 2 patients.")
        splits += [_split(fold == number, repeat, int(number)) for number in np.unique(fold)]
    return splits


def fold_numbers(
    strata: ArrayLike, patients: ArrayLike | None = None, *, k: int = 10, repeats: int = 1, seed: int = 0
) -> np.ndarray:
    """The same splits as `folds`, as each sample's fold: repeats x samples."""
    numbers = np.empty((repeats, len(np.asarray(strata))), dtype=np.intp)
    for split in folds(strata, patients, k=k, repeats=repeats, seed=seed):
        numbers[split.repeat, split.test] = split.fold
    return numbers


def holdout(strata: ArrayLike, patients: ArrayLike | None = None, *, test_share: float = 0.2, seed: int = 0) -> Split:
    """One stratified split, with `test_share` of each stratum's patients held out, to within one patient."""
    place = _deal(strata, patients, (seed, 0))
    return _split(np.floor((place + 1) * test_share + 0.5) > np.floor(place * test_share + 0.5))


def leave_groups_out(groups: ArrayLike, patients: ArrayLike | None = None) -> list[Split]:
    """A split per cohort, lane or other group, in sorted order. A tested patient's other samples are not trained on."""
    group, names = pd.factorize(np.asarray(groups), sort=True)
    patient = np.arange(len(group)) if patients is None else pd.factorize(np.asarray(patients))[0]
    return [
        Split(np.flatnonzero(~np.isin(patient, patient[group == fold])), np.flatnonzero(group == fold), fold=fold)
        for fold in range(len(names))
    ]
