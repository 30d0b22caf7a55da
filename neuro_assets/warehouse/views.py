"""DuckDB views over the Parquet parts. Nothing holds a lock on the data, so a session never blocks a refresh."""

import glob
import os
import re
from typing import TYPE_CHECKING

from neuro_assets.discovery import constants_in
from neuro_assets.warehouse import tables
from neuro_assets.warehouse.layout import Layout, write_atomically
from neuro_assets.warehouse.schema import Table

if TYPE_CHECKING:
    import duckdb


def all_tables() -> list[Table]:
    return constants_in(tables, Table)


def view_sql(layout: Layout, table: Table) -> str:
    """A view with the declared columns, whichever of them the parts have and whether or not there are parts."""
    columns = ", ".join(f'NULL::{column.type} AS "{column.name}"' for column in table.columns)
    query = f"SELECT {columns} WHERE false"
    if any(layout.table(table.name).glob("*/*.parquet")):
        parts = f"{glob.escape(str(layout.table(table.name)))}/*/*.parquet".replace("'", "''")
        query += f" UNION ALL BY NAME FROM read_parquet('{parts}', union_by_name = true, hive_partitioning = false)"
    return f'CREATE VIEW "{table.name}" AS {query};'


def connect(path: str | os.PathLike[str] | None = None, query: str | None = None) -> "duckdb.DuckDBPyConnection":
    """An in-memory DuckDB connection with a view for each table of the workspace at `path`.

    Given the one `query` that it will run, only the views that the query names are made, which is quicker.
    """
    import duckdb

    layout, wanted = Layout.at(path).require(), all_tables()
    if query and not re.search(r"\b(show|describe|pragma|information_schema|(duckdb|pg|sqlite)_\w+)\b", query, re.I):
        words = set(re.findall(r"\w+", query.lower()))
        wanted = [table for table in wanted if table.name in words] or wanted
    connection = duckdb.connect(config={"autoinstall_known_extensions": False})
    connection.execute("\n".join(view_sql(layout, table) for table in wanted))
    return connection


def publish_views(layout: Layout) -> None:
    """Keep `warehouse.duckdb` current for outside clients. It holds views only, and is swapped when they change."""
    script = "\n".join(view_sql(layout, table) for table in all_tables())
    published = layout.cache / "views.sql"
    if layout.database.exists() and published.exists() and published.read_bytes() == script.encode():
        return
    import duckdb

    layout.cache.mkdir(exist_ok=True)
    fresh = layout.cache / layout.database.name
    for leftover in layout.cache.glob(f"{fresh.name}*"):
        leftover.unlink()
    with duckdb.connect(fresh) as connection:
        connection.execute(f"BEGIN; {script} COMMIT;")
    fresh.replace(layout.database)
    write_atomically(published, script.encode())
