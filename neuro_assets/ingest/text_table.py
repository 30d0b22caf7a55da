"""The one reader of users' small tables: CSV, TSV, xlsx or Parquet, gzipped or not, as cells of text."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

import numpy as np
import pandas as pd

from neuro_assets.errors import InputError
from neuro_assets.ingest.cells import MISSING, NotANumber, decimal_mark, parse_numbers
from neuro_assets.ingest.grid import (
    Row,
    default_decimal,
    find_header,
    head_rows,
    header_names,
    is_remark,
    is_total,
    is_units,
    read_rows,
)

MAX_CELLS = 30_000_000


def read_grid(path: Path, *, sheet: str | None = None) -> pd.DataFrame:
    """Every row that is not empty, comments and titles included, under numbered columns. The index is the line."""
    return _frame({line: row for line, row in enumerate(_all_rows(path, sheet), 1) if any(row)}, path)


def read_table(path: Path, *, sheet: str | None = None) -> pd.DataFrame:
    """The table under its header, as stripped text. Empty cells are `""`; `NA` and `001` stay as they are.

    Titles, comments, units, totals, empty rows and columns, and repeats of the header are left out. An unnamed column
    is called `column_N`, and the second of two with one name gets `.1`.
    """
    rows = _all_rows(path, sheet)
    head = head_rows(rows)
    start = find_header(head)
    if start is None:
        raise InputError(f"{path.name} is empty. Give a table with a header row.")
    header = rows[start]
    names = header_names(header, head[start + 1 :])
    body = {line: row for line, row in enumerate(rows[start + 1 :], start + 2) if not is_remark(row) and row != header}
    lines = list(body)
    if len(lines) > 1 and is_total(body[lines[-1]]):
        del body[lines.pop()]
    if len(lines) > 1 and is_units(body[lines[0]], [body[line] for line in lines[1:30]]):
        del body[lines[0]]
    for line, row in body.items():
        if any(row[len(names) :]):
            raise InputError(
                f"{path.name}, line {line}: {len(row)} cells under a header of {len(names)}. "
                "Name every column, and quote any cell that holds the separator."
            )
    table = _frame(body, path).reindex(columns=range(len(names)), fill_value="").reset_index(drop=True)
    used = [position for position, name in enumerate(names) if name or (table[position] != "").any()]
    return table[used].set_axis(unique_names([names[position] for position in used]), axis="columns")


def unique_names(names: Row) -> Row:
    seen: Counter[str] = Counter()
    unique = []
    for position, name in enumerate(names, 1):
        unique.append(f"{name}.{seen[name]}" if name and seen[name] else name or f"column_{position}")
        seen[name] += 1
    return unique


def name_key(name: str) -> str:
    """A column name without case, spaces or punctuation: `Sample ID`, `sample_id` and `Sample.ID` are one name."""
    return re.sub(r"[\W_]+", "", name.casefold())


def find_column(columns: Iterable[str], *names: str) -> str | None:
    """The column called by the first of `names` that is there, exactly or else by `name_key`."""
    columns = list(columns)
    for name in names:
        if matches := [name] if name in columns else [found for found in columns if name_key(found) == name_key(name)]:
            return matches[0]
    return None


def is_missing(column: pd.Series) -> pd.Series:
    """Where a column of text is empty or spells "missing". Not for ids: `NA` can be a sample's name."""
    return column.isna() | column.astype(str).str.strip().str.lower().isin(MISSING)


def numbers(column: pd.Series) -> pd.Series:
    """A column of text as floats, NaN where missing. Words, and commas that could mean two things, are refused."""
    cells = column.astype(object).where(column.notna(), "").astype(str).str.strip().tolist()
    where = f"{column.attrs['file']}: column" if "file" in column.attrs else "Column"
    try:
        values = parse_numbers(cells, decimal_mark(cells) or column.attrs.get("decimal"))
    except NotANumber as fault:
        raise InputError(f"{where} {column.name!r} has {cells[fault.position]!r}, {fault}") from None
    return pd.Series(np.where(np.isinf(values), np.nan, values), index=column.index, name=column.name)


def _all_rows(path: Path, sheet: str | None) -> list[Row]:
    rows, cells = [], 0
    for row in read_rows(path, sheet):
        rows.append(row)
        cells += len(row) + 1
        if cells > MAX_CELLS:
            raise InputError(f"{path.name} has over {MAX_CELLS:,} cells, the limit for a table. Remove unused columns.")
    return rows


def _frame(rows: dict[int, Row], path: Path) -> pd.DataFrame:
    """`attrs` tell `numbers` the file's name, and its decimal mark for columns that do not show it themselves."""
    width = max(map(len, rows.values()), default=0)
    frame = pd.DataFrame([row + [""] * (width - len(row)) for row in rows.values()], index=list(rows), dtype=object)
    sample = list(chain.from_iterable(head_rows(rows.values(), 200)))
    marks = {mark for cell in sample if (mark := decimal_mark([cell]))}
    frame.attrs = {"file": path.name, "decimal": marks.pop() if len(marks) == 1 else default_decimal(path)}
    return frame
