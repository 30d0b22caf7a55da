"""The scales of a nomogram, for any model with a linear predictor.

Each term's contribution is shifted to start at zero, and all are rescaled so that the widest spans 100 points. An
outcome is then placed at the total points of the linear predictor that gives it.
"""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from neuro_assets.errors import Unsuited

Scales = Mapping[str, Mapping[str, float]]


def nomogram_scales(terms: Scales, outcomes: Scales, intercept: float = 0.0) -> pd.DataFrame:
    """Columns `axis, role, position, tick, points`, with the axes numbered by `position` in the order given.

    `terms` gives, for each axis, each tick's contribution to the linear predictor. `outcomes` gives, for each axis, the
    linear predictor, with the intercept, at each tick. Outcomes that no patient can reach are left out.
    """
    lowest = {axis: min(ticks.values()) for axis, ticks in terms.items()}
    spans = [max(ticks.values()) - lowest[axis] for axis, ticks in terms.items()]
    if not max(spans, default=0):
        raise Unsuited("A nomogram needs a term that has an effect.")
    unit, origin = max(spans) / 100, intercept + sum(lowest.values())
    rows = []
    for position, (axis, ticks) in enumerate(terms.items()):
        rows += [(axis, "term", position, tick, (value - lowest[axis]) / unit) for tick, value in ticks.items()]
    for position, (axis, ticks) in enumerate(outcomes.items(), start=len(terms)):
        reachable = {tick: value - origin for tick, value in ticks.items() if 0 <= value - origin <= sum(spans)}
        rows += [(axis, "outcome", position, tick, value / unit) for tick, value in reachable.items()]
    return pd.DataFrame(rows, columns=["axis", "role", "position", "tick", "points"])


def round_ticks(low: float, high: float, at_most: int = 8) -> np.ndarray:
    """Evenly spaced round numbers that cover `low` to `high`, in about `at_most` steps or fewer."""
    rough = (high - low) / at_most or 1.0
    steps = 10 ** np.floor(np.log10(rough)) * np.array([1, 2, 5, 10])
    step = steps[steps >= rough][0]
    return np.round(np.arange(np.floor(low / step), np.ceil(high / step) + 1) * step, 12) + 0.0
