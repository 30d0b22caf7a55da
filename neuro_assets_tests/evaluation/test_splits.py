import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from neuro_assets.evaluation.nested import by_repeat, cross_predict
from neuro_assets.evaluation.splits import fold_numbers, folds, holdout, leave_groups_out


@given(st.lists(st.integers(0, 25), min_size=10, max_size=60).filter(lambda ids: len(set(ids)) > 5), st.integers(2, 5))
def test_every_sample_is_tested_once_and_no_patient_is_on_both_sides(ids, k):
    patients = np.array(ids)
    splits = folds(patients % 3, patients, k=k)
    assert sorted(np.concatenate([split.test for split in splits])) == list(range(len(ids)))
    for split in [*splits, holdout(patients % 3, patients), *leave_groups_out(np.arange(len(ids)) % 2, patients)]:
        assert not set(patients[split.train]) & set(patients[split.test])


def test_strata_are_spread_evenly():
    strata = np.repeat(["a", "b"], [10, 40])
    for split in [*folds(strata, k=5, repeats=2), holdout(strata)]:
        assert list(strata[split.test]) == ["a"] * 2 + ["b"] * 8


def test_predictions_return_to_their_own_rows():
    predictions = cross_predict(lambda train, test: {"twice": 2 * test}, folds(np.zeros(7), k=3, repeats=2))
    np.testing.assert_array_equal(by_repeat(predictions, "twice"), [np.arange(7) * 2] * 2)


def test_fold_numbers_are_the_same_splits():
    strata, patients = np.arange(40) // 2 % 2, np.arange(40) // 2
    numbers = fold_numbers(strata, patients, k=4, repeats=2, seed=3)
    for split in folds(strata, patients, k=4, repeats=2, seed=3):
        assert np.flatnonzero(numbers[split.repeat] == split.fold).tolist() == split.test.tolist()
