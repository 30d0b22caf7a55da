"""Reading and writing a table's parts. The same rows always give the same bytes."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from neuro_assets.warehouse.schema import Table
from neuro_assets.warehouse.tables.core import EXPRESSION

ARROW_TYPES = {
    "VARCHAR": pa.string(),
    "BIGINT": pa.int64(),
    "DOUBLE": pa.float64(),
    "FLOAT": pa.float32(),
    "BOOLEAN": pa.bool_(),
}
GENES_PER_GROUP = 500


def to_arrow(table: Table, frame: pd.DataFrame) -> pa.Table:
    """The frame with the table's columns and types. A column that it lacks is null."""
    columns = {}
    for column in table.columns:
        kind = ARROW_TYPES[column.type]
        values = pa.array(frame[column.name], from_pandas=True) if column.name in frame else pa.nulls(len(frame))
        columns[column.name] = pa.nulls(len(frame), kind) if values.null_count == len(frame) else values.cast(kind)
    return pa.table(columns)


def write_part(path: Path, table: Table, frame: pd.DataFrame, cohort: str | None = None) -> None:
    """Write rows; for `expression`, `frame` is the cohort's genes x samples matrix."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if table is EXPRESSION:
        _write_matrix(path, frame, cohort or "")
    else:
        pq.write_table(to_arrow(table, frame), path, compression="zstd", store_schema=False)


def read_parts(table: Table, paths: Sequence[Path]) -> pd.DataFrame:
    """The rows of these parts, typed even when there are none."""
    parts = [pq.ParquetFile(path).read(use_threads=False) for path in paths]
    empty = to_arrow(table, pd.DataFrame())
    return pa.concat_tables([empty, *parts], promote_options="default").to_pandas(use_threads=False)


def preview(path: Path, rows: int = 5) -> tuple[int, list[dict[str, object]]]:
    """A part's number of rows, and its first few."""
    file = pq.ParquetFile(path)
    first = next(file.iter_batches(rows, use_threads=False), None)
    return file.metadata.num_rows, first.to_pylist() if first else []


def _write_matrix(path: Path, matrix: pd.DataFrame, cohort: str) -> None:
    """Long, dense and in a fixed order, so that SQL can skip to a gene and loading is one reshape of `value`."""
    label = pa.dictionary(pa.int32(), pa.string())
    schema = pa.schema({"cohort": label, "gene": label, "sample": label, "value": pa.float32()})
    genes, samples, values = matrix.index.tolist(), matrix.columns.tolist(), matrix.to_numpy(np.float32)
    with pq.ParquetWriter(
        path,
        schema,
        compression="zstd",
        compression_level=1,
        use_dictionary=["cohort", "gene", "sample"],
        use_byte_stream_split=["value"],
        write_statistics=["cohort", "gene"],
        store_schema=False,
    ) as writer:
        for start in range(0, len(genes), GENES_PER_GROUP):
            block = values[start : start + GENES_PER_GROUP]
            gene, sample = np.indices(block.shape, dtype=np.int32).reshape(2, -1)
            labels = ((gene * 0, [cohort]), (gene, genes[start : start + GENES_PER_GROUP]), (sample, samples))
            columns = [pa.DictionaryArray.from_arrays(codes, names) for codes, names in labels]
            group = pa.table([*columns, pa.array(block.ravel(), from_pandas=True)], schema=schema)
            writer.write_table(group, row_group_size=block.size)
        writer.add_key_value_metadata({"axes": json.dumps([genes, samples])})


def read_matrix_part(path: Path) -> pd.DataFrame:
    """A part of `expression` as genes x samples, float32."""
    file = pq.ParquetFile(path)
    genes, samples = json.loads(file.metadata.metadata[b"axes"])
    values = np.empty((len(genes), len(samples)), dtype=np.float32)
    for group in range(file.num_row_groups):
        block = file.read_row_group(group, columns=["value"], use_threads=False)["value"].to_numpy()
        values[group * GENES_PER_GROUP : (group + 1) * GENES_PER_GROUP] = block.reshape(-1, len(samples))
    return pd.DataFrame(
        values, index=pd.Index(genes, name="gene"), columns=pd.Index(samples, name="sample"), copy=False
    )
