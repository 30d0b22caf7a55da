import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.roc import delong_interval
from neuro_assets.methods.delong import delong_auc, delong_difference

PROC = json.loads((Path(__file__).parents[1] / "r_reference/delong.json").read_text())


@pytest.mark.parametrize("case", PROC)
def test_agrees_with_proc(case):
    area = delong_auc(case["positive"], case["first"])
    assert (area.value, area.standard_error**2) == pytest.approx((case["auc"][1], case["variance"]), abs=1e-10)
    difference = delong_difference(case["positive"], case["first"], case["second"])
    interval = difference.value + 1.959963984540054 * difference.standard_error * np.array([-1, 1])
    assert interval == pytest.approx(case["difference_interval"], abs=1e-10)
    assert difference.p_value == pytest.approx(case["p_value"], abs=1e-10)


@given(st.lists(st.integers(0, 5), min_size=6, max_size=30))
def test_the_auc_counts_pairs_and_repeats_add_no_precision(scores):
    scores, positive = np.array(scores), np.arange(len(scores)) % 2 == 0
    once, twice = delong_auc(positive, scores), delong_auc(positive, [scores, -scores])
    assert once.value == pytest.approx((np.sign(scores[positive, None] - scores[~positive]).mean() + 1) / 2)
    assert twice.standard_error == pytest.approx(once.standard_error)


def test_identical_scores_do_not_differ():
    assert delong_difference([0, 0, 1, 1], [1, 3, 2, 4], [1, 3, 2, 4]).p_value == 1


def test_one_positive_is_too_few():
    with pytest.raises(Unsuited, match="2 patients in each class"):
        delong_auc([0, 0, 1], [1, 2, 3])


@pytest.mark.parametrize("case", PROC)
def test_the_reported_interval_is_procs(case):
    area = delong_interval(case["positive"], case["first"])
    assert [area.ci_low, area.value, area.ci_high] == pytest.approx(case["auc"], abs=1e-10)


def test_separated_classes_still_get_an_interval():
    assert delong_interval([0, 0, 0, 1, 1, 1], range(6)).ci_low < 0.8
