"""What every matrix reader returns, and the size that it may have."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from neuro_assets.errors import InputError

MAX_VALUES = 350_000_000
"""60,000 genes by 5,800 samples, or 20,000 by 17,500: 1.4 GB as float32."""

Dropped = list[tuple[str, str]]
"""Rows of (item, reason)."""


@dataclass(frozen=True)
class Matrix:
    values: np.ndarray
    """Features by samples, float32, NaN where missing."""
    features: pd.DataFrame
    """Text, one row per feature: the file's id column, then its annotation columns."""
    samples: list[str]
    sample_notes: pd.DataFrame = field(default_factory=pd.DataFrame)
    """Text, one row per sample in order: whatever the file says about them, such as label rows under the header."""
    dropped: Dropped = field(default_factory=list)
    scale: str | None = None
    """The value scale, where the format fixes it."""

    @property
    def ids(self) -> list[str]:
        """Each row's id as the file has it. Ids may repeat."""
        return self.features.iloc[:, 0].tolist()

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame(self.values, index=self.ids, columns=self.samples, copy=False)

    def without_rows(self, rows: list[int]) -> "Matrix":
        if not rows:
            return self
        features = self.features.drop(index=rows).reset_index(drop=True)
        return replace(self, values=np.delete(self.values, rows, axis=0), features=features)


def check_size(values: int, name: str) -> None:
    if values > MAX_VALUES:
        raise InputError(f"{name} has over {MAX_VALUES:,} values, the limit for one matrix. Split it by samples.")
