import numpy as np
import pandas as pd
import pytest

from neuro_assets.methods.cox import fit_cox
from neuro_assets.methods.detectable_effect import detectable_hazard_ratio
from neuro_assets.methods.risk_sets import follow_up


def test_the_effect_is_found_in_four_of_five_simulated_cohorts():
    random, found = np.random.default_rng(0), []
    for x in random.normal(size=(300, 200)):
        outcome = follow_up(random.exponential(detectable_hazard_ratio(200) ** -x), np.ones(200))
        found.append(fit_cox(pd.DataFrame({"x": x}), outcome).terms.loc["x", "p_value"] < 0.05)
    assert np.mean(found) == pytest.approx(0.8, abs=0.07)
