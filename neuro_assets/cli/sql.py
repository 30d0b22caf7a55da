"""`neuro-assets sql`."""

import csv
import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING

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
        result = connect(data, query).sql(query)
        if result is not None and layout == "csv":
            _write_csv(result)
        elif result is not None:
            result.show(max_rows=SHOWN_ROWS, max_width=shutil.get_terminal_size((10_000, 0)).columns)
    except duckdb.CatalogException as error:
        tables = ", ".join(sorted(table.name for table in all_tables()))
        raise InputError(f"{str(error).splitlines()[0]}\nThe tables are: {tables}.") from error
    except duckdb.Error as error:
        raise InputError(str(error)) from error


def _write_csv(result: "duckdb.DuckDBPyRelation") -> None:
    """DuckDB turns values into text, so that a float32 is printed with the digits that it has."""
    writer = csv.writer(sys.stdout, lineterminator="\n")
    texts = [index for index, kind in enumerate(result.types) if str(kind) == "VARCHAR"]
    cursor = result.project("COLUMNS(*)::VARCHAR").execute()
    rows = cursor.fetchmany(10_000)
    writer.writerow(result.columns)
    while rows:
        for row in map(list, rows):
            for index in texts:
                row[index] = as_text(row[index])
            writer.writerow(row)
        rows = cursor.fetchmany(10_000)
