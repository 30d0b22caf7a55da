"""A matrix from a DataFrame, whether passed in or read from Parquet."""

import numpy as np
import pandas as pd

from neuro_assets.errors import InputError
from neuro_assets.ingest.cells import is_number, is_word
from neuro_assets.ingest.feature_matrix import Matrix, check_size
from neuro_assets.ingest.grid import cell_text, text_cells
from neuro_assets.ingest.matrix_layout import is_annotation, is_heading, left_out
from neuro_assets.ingest.text_table import numbers, unique_names


def from_frame(frame: pd.DataFrame, name: str) -> Matrix:
    """The ids are the index, or the first column if the index only counts rows. Columns of words are annotation."""
    check_size(frame.size, name)
    if frame.empty:
        raise InputError(f"{name} is empty.")
    if isinstance(frame.columns, pd.MultiIndex):
        raise InputError(f"{name} has several levels of column names. Keep only the level that names the samples.")
    names = [cell_text(heading) for heading in frame.columns]
    typed = [dtype.kind in "iuf" for dtype in frame.dtypes]
    is_text = [
        is_annotation(heading) or not (typed[position] or _holds_numbers(frame.iloc[:, position]))
        for position, heading in enumerate(names)
    ]
    is_text[0] |= isinstance(frame.index, pd.RangeIndex) and (
        not typed[0] or (frame.dtypes.iloc[0].kind in "iu" and is_heading(names[0]))
    )
    features = frame.loc[:, is_text].reset_index(drop=False, allow_duplicates=True)
    if isinstance(frame.index, pd.RangeIndex) and any(is_text):
        features = features.iloc[:, 1:]
    values = frame.loc[:, np.logical_not(is_text)]
    if any(dtype.kind not in "iuf" for dtype in values.dtypes):
        values = values.apply(lambda column: column if column.dtype.kind in "iuf" else numbers(column))
    return Matrix(
        values.to_numpy(np.float32, copy=True, na_value=np.nan),
        text_cells(features).set_axis(unique_names(list(map(str, features.columns))), axis="columns"),
        [heading for heading, text in zip(names, is_text, strict=True) if not text],
        dropped=left_out(names, np.flatnonzero(is_text).tolist(), int(np.argmin(is_text))),
    )


def _holds_numbers(column: pd.Series) -> bool:
    cells = [cell_text(cell) for cell in column.dropna().iloc[:50]]
    return sum(map(is_number, cells)) >= sum(map(is_word, cells))
