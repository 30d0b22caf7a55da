import pytest

from neuro_assets.methods.decision_curve import net_benefit

POSITIVE = [1, 1, 0, 0, 0]


def test_false_positives_cost_the_odds_of_the_threshold():
    benefit = net_benefit(POSITIVE, [0.9, 0.3, 0.6, 0.2, 0.1], [0.2, 0.5, 0.95])
    assert benefit == pytest.approx([(2 - 2 / 4) / 5, (1 - 1) / 5, 0])


def test_acting_on_all_breaks_even_at_the_prevalence():
    assert net_benefit(POSITIVE, 1, [0, 0.4]) == pytest.approx([0.4, 0])
