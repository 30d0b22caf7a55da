"""Columns of text as the numbers that a radiomics model takes."""

import numpy as np
import pandas as pd

from neuro_assets.catalog.grading import Coding, spelling
from neuro_assets.errors import InputError
from neuro_assets.ingest.text_table import is_missing, numbers


def encode(column: pd.Series, coding: Coding, *, strict: bool = True) -> pd.Series:
    """1 and 0 for the two levels, NaN where missing. Any other value is refused or, unless `strict`, missing too."""
    if coding.positive is None or coding.negative is None:
        return numbers(column)
    codes = dict.fromkeys(coding.negative.spellings, 0.0) | dict.fromkeys(coding.positive.spellings, 1.0)
    values = column.map(lambda value: codes.get(spelling(str(value)), np.nan)).astype(float)
    unknown = column[values.isna() & ~is_missing(column)]
    if strict and len(unknown):
        raise InputError(
            f"{column.name} has the value {unknown.iloc[0]!r}, which is neither {coding.positive.name!r} nor "
            f"{coding.negative.name!r}. Write one of those, or add the spelling under the cohort's `grading.variables`."
        )
    return values
