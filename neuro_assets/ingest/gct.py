"""GCT 1.2 and 1.3: a version line, a line of sizes, and a table with annotation rows and columns."""

from itertools import chain, islice
from pathlib import Path

from neuro_assets.errors import InputError
from neuro_assets.ingest.cells import decimal_mark
from neuro_assets.ingest.delimited_matrix import read_delimited
from neuro_assets.ingest.feature_matrix import Matrix, check_size
from neuro_assets.ingest.grid import Row, read_rows
from neuro_assets.ingest.matrix_layout import Layout


def is_gct(head: list[Row]) -> bool:
    return bool(head) and head[0][:1] in (["#1.2"], ["#1.3"])


def read_gct(path: Path) -> Matrix:
    rows = read_rows(path)
    try:
        _, sizes, names = islice(rows, 3)
        features, samples, *annotations = (int(cell) for cell in sizes if cell)
        note_columns, note_rows = annotations or (1, 0)
    except ValueError:
        raise InputError(f"{path.name} is not valid GCT: line 2 must give the table's sizes, above a header.") from None
    check_size(features * samples, path.name)
    first = 1 + note_columns
    if samples < 1 or note_rows < 0 or first < 1 or len(names) < first + samples or any(names[first + samples :]):
        raise InputError(f"{path.name} declares {samples} samples, but its header names {len(names[first:])}.")
    labels = list(islice(rows, note_rows))
    decimal = decimal_mark(chain.from_iterable(row[first:] for row in islice(rows, 20)))
    layout = Layout(names, 3 + note_rows, list(range(first)), list(range(first, first + samples)), labels, decimal)
    matrix = read_delimited(path, layout=layout)
    if (found := sum(map(bool, matrix.ids))) != features:
        raise InputError(f"{path.name} declares {features:,} rows but has {found:,}. It may be cut short.")
    return matrix
