"""How a table is declared. One declaration drives its Parquet parts, its checks, its view, the UI and the docs."""

from dataclasses import dataclass
from typing import Literal

ColumnType = Literal["VARCHAR", "BIGINT", "DOUBLE", "FLOAT", "BOOLEAN"]


@dataclass(frozen=True)
class Column:
    """A column. A `required` one has no nulls, and `values` lists all that it may hold."""

    name: str
    type: ColumnType
    description: str
    required: bool = False
    values: tuple[str, ...] = ()


@dataclass(frozen=True)
class Table:
    """A table. No two rows share a `key`, in one part or across parts."""

    name: str
    description: str
    key: tuple[str, ...]
    columns: tuple[Column, ...]

    @property
    def column_names(self) -> list[str]:
        return [column.name for column in self.columns]


def text(name: str, description: str, *, required: bool = False, values: tuple[str, ...] = ()) -> Column:
    return Column(name, "VARCHAR", description, required, values)


def integer(name: str, description: str, *, required: bool = False) -> Column:
    return Column(name, "BIGINT", description, required)


def number(name: str, description: str, *, required: bool = False) -> Column:
    return Column(name, "DOUBLE", description, required)


def flag(name: str, description: str, *, required: bool = False) -> Column:
    return Column(name, "BOOLEAN", description, required)


COHORT = text("cohort", "The cohort's name.", required=True)
SAMPLE = text("sample", "The sample's id, unique within its cohort.", required=True)
INTERVAL = (number("ci_low", "Lower 95% limit."), number("ci_high", "Upper 95% limit."))
PATIENTS = integer("n", "Number of patients.")
P_VALUE = number("p_value", "Two-sided p-value.")
FDR = number("fdr", "Benjamini-Hochberg false discovery rate.")
