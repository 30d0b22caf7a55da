"""Matrices in text files and worksheets.

The numbers of regular text go through Arrow's parser as one long column, so that a table 60,000 genes wide costs no
more than a tall one. Whatever Arrow declines (a worksheet, grouped digits, a ragged or faulty row) is read cell by
cell, which also finds the line to name in a message.
"""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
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
from neuro_assets.ingest.matrix_layout import Layout, find_layout, left_out
from neuro_assets.ingest.text_table import unique_names
from neuro_assets.ingest.user_file import file_kind, open_bytes, open_text

Block = tuple[list[Row], np.ndarray]
"""Some rows: the text cells of each, and all their values in a line."""

_BLOCK_VALUES = 200_000
_COUNT_FIRST_ABOVE = 80_000_000
"""Bytes on disk. A smaller file that unpacks to more than the limit is caught while it is parsed."""


class _Irregular(Exception):
    """The file has to be read cell by cell."""


def read_delimited(path: Path, sheet: str | None = None, layout: Layout | None = None) -> Matrix:
    """The table as it lies: its rows are taken for features. `layout` is for formats that state their own."""
    is_text = file_kind(path) == "text"
    rows = None if is_text else list(read_rows(path, sheet))
    layout = layout or find_layout(head_rows(rows or read_rows(path, sheet)), path)
    if is_text and path.stat().st_size > _COUNT_FIRST_ABOVE:
        _check_size_first(path, layout)
    if is_text and layout.decimal != UNSURE:
        try:
            return _assemble(_arrow_blocks(path, layout), layout, path)
        except (pa.ArrowInvalid, csv.Error, _Irregular):
            pass
    return _assemble(_cell_blocks(rows or read_rows(path, sheet), layout, path), layout, path)


def _check_size_first(path: Path, layout: Layout) -> None:
    """Counting separators is many times quicker than parsing, and takes no memory."""
    delimiter, separators = find_delimiter(path), 0
    if delimiter == " ":  # spaces also pad
        return
    with open_bytes(path) as stream:
        while block := stream.read(1 << 20):
            separators += int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord(delimiter)))
            rows = separators // max(len(layout.names) - 1, 1) - layout.first_row
            check_size(rows * len(layout.value_columns), path.name)


def _arrow_blocks(path: Path, layout: Layout) -> Iterator[Block]:
    width = len(layout.value_columns)
    reading = pyarrow.csv.ReadOptions(column_names=["value"], use_threads=False)
    parsing = pyarrow.csv.ParseOptions(delimiter="\t", ignore_empty_lines=False)
    converting = pyarrow.csv.ConvertOptions(
        column_types={"value": pa.float32()},
        null_values=sorted({"NaN", *MISSING, *map(str.upper, MISSING), *map(str.title, MISSING)}),
        decimal_point=layout.decimal or ".",
    )

    def parse(block: list[tuple[Row, str]]) -> Block:
        column = "\n".join([*(values for _, values in block), ""]).encode()
        values = pyarrow.csv.read_csv(pa.BufferReader(column), reading, parsing, converting)["value"].to_numpy()
        if len(values) != len(block) * width:
            raise _Irregular
        return [text for text, _ in block], values

    lines = _split_lines(path, layout)
    pending: deque[Future[Block]] = deque()
    with ThreadPoolExecutor(1) as parser:  # one block is parsed while the next is unpacked
        while block := list(islice(lines, 1 + _BLOCK_VALUES // width)):
            pending.append(parser.submit(parse, block))
            if len(pending) > 2:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)


def _split_lines(path: Path, layout: Layout) -> Iterator[tuple[Row, str]]:
    """Each line's text cells, and its values as one to a line."""
    delimiter, width = find_delimiter(path), len(layout.names)
    first, end = layout.value_columns[0], layout.value_columns[-1] + 1
    if end - first != len(layout.value_columns):
        raise _Irregular
    text_at = [column if column < first else column - (end - first) for column in layout.text_columns]
    with open_text(path) as stream:
        for line in islice(stream, layout.first_row, None):
            *before, rest = line.rstrip("\n").split(delimiter, first)
            middle, *after = rest.rsplit(delimiter, width - end)
            cells, values = before + after, middle.replace(delimiter, "\n")
            if '"' in line or len(cells) + values.count("\n") + 1 != width:
                row = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True))
                if is_remark(row):
                    continue
                if len(row) != width:
                    raise _Irregular
                cells, values = row[:first] + row[end:], "\n".join(row[first:end])
            yield [clean(cells[position]) for position in text_at], values


def _cell_blocks(rows: Iterable[Row], layout: Layout, path: Path) -> Iterator[Block]:
    lines = _full_rows(rows, layout, path)
    width = len(layout.value_columns)
    decimal = layout.decimal
    while block := list(islice(lines, 1 + _BLOCK_VALUES // width)):
        cells = [row[column] for _, row in block for column in layout.value_columns]
        decimal = decimal if decimal in {".", ","} else decimal_mark(cells) or decimal
        try:
            values = parse_numbers(cells, decimal)
        except NotANumber as fault:
            line = block[fault.position // width][0]
            name = layout.names[layout.value_columns[fault.position % width]]
            raise InputError(f"{path.name}, line {line}: {name!r} has {cells[fault.position]!r}, {fault}") from None
        text = [[row[column] for column in layout.text_columns] for _, row in block]
        with np.errstate(over="ignore"):
            yield text, values.astype(np.float32)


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
    text: list[Row] = []
    buffer = bytearray()
    for cells, values in blocks:
        text += cells
        buffer += values.data
        check_size(len(buffer) // 4, path.name)
    headings = unique_names([layout.names[column] for column in layout.text_columns])
    labels = [row + [""] * len(layout.names) for row in layout.label_rows]
    notes = {row[layout.text_columns[0]]: [row[column] for column in layout.value_columns] for row in labels}
    return Matrix(
        values=np.frombuffer(buffer, np.float32).reshape(-1, len(layout.value_columns)),
        features=pd.DataFrame(text, columns=headings, dtype=object),
        samples=[layout.names[column] for column in layout.value_columns],
        sample_notes=pd.DataFrame(notes),
        dropped=left_out(layout.names, layout.text_columns, layout.value_columns[0]),
    )
