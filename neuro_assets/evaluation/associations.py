"""How a score goes with a clinical variable of any type, as effects with intervals."""

from contextlib import suppress
from math import nan
from typing import NamedTuple

import pandas as pd
from scipy import special

from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.covariates import as_numbers
from neuro_assets.evaluation.intervals import Estimate, correlation, mean_difference

ORDERED = ("stage", "t", "n")
"""Variables whose levels sort in order of severity."""
MAX_LEVELS, MIN_GROUP = 8, 3
TREND, ANY_DIFFERENCE = "trend", "any difference"


class Association(NamedTuple):
    contrast: str
    measure: str
    estimate: Estimate


def typed(values: pd.Series) -> pd.Series | None:
    """A variable as numbers, or as levels that each have a few patients. None if it is an id, or does not vary."""
    if (numbers := as_numbers(values)) is not None and numbers.nunique() > 2:
        return None if str(values.name).endswith("_id") else numbers
    counts = values.value_counts()
    common = counts.index[counts >= MIN_GROUP]
    return values.where(values.isin(common)) if 2 <= len(common) <= MAX_LEVELS else None


def associations(score: pd.Series, values: pd.Series) -> list[Association]:
    """`values` is as `typed` gives it. Differences are in the unit of `score`.

    Numbers get a correlation and two levels a difference. More levels get an analysis of variance, then a trend if they
    are ordered, or else each level against the rest. An ordered variable always gets its trend.
    """
    score, values = score[values.notna()], values.dropna()
    found = []
    with suppress(Unsuited):
        if pd.api.types.is_numeric_dtype(values):
            return [Association(TREND, "correlation", correlation(score, values))]
        levels = sorted(values.unique())
        if len(levels) > 2:
            found.append(Association(ANY_DIFFERENCE, "variance explained", _anova(score, values)))
        if values.name in ORDERED:
            trend = correlation(score, values.map(levels.index), ranks=True)
            return [*found, Association(TREND, "rank correlation", trend)]
        for level in levels if len(levels) > 2 else levels[1:]:
            difference = mean_difference(score[values == level], score[values != level])
            found.append(
                Association(f"{level} vs {'rest' if len(levels) > 2 else levels[0]}", "difference", difference)
            )
    return found


def _anova(score: pd.Series, groups: pd.Series) -> Estimate:
    """The share of the variance that lies between the groups, with the F test's p-value."""
    if not score.var() > 0:
        raise Unsuited("The score does not vary.")
    share, levels = min(1.0, score.groupby(groups).transform("mean").var() / score.var()), groups.nunique()
    p_value = special.betainc((len(score) - levels) / 2, (levels - 1) / 2, 1 - share)
    return Estimate(float(share), nan, nan, len(score), float(p_value))
