from math import inf, nan

import pytest

from neuro_assets.evaluation.claims import Claim
from neuro_assets.evaluation.intervals import Estimate


@pytest.mark.parametrize(
    ("limits", "interval", "verdict"),
    [
        ({"above": 0}, (0.1, 0.5), "supported"),
        ({"above": 0}, (0.1, inf), "supported"),
        ({"above": 0}, (0, 0.5), "inconclusive"),
        ({"above": 0}, (-0.5, -0.1), "contradicted"),
        ({"below": 1}, (0.6, 0.9), "supported"),
        ({"below": 1}, (nan, nan), "inconclusive"),
        ({"above": -0.2, "below": 0.2}, (-0.1, 0.1), "supported"),
        ({"above": -0.2, "below": 0.2}, (-0.3, 0.1), "inconclusive"),
        ({"above": -0.2, "below": 0.2}, (0.3, 0.4), "contradicted"),
    ],
)
def test_a_verdict_needs_the_whole_interval(limits, interval, verdict):
    claim = Claim("lung", "name", "Fig. 1", "Text.", "r", **limits)
    assert claim.tested("cohort", Estimate(0, *interval, 10), reproduction=False)["verdict"] == verdict
