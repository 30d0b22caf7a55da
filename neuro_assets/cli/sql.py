"""`neuro-assets sql`."""

import csv
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from neuro_assets.cli.options import data_option
from neuro_assets.errors import InputError
from neuro_assets.spreadsheet import as_text

if TYPE_CHECKING:
    import duckdb

SHOWN_ROWS = 200


@click.command("sql")
@click.argument("query")
@data_option
@click.option(
    "--format",
    "layout",
    type=click.Choice(["table", "csv"]),
    default="table",
    help=f"A table shows up to {SHOWN_ROWS} rows; CSV has them all, under a header row.",
)
def command(query: str, data: Path | None, layout: str) -> None:
    """Query the workspace with DuckDB's SQL. `SHOW TABLES` lists the tables."""
    import duckdb

    from neuro_assets.warehouse.views import all_tables, connect

    try:
        connection = connect(data, query)
        if layout == "csv":
            _write_csv(connection.execute(query))
        elif (result := connection.sql(query)) is not None:
            result.show(max_rows=SHOWN_ROWS, max_width=shutil.get_terminal_size((10_000, 0)).columns)
    except duckdb.CatalogException as error:
        tables = ", ".join(sorted(table.name for table in all_tables()))
        raise InputError(f"{str(error).splitlines()[0]}\nThe tables are: {tables}.") from error
    except duckdb.Error as error:
        raise InputError(str(error)) from error


def _write_csv(cursor: "duckdb.DuckDBPyConnection") -> None:
    """Stream the rows. A float32 is printed with the digits that it has, and text is kept from becoming a formula."""
    writer = csv.writer(sys.stdout, lineterminator="\n")
    shown: dict[str, Callable[[Any], object]] = {"VARCHAR": as_text, "FLOAT": "{:.7g}".format}
    columns = cursor.description or []
    converters = [(index, shown[str(column[1])]) for index, column in enumerate(columns) if str(column[1]) in shown]
    writer.writerow(column[0] for column in columns)
    while rows := cursor.fetchmany(10_000):
        for row in map(list, rows):
            for index, convert in converters:
                row[index] = row[index] if row[index] is None else convert(row[index])
            writer.writerow(row)
