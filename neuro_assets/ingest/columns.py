"""Reading the columns that a spec names from a table of text."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import pandas as pd

from neuro_assets.catalog.clinical import Column
from neuro_assets.errors import InputError
from neuro_assets.ingest.text_table import find_column
from neuro_assets.ingest.vocabulary import fold, is_blank


def some(values: Iterable[str], limit: int = 5) -> str:
    """A few of `values`, quoted, for a message."""
    distinct = list(dict.fromkeys(values))
    rest = f" and {len(distinct) - limit} more" if len(distinct) > limit else ""
    return ", ".join(repr(value) for value in distinct[:limit]) + rest


@dataclass(frozen=True)
class Columns:
    """The cells of a table as text, with the name that messages call it by."""

    name: str
    cells: pd.DataFrame

    def has(self, column: str) -> bool:
        return find_column(self.cells.columns, column) is not None

    def text(self, column: str) -> pd.Series:
        """The cells of one column, as they are. Its name may differ in case and punctuation."""
        found = find_column(self.cells.columns, column)
        if found is None:
            raise InputError(f"{self.name} has no column {column!r}. It has {some(self.cells.columns, 200)}.")
        return self.cells[found]

    def first(self, columns: Sequence[str]) -> pd.Series:
        """In each row, the first of `columns` that has a value, or "" if none has."""
        rows = zip(*(self.text(column) for column in columns), strict=True)
        values = [next((cell for cell in row if not is_blank(cell)), "") for row in rows]
        return pd.Series(values, index=self.cells.index, dtype=object)

    def among(self, column: str, values: Sequence[str]) -> pd.Series:
        """Which rows hold one of `values`. cBioPortal's `1:DECEASED` answers to either half, and a blank to ""."""
        wanted = {fold(value) for value in values}

        def fits(cell: str) -> bool:
            halves = re.fullmatch(r"(\d):(.+)", fold(cell))
            spellings = {fold(cell), *(halves.groups() if halves else ())}
            return bool(spellings & wanted) or ("" in wanted and is_blank(cell))

        return self.text(column).map(fits).astype(bool)

    def alternatives(self, column: Column) -> list[pd.Series]:
        """The columns that a mapping names, or the one that it joins them into."""
        first, *others = (self.text(name) for name in column.column)
        return [first, *others] if column.join is None else [first.str.cat(others, sep=column.join)]

    def values(self, column: Column) -> pd.Series:
        """A mapped column after its `extract`, `remove` and `recode`, with "" where it is missing."""
        rows = zip(*self.alternatives(column), strict=True)
        values = [next(filter(None, (_variable(cell, column) for cell in row)), "") for row in rows]
        return pd.Series(values, index=self.cells.index, dtype=object)


def rewrite(cell: str, column: Column) -> str:
    """One cell after the column's `extract`, `remove` and `recode`. Nothing counts as missing: `NA` may be an id."""
    cell = _trim(cell, column)
    return column.recode.get(cell, cell)


def _trim(cell: str, column: Column) -> str:
    if column.extract:
        found = re.search(column.extract, cell)
        cell = (found[min(1, found.re.groups)] or "") if found else ""
    return (re.sub(column.remove, "", cell) if column.remove else cell).strip()


def _variable(cell: str, column: Column) -> str:
    cell = _trim(cell, column)
    for theirs, ours in column.recode.items():
        if fold(theirs) == fold(cell):
            return ours
    if is_blank(cell):
        return ""
    return cell if column.otherwise is None else column.otherwise
