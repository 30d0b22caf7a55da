"""What a frame must pass before it is written as a part of a table."""

import numpy as np
import pandas as pd
import pyarrow as pa

from neuro_assets.warehouse.parquet import to_arrow
from neuro_assets.warehouse.schema import Table
from neuro_assets.warehouse.tables.core import EXPRESSION


def schema_faults(table: Table, frame: pd.DataFrame) -> list[str]:
    """Undeclared columns, wrong types, missing required values and values outside a vocabulary."""
    if table is EXPRESSION:
        return ["expression has infinite values"] if np.isinf(frame.to_numpy()).any() else []
    if unknown := [name for name in frame.columns if name not in table.column_names]:
        return [f"{table.name} has no column {name!r}" for name in unknown]
    try:
        typed = to_arrow(table, frame)
    except pa.ArrowException as error:
        return [f"{table.name} has a value of the wrong type: {' '.join(map(str, error.args))}"]
    faults = []
    for column in table.columns:
        if column.required and typed[column.name].null_count:
            faults.append(f"{table.name}.{column.name} is missing in {typed[column.name].null_count} rows")
        if column.values and (other := set(typed[column.name].unique().to_pylist()) - {None, *column.values}):
            faults.append(f"{table.name}.{column.name} cannot be {sorted(other)[:5]}")
    return faults


def key_faults(table: Table, frame: pd.DataFrame) -> list[str]:
    """Rows that share the table's key."""
    if table is EXPRESSION:
        faults = [f"expression repeats {axis[axis.duplicated()][0]!r}" for axis in frame.axes if axis.has_duplicates]
        return faults + ([] if frame.index.is_monotonic_increasing else ["expression is not sorted by gene"])
    keys = frame.reindex(columns=list(table.key))
    repeated = keys[keys.duplicated()]
    return [f"{table.name} repeats the key {repeated.iloc[0].to_dict()}"] if len(repeated) else []
