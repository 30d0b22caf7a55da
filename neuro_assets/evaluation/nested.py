"""Out-of-fold predictions from a recipe that does all of its learning on the training rows."""

from collections.abc import Callable, Iterable, Mapping

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from neuro_assets.evaluation.splits import Split

Recipe = Callable[[np.ndarray, np.ndarray], Mapping[str, ArrayLike]]
"""Takes the training and test row numbers, and gives named predictions for the test rows."""


def cross_predict(recipe: Recipe, splits: Iterable[Split]) -> pd.DataFrame:
    """A row per tested sample and repeat: `row`, `repeat`, `fold` and the recipe's own columns.

    Validation is nested when the recipe filters, scales, selects and tunes on `train` alone, with folds of its own.
    """
    parts = []
    for split in splits:
        predictions = {name: np.asarray(values) for name, values in recipe(split.train, split.test).items()}
        parts.append(pd.DataFrame({"row": split.test, "repeat": split.repeat, "fold": split.fold, **predictions}))
    return pd.concat(parts).sort_values(["repeat", "row"], ignore_index=True)


def by_repeat(predictions: pd.DataFrame, column: str) -> np.ndarray:
    """One column of `cross_predict` as repeats x samples, which is what the metrics take."""
    return predictions.pivot(index="repeat", columns="row", values=column).to_numpy()
