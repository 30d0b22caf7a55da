"""Expression for the methods that need every value."""

import numpy as np
import pandas as pd


def completed(expression: pd.DataFrame) -> pd.DataFrame:
    """Genes missing in a fifth of the samples go, and other gaps get the mean."""
    missing = np.isnan(expression.to_numpy()).mean(axis=1)
    if not missing.any():
        return expression
    kept = expression[missing < 0.2]
    return kept.where(kept.notna(), kept.mean(axis=1), axis=0)
