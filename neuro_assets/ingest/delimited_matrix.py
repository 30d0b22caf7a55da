"""Matrices in text files and worksheets.

Regular text goes through Arrow's parser in blocks. Whatever it declines (a worksheet, grouped digits, a ragged or
faulty row) is read cell by cell, which also finds the line to name in a message.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from neuro_assets.errors import InputError
from neuro_assets.ingest.cells import MISSING, UNSURE, NotANumber, clean, decimal_mark, parse_numbers
from neuro_assets.ingest.feature_matrix import Matrix, check_size
from neuro_assets.ingest.grid import Row, filled, find_delimiter, head_rows, is_remark, read_rows
from neuro_assets.ingest.matrix_layout import Layout, find_layout
from neuro_assets.ingest.text_table import unique_names
from neuro_assets.ingest.user_file import file_kind, open_bytes

Block = tuple[list[Row], np.ndarray]
"""Some rows: their text columns, and their values."""


def read_delimited(path: Path, sheet: str | None = None, layout: Layout | None = None) -> Matrix:
    """The table as it lies: its rows are taken for features. `layout` is for formats that state their own."""
    is_text = file_kind(path) == "text"
    rows = None if is_text else list(read_rows(path, sheet))
    layout = layout or find_layout(head_rows(rows or read_rows(path, sheet)), path)
    if is_text and layout.decimal != UNSURE:
        try:
            return _assemble(_arrow_blocks(path, layout), layout, path)
        except pa.ArrowInvalid:
            pass
    return _assemble(_cell_blocks(rows or read_rows(path, sheet), layout, path), layout, path)


def _arrow_blocks(path: Path, layout: Layout) -> Iterator[Block]:
    names = [str(position) for position in range(len(layout.names))]
    text, values = ([names[position] for position in kept] for kept in (layout.text_columns, layout.value_columns))
    parsing = pyarrow.csv.ParseOptions(
        delimiter=find_delimiter(path), invalid_row_handler=lambda row: "skip" if is_remark([row.text]) else "error"
    )
    converting = pyarrow.csv.ConvertOptions(
        column_types=dict.fromkeys(text, pa.string()) | dict.fromkeys(values, pa.float32()),
        include_columns=text + values,
        null_values=sorted({"NaN", *MISSING, *map(str.upper, MISSING), *map(str.title, MISSING)}),
        decimal_point=layout.decimal or ".",
    )
    skip = layout.first_row
    # Arrow pays per column and block, so wide tables get larger blocks.
    for lines in _whole_lines(path, min(max(1 << 21, len(names) << 12), 1 << 25)):
        reading = pyarrow.csv.ReadOptions(column_names=names, skip_rows=skip, block_size=len(lines), use_threads=False)
        table = pyarrow.csv.read_csv(pa.BufferReader(lines), reading, parsing, converting)
        skip = 0
        for batch in table.to_batches():
            if batch.num_rows:
                cells = [list(map(clean, batch[name].to_pylist())) for name in text]
                yield cells, np.asarray(batch.select(values).to_tensor(null_to_nan=True))


def _whole_lines(path: Path, size: int) -> Iterator[bytes]:
    with open_bytes(path) as stream:
        while block := stream.read(size):
            yield block + stream.readline()


def _cell_blocks(rows: Iterable[Row], layout: Layout, path: Path) -> Iterator[Block]:
    lines = _full_rows(rows, layout, path)
    width = len(layout.value_columns)
    decimal = layout.decimal
    while block := list(islice(lines, 1 + 500_000 // width)):
        cells = [row[column] for _, row in block for column in layout.value_columns]
        decimal = decimal if decimal in {".", ","} else decimal_mark(cells) or decimal
        try:
            values = parse_numbers(cells, decimal)
        except NotANumber as fault:
            line = block[fault.position // width][0]
            name = layout.names[layout.value_columns[fault.position % width]]
            raise InputError(f"{path.name}, line {line}: {name!r} has {cells[fault.position]!r}, {fault}") from None
        text = [[row[column] for _, row in block] for column in layout.text_columns]
        with np.errstate(over="ignore"):
            yield text, values.reshape(-1, width).astype(np.float32)


def _full_rows(rows: Iterable[Row], layout: Layout, path: Path) -> Iterator[tuple[int, Row]]:
    """Numbered rows of the header's width. A footnote becomes a row without values; a repeated header is skipped."""
    width = len(layout.names)
    for line, row in islice(enumerate(rows, 1), layout.first_row, None):
        if is_remark(row) or row == layout.names:
            continue
        if (len(row) <= layout.value_columns[-1] and filled(row) > 1) or any(row[width:]):
            raise InputError(
                f"{path.name}, line {line}: {len(row)} cells where the header has {width}. "
                "The file may be cut short, or a cell may hold the separator."
            )
        yield line, row + [""] * (width - len(row))


def _assemble(blocks: Iterable[Block], layout: Layout, path: Path) -> Matrix:
    """Values grow in one buffer, so that memory peaks near the size of the result."""
    text: list[Row] = [[] for _ in layout.text_columns]
    buffer = bytearray()
    for cells, values in blocks:
        for column, more in zip(text, cells, strict=True):
            column.extend(more)
        buffer += values.tobytes()
        check_size(len(buffer) // 4, path.name)
    headings = unique_names([layout.names[column] for column in layout.text_columns])
    notes = {
        row[layout.text_columns[0]]: [row[column] if column < len(row) else "" for column in layout.value_columns]
        for row in layout.label_rows
    }
    return Matrix(
        values=np.frombuffer(buffer, np.float32).reshape(-1, len(layout.value_columns)),
        features=pd.DataFrame(dict(zip(headings, text, strict=True)), dtype=object),
        samples=[layout.names[column] for column in layout.value_columns],
        sample_notes=pd.DataFrame(notes),
        dropped=[
            (layout.names[column], "column does not hold a sample's values")
            for column in layout.text_columns[1:]
            if column > layout.value_columns[0]
        ],
    )
