import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from neuro_assets.methods.nomogram import nomogram_scales, round_ticks


def test_a_patients_points_add_up_to_the_place_of_their_outcome():
    terms = {"size": {"1": -0.5, "2": -1.0, "3": -1.5}, "grade": {"low": 0.0, "high": 2.0}}
    outcomes = {"risk": {"theirs": 0.3 - 1.0 + 2.0, "unreachable": 9.0}}
    points = nomogram_scales(terms, outcomes, intercept=0.3).set_index("tick")["points"]
    assert points.to_dict() == pytest.approx({"1": 50, "2": 25, "3": 0, "low": 0, "high": 100, "theirs": 125})


@given(st.floats(-1e3, 1e3), st.floats(1e-3, 1e3))
def test_ticks_cover_the_range_in_few_steps(low, width):
    ticks = round_ticks(low, low + width)
    assert ticks[0] <= low + 1e-9 and ticks[-1] >= low + width - 1e-9
    assert 2 <= len(np.unique(ticks)) <= 11
